// The view is all in the address, so that it survives a reload, Back, and being sent on.

const DEFAULTS = {
  experiment: report.opening.experiment,
  symbol: report.opening.symbol,
  day: report.opening.trading_date,
  section: report.opening.section,
  method: "mmarp",
  search: "",
  filter: "all",
  sort: "",
  rows: "",
};

const chosen = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
function view() {
  const wanted = { ...DEFAULTS, ...chosen() };
  const inCapitals = wanted.symbol.toUpperCase();
  return blocks.has(inCapitals) ? { ...wanted, symbol: inCapitals } : wanted;
}

function addressWith(changes) {
  const entries = Object.entries({ ...chosen(), ...changes });
  return `#${new URLSearchParams(entries.filter(([, value]) => value !== ""))}`;
}

const dayAddress = (symbol, day) => addressWith({ symbol, day, section: "day" });

// Unlike a link, this does not scroll. Each letter of a search is no step for Back.
function go(changes, { isStep = true } = {}) {
  history[isStep ? "pushState" : "replaceState"](null, "", addressWith(changes));
  show();
}
