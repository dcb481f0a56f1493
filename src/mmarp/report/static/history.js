// One asset's forecasts and outcomes over time.

const LARGEST_DAYS = 5;

function timeline(days, symbol, chosenDay, experiment) {
  const { change } = formats;
  const at = (day) => Date.parse(day.date);
  const dot = (day, value) => {
    const outcome = day.outcome === null ? "not known" : change(day.outcome);
    const tooltip = `${day.date}: forecast ${day.isMade ? formats.forecast(day.forecast) : "none"}, outcome ${outcome}`;
    return [at(day), value, tooltip, dayAddress(symbol, day.date)];
  };
  // No band bridges days that the page left out, or a long halt.
  const runs = [];
  for (const day of days.filter((one) => one.low !== null)) {
    if (!runs.length || at(day) - runs.at(-1).at(-1)[0] > 10 * DAY) runs.push([]);
    runs.at(-1).push([at(day), day.low, day.high]);
  }
  const testStart = Date.parse(experiment.test_start);
  return {
    x: dateAxis("Trading date", days.map(at)),
    y: returnAxis("Return"),
    series: [
      ...runs.map((spans, place) => band(spans, "first", !place && "80% interval")),
      { mark: "dots", tone: "muted faint", label: "Outcome", points: days.filter((day) => day.outcome !== null).map((day) => dot(day, day.outcome)) },
      { mark: "dots", tone: "first", label: "Forecast", points: days.filter((day) => day.isMade).map((day) => dot(day, day.forecast)) },
    ],
    rules: [
      ZERO,
      ...(testStart > at(days[0]) && testStart <= at(days.at(-1)) ? [{ x: testStart, tone: "ink", label: "The test split begins" }] : []),
      { x: at(chosenDay), tone: "third solid", label: chosenDay.date },
    ],
  };
}

function showLargest(table, days, size, symbol) {
  const { change } = formats;
  const row = (day) => {
    const lead = day.stories.toSorted((a, b) => Math.sign(day.forecast) * (b.effect - a.effect))[0];
    return [
      cell(element("a", { href: dayAddress(symbol, day.date) }, day.date), element("small", { class: "text" }, lead.text)),
      cell(formats.forecast(day.forecast)),
      cell(day.outcome === null ? "not known" : change(day.outcome)),
    ];
  };
  const largest = days.filter(size).sort((a, b) => size(b) - size(a)).slice(0, LARGEST_DAYS);
  fillTable(table, ["Day and leading story", "Forecast", "Outcome"], largest.map(row), "There is none yet.");
}

function showHistory(days, symbol, title, chosenDay, experiment) {
  byId("history-title").textContent = `${title}, ${days[0].date} to ${days.at(-1).date}`;
  drawChart(byId("timeline"), timeline(days, symbol, chosenDay, experiment));
  const made = days.filter((day) => day.isMade);
  showLargest(byId("calls"), made, (day) => Math.abs(day.forecast), symbol);
  showLargest(byId("misses"), made, (day) => day.outcome !== null && Math.abs(day.outcome - day.forecast), symbol);
}
