// One asset's forecasts and outcomes over time.

const LARGEST_DAYS = 5;

function timeline(days, symbol, chosenDay) {
  const { change } = formats;
  const at = (day) => Date.parse(day.date);
  const dot = (day, value) => {
    const outcome = day.outcome === null ? "not known" : change(day.outcome);
    const tooltip = `${day.date}: forecast ${day.isMade ? formats.forecast(day.forecast) : "none"}, outcome ${outcome}`;
    return [at(day), value, tooltip, dayAddress(symbol, day.date)];
  };
  const spans = days.filter((day) => day.width !== null).map((day) => [at(day), day.forecast - day.width, day.forecast + day.width]);
  const testStart = days.find((day) => day.split === "test");
  return {
    x: dateAxis("Trading date", days.map(at)),
    y: returnAxis("Return"),
    series: [
      band(spans, "first", "80% interval"),
      { mark: "dots", tone: "muted faint", label: "Outcome", points: days.filter((day) => day.outcome !== null).map((day) => dot(day, day.outcome)) },
      { mark: "dots", tone: "first", label: "Forecast", points: days.filter((day) => day.isMade).map((day) => dot(day, day.forecast)) },
    ],
    rules: [
      ZERO,
      ...(testStart && testStart !== days[0] ? [{ x: at(testStart), tone: "ink", label: "The test split begins" }] : []),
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

function showHistory(days, symbol, title, chosenDay) {
  byId("history-title").textContent = `${title}, ${days[0].date} to ${days.at(-1).date}`;
  drawChart(byId("timeline"), timeline(days, symbol, chosenDay));
  const made = days.filter((day) => day.isMade);
  showLargest(byId("calls"), made, (day) => Math.abs(day.forecast), symbol);
  showLargest(byId("misses"), made, (day) => day.outcome !== null && Math.abs(day.outcome - day.forecast), symbol);
}
