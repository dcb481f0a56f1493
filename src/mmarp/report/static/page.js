// Shows the view that the address names, and wires the controls to the address.

// The address may be from another build's page, and name what this one lacks.
function select(name, wanted) {
  const control = byId(name);
  control.value = wanted;
  if (control.selectedIndex < 0) control.value = DEFAULTS[name];
  return control.value;
}

function standIn(wanted, { experiment, symbol, day }) {
  const lacking = [
    wanted.experiment !== experiment && `the experiment ${wanted.experiment}`,
    wanted.symbol !== symbol && `the asset ${wanted.symbol}`,
    !day && "any day of this asset in this experiment",
    day && chosen().day && day.date !== wanted.day && `${wanted.day} for this asset`,
  ].filter(Boolean);
  return lacking.length ? `This page does not hold ${lacking.join(", or ")}.${day ? ` It shows ${symbol} on ${day.date}.` : ""}` : "";
}

async function show() {
  const address = location.hash, wanted = view();
  const [experiment, symbol, method] = ["experiment", "symbol", "method"].map((name) => select(name, wanted[name]));
  const [rows, days] = await Promise.all([morningRows(experiment), daysOf(symbol, experiment)]);
  if (address !== location.hash) return; // Another was chosen while this one was decoded.

  for (const [name, value] of Object.entries({ experiment, method })) {
    for (const part of document.querySelectorAll(`[data-${name}]`)) part.hidden = part.dataset[name] !== value;
  }
  for (const link of document.querySelectorAll("[data-section]")) link.href = addressWith(link.dataset);
  for (const host of document.querySelectorAll("[data-plot]")) {
    if (host.clientWidth) drawChart(host, plots[host.dataset.plot](JSON.parse(host.dataset.rows)));
  }
  const focused = document.activeElement.id;
  if (byId("search").value !== wanted.search) byId("search").value = wanted.search;
  showMorning(rows, wanted);
  byId(focused)?.focus({ preventScroll: true });

  const day = days.findLast((one) => one.date <= wanted.day) ?? days[0];
  for (const notice of document.querySelectorAll(".stand-in")) {
    notice.textContent = standIn(wanted, { experiment, symbol, day });
    notice.hidden = !notice.textContent;
  }
  for (const part of document.querySelectorAll("[data-needs-days]")) part.hidden = !day;
  if (!day) return;
  const title = byId("symbol").selectedOptions[0].text;
  const settings = report.experiments.find((one) => one.experiment === experiment);
  showHistory(days, symbol, title, day, settings);
  showDay(days, day, title, settings);
}

const scrollToSection = () => document.querySelector(`section#${CSS.escape(view().section || "top")}`)?.scrollIntoView();
const arrive = () => show().then(scrollToSection);
const openDay = (day) => go({ symbol: byId("symbol").value, day, section: "day" });
const stepDay = (step) => openDay(byId("date").options[byId("date").selectedIndex - step].value);

byId("experiment").onchange = ({ target }) => go({ experiment: target.value });
byId("method").onchange = ({ target }) => go({ method: target.value, section: "tear_sheet" });
byId("symbol").onchange = ({ target }) => go({ symbol: target.value, section: "history" });
byId("search").oninput = ({ target }) => go({ search: target.value, section: "morning" }, { isStep: false });
byId("all-rows").onclick = () => go({ rows: "all", section: "morning" });
byId("date").onchange = ({ target }) => openDay(target.value);
byId("earlier").onclick = () => stepDay(-1);
byId("later").onclick = () => stepDay(1);
addEventListener("hashchange", arrive);
// A link to the address that is open already changes nothing, but should still lead there.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.getAttribute("href") === location.hash) scrollToSection();
});

// Charts are drawn at their size in pixels, so that their text stays readable on a phone.
let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) show();
  drawnWidth = innerWidth;
});

document.querySelectorAll("table").forEach(labelCells);
arrive();
