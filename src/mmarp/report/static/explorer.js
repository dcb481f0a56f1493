// Shows one asset-day. A day's fields are those of sql/explorer_blocks.sql.

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report-data").textContent);
const blocks = new Map(Object.entries(report.blocks));
const decoded = new Map();
// Kept across assets and experiments, also those that lack it.
let wantedDate = report.opening.trading_date;
let shownDates = [];

function assetData(symbol) {
  if (!decoded.has(symbol)) {
    const bytes = Uint8Array.from(atob(blocks.get(symbol)), (letter) => letter.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    decoded.set(symbol, new Response(json).json());
  }
  return decoded.get(symbol);
}

const inWords = (status) => report.statuses[status] ?? status;
const hasForecast = (day) => ["ok", "bounded", "window_open"].includes(day.forecastStatus);
const estimateName = (experiment) => (experiment.timing === "nowcast" ? "Nowcast" : "Forecast");

function facts(day, experiment) {
  const { change, plain, share } = formats;
  const note = day.forecastStatus === "ok" ? "" : ` (${inWords(day.forecastStatus)})`;
  const cap = Math.abs(day.crossing) >= report.largestReturn ? "beyond " : "";
  const crossing = ["crossed", "outside_grid"].includes(day.status) ? cap + change(day.crossing) : "none";
  const hasInterval = hasForecast(day) && day.rise !== null;
  return [
    ["Last close", day.lastClose === null ? "not yet known" : plain(day.lastClose)],
    ["Crossing", `${crossing} (${inWords(day.status)})`],
    [estimateName(experiment), (hasForecast(day) ? change(day.forecast) : "none") + note],
    hasInterval && ["80% interval", day.interval.map(change).join(" to ")],
    hasInterval && ["Probability of a rise", share(day.rise)],
    ["Outcome", day.outcome === null ? "not known" : change(day.outcome)],
    ["Texts up to", `${day.cutoff} UTC`],
    ["Split", `${day.split}, ${day.isTradable ? "tradable" : "not tradable"}`],
  ].filter(Boolean);
}

function drawCurves(day, experiment) {
  if (!day.curves.length) return byId("curves").replaceChildren(element("p", {}, `No curves: ${inWords(day.status)}.`));
  const rules = [{ y: 0, tone: "muted solid", label: "Last close" }];
  // A return from the open is no level on an axis around the last close.
  if (experiment.timing !== "pre_open") {
    if (hasForecast(day)) rules.push({ y: day.forecast, tone: "third", label: estimateName(experiment) });
    if (day.outcome !== null) rules.push({ y: day.outcome, tone: "ink", label: "Outcome" });
  }
  const crossing = day.status === "crossed" ? day.crossing : null;
  drawChart(byId("curves"), plots.curves({ experiment, curves: day.curves, crossing, lastClose: day.lastClose, rules }));
}

function showTexts(day, texts) {
  const item = (text, source) => element("li", {}, element("p", {}, text), element("small", {}, source));
  const items = day.texts.map((place) => {
    const [knownAt, kind, file, line, text] = texts[place];
    return item(text, `${kind} · ${knownAt} UTC · ${file}, line ${line}`);
  });
  if (day.summary) items.unshift(item(day.summary, "the model's summary, read in place of the texts below"));
  byId("texts").replaceChildren(...(items.length ? items : [item("No text fell in this day's window.", "")]));
}

function showPersonas(personas) {
  byId("personas").hidden = !personas.length;
  byId("persona-rows").replaceChildren(
    ...personas.map(([name, weight, crossing, status]) => {
      const cells = [name, formats.share(weight), status === "crossed" ? formats.change(crossing) : inWords(status)];
      return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
    }),
  );
}

async function showDay() {
  const symbol = byId("symbol").value;
  const asset = await assetData(symbol);
  if (symbol !== byId("symbol").value) return; // Another was chosen while this one was decoded.
  const experiment = report.experiments.find((one) => one.experiment === byId("experiment").value);
  const days = asset.days.filter((day) => day.experiment === experiment.experiment);
  const day = days.findLast((one) => one.date <= wantedDate) ?? days[0];

  shownDates = days.map((one) => one.date);
  byId("day").replaceChildren(...shownDates.toReversed().map((date) => new Option(date, date, false, date === day.date)));
  byId("earlier").disabled = day === days[0];
  byId("later").disabled = day === days.at(-1);
  byId("asset-day").hidden = !day;
  byId("no-days").hidden = Boolean(day);
  if (!day) return;

  byId("day-title").textContent = `${byId("symbol").selectedOptions[0].text}, ${day.date}`;
  drawCurves(day, experiment);
  byId("facts").replaceChildren(
    ...facts(day, experiment).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
  );
  showPersonas(day.personas);
  showTexts(day, asset.texts);
}

function openDay(date, symbol = byId("symbol").value) {
  wantedDate = date;
  byId("symbol").value = symbol;
  showDay();
}

function stepDay(step) {
  openDay(shownDates[shownDates.indexOf(byId("day").value) + step]);
}
