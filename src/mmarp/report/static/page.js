// Wires the controls, and draws only the charts that are on show.

function showExperiment() {
  for (const part of document.querySelectorAll("[data-experiment]")) {
    part.hidden = part.dataset.experiment !== byId("experiment").value;
  }
  for (const host of document.querySelectorAll("[data-plot]")) {
    if (host.clientWidth) drawChart(host, plots[host.dataset.plot](JSON.parse(host.dataset.rows)));
  }
  showDay();
}

byId("experiment").addEventListener("change", showExperiment);
byId("symbol").addEventListener("change", showDay);
byId("day").addEventListener("change", (event) => openDay(event.target.value));
byId("earlier").addEventListener("click", () => stepDay(-1));
byId("later").addEventListener("click", () => stepDay(1));
byId("latest").addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.symbol) openDay(dataset.date, dataset.symbol);
});

// Charts are drawn at their size in pixels, so that their text stays readable on a phone.
let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) showExperiment();
  drawnWidth = innerWidth;
});

byId("experiment").value = report.opening.experiment;
byId("symbol").value = report.opening.symbol;
showExperiment();
