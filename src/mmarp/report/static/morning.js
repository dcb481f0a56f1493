// The table of all assets. Its rows are those of sql/morning.sql, strongest first.

const FIRST_ROWS = 25;

const FILTERS = {
  all: ["All", () => true],
  up: ["Up", (row) => row.is_made && row.forecast_return > 1e-6],
  down: ["Down", (row) => row.is_made && row.forecast_return < -1e-6],
  small: ["Nearly zero", (row) => row.is_made && row.smallness],
  quiet: ["No news", (row) => row.documents === 0],
  stale: ["Stale", (row) => row.is_stale],
};

const ifMade = (name) => (row) => (row.is_made ? row[name] : null);
// Each has a heading, and what it sorts by.
const COLUMNS = {
  symbol: ["Asset", (row) => row.symbol],
  forecast: ["Forecast", ifMade("forecast_return")],
  interval: ["80% interval", (row) => (row.is_made && row.low_80 !== null ? row.high_80 - row.low_80 : null)],
  rise: ["Rise", ifMade("rise_probability")],
  stories: ["Stories", (row) => row.documents],
  story: ["Leading story", (row) => row.story],
};

function sorted(rows, sort) {
  const name = sort.replace(/^-/, ""), sign = sort.startsWith("-") ? -1 : 1;
  if (!Object.hasOwn(COLUMNS, name)) return rows;
  const key = COLUMNS[name][1];
  const order = (a, b) => (a === null || b === null ? (a === null) - (b === null) : sign * ((a > b) - (a < b)));
  return rows.toSorted((a, b) => order(key(a), key(b)));
}

function sortHeading(name, sort) {
  const isWords = ["symbol", "story"].includes(name);
  const [first, second] = isWords ? [name, `-${name}`] : [`-${name}`, name];
  const button = element("button", { id: `sort-${name}` }, COLUMNS[name][0]);
  button.onclick = () => go({ sort: sort === first ? second : first, section: "morning" });
  const direction = sort === name ? "ascending" : sort === `-${name}` ? "descending" : "none";
  return element("th", { "aria-sort": direction, class: isWords ? "words" : "" }, button);
}

function filterButton(name, rows, current) {
  const [title, passes] = FILTERS[name];
  const label = `${title} ${formats.plain(rows.filter(passes).length)}`;
  const button = element("button", { id: `filter-${name}`, "aria-pressed": name === current }, label);
  button.onclick = () => go({ filter: name, section: "morning" });
  return button;
}

function reason(row) {
  if (!row.is_made) return `No forecast: ${inWords(row.status)}.`;
  const notes = [
    row.smallness && `Nearly zero: ${inWords(row.smallness)}.`,
    row.is_outside_universe && "It is outside the universe.",
    row.is_barred && "It cannot be traded.",
    row.status !== "ok" && `It is ${inWords(row.status)}.`,
  ];
  return notes.filter(Boolean).join(" ");
}

function morningRow(row) {
  const { change, share } = formats;
  const link = element("a", { href: dayAddress(row.symbol, row.trading_date ?? "") }, row.symbol);
  const badge = (text, tone) => element("span", { class: `badge ${tone}` }, text);
  const tone = row.smallness ? "" : row.forecast_return > 0 ? "up" : "down";
  const hasInterval = row.is_made && row.low_80 !== null;
  return [
    cell(link, " ", row.is_stale && badge("stale", ""), small(row.name)),
    cell(row.is_made ? element("b", { class: tone }, formats.forecast(row.forecast_return)) : "none", small(row.trading_date)),
    cell(hasInterval && `${change(row.low_80)} to ${change(row.high_80)}`),
    cell(hasInterval && share(row.rise_probability)),
    cell(row.documents === 0 ? badge("no news", "quiet") : String(row.documents ?? "")),
    wordsCell(
      row.story && usersText(row.story),
      small(reason(row)),
      row.is_stale && row.last_price_date && small(`Last price on ${row.last_price_date}.`),
    ),
  ];
}

function showMorning(rows, { search, filter, sort, rows: howMany }) {
  const words = search.toLowerCase().split(/\s+/);
  const isFound = (row) => {
    const text = [row.symbol, row.name, row.asset_class, row.story].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const isTicker = (row) => row.symbol.toLowerCase() === search.trim().toLowerCase();
  const found = rows.filter(isFound).sort((a, b) => isTicker(b) - isTicker(a));
  const current = Object.hasOwn(FILTERS, filter) ? filter : "all";
  const passing = sorted(found.filter(FILTERS[current][1]), sort);
  const shown = howMany === "all" ? passing : passing.slice(0, FIRST_ROWS);

  byId("filters").replaceChildren(...Object.keys(FILTERS).map((name) => filterButton(name, found, current)));
  const headings = Object.keys(COLUMNS).map((name) => sortHeading(name, sort));
  fillTable(byId("assets"), headings, shown.map(morningRow), "No asset matches.");
  const rules = [current !== "all" && FILTERS[current][0], search.trim()].filter(Boolean).map((rule) => `“${rule}”`);
  const narrowing = rules.length ? `, of which ${formats.plain(passing.length)} match ${rules.join(" and ")}` : "";
  byId("count").textContent = `${formats.plain(rows.length)} assets${narrowing}. ${shown.length < passing.length ? `The first ${shown.length} are shown.` : ""}`;
  byId("all-rows").hidden = shown.length === passing.length;
}
