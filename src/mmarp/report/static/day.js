// One asset-day: its facts, its curves and its stories.

const estimateName = (experiment) => (experiment.timing === "nowcast" ? "Nowcast" : "Forecast");

function facts(day, experiment) {
  const { change, plain, share } = formats;
  const notes = [day.status !== "ok" && inWords(day.status), day.smallness && `nearly zero, as ${inWords(day.smallness)}`];
  const note = notes.some(Boolean) ? ` (${notes.filter(Boolean).join("; ")})` : "";
  const crossing = day.crossing === undefined ? "none" : change(day.crossing);
  const interval = (ends) => ends.map(change).join(" to ");
  const hasInterval = day.isMade && day.low !== null;
  return [
    [estimateName(experiment), (day.isMade ? formats.forecast(day.forecast) : "none") + note],
    hasInterval && ["80% interval", interval([day.low, day.high])],
    hasInterval && ["95% interval", interval(day.interval95)],
    hasInterval && ["Probability of a rise", share(day.rise)],
    ["Outcome", day.outcome === null ? "not known" : change(day.outcome)],
    day.curves && ["Crossing", `${crossing} (${inWords(day.crossingStatus)})`],
    day.lastClose && ["Last close", plain(day.lastClose)],
    ["Texts up to", `${day.cutoff} UTC`],
    ["Split", day.split],
    day.isMade && ["Can be traded", day.isTradable ? "yes" : "no"],
    day.isOutsideUniverse && ["Universe", "outside it, so in no long-short book"],
  ].filter(Boolean);
}

function drawCurves(day, experiment) {
  if (!day.curves) return byId("curves").replaceChildren(element("p", {}, `No curves: ${inWords(day.status)}.`));
  const rules = [{ y: 0, tone: "muted solid", label: "Last close" }];
  // A return from the open is no level on an axis around the last close.
  if (experiment.timing !== "pre_open") {
    if (day.isMade) rules.push({ y: day.forecast, tone: "third", label: estimateName(experiment) });
    if (day.outcome !== null) rules.push({ y: day.outcome, tone: "ink", label: "Outcome" });
  }
  drawChart(byId("curves"), plots.curves({ experiment, curves: day.curves, crossing: day.crossing, rules }));
}

function showStories(day) {
  const { points, term } = formats;
  const hasEffects = day.stories.some((story) => story.effect !== null);
  const figures = (story) => [
    ...[story.excess, story.salience, story.sourceWeight].map((value) => cell(term(value))),
    cell(element("b", { class: Math.abs(story.effect) < 5e-6 ? "" : story.effect > 0 ? "up" : "down" }, points(story.effect))),
  ];
  const rows = day.stories
    .toSorted((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
    .map((story) => [cell(usersText(story.text), small(story.origin)), ...(hasEffects ? figures(story) : [])]);
  if (day.summary) rows.unshift([cell(usersText(day.summary), small("the model's summary, read in place of the texts below"))]);
  const headings = hasEffects ? ["Story", "Excess demand", "Salience", "Source's weight", "Effect, bp"] : ["Texts, with no effect of their own"];
  fillTable(byId("stories"), headings, rows, "No text fell in this day's window.");
}

function showPersonas(personas) {
  const row = ([name, weight, crossing, status]) =>
    [name, formats.share(weight), status === "crossed" ? formats.change(crossing) : inWords(status)].map((text) => cell(text));
  fillTable(byId("personas"), ["Persona", "Weight", "Own crossing"], personas.map(row));
}

function showDay(days, day, title, experiment) {
  byId("date").replaceChildren(...days.toReversed().map(({ date }) => new Option(date, date, false, date === day.date)));
  byId("earlier").disabled = day === days[0];
  byId("later").disabled = day === days.at(-1);
  byId("day-title").textContent = `${title}, ${day.date}`;
  drawCurves(day, experiment);
  byId("facts").replaceChildren(
    ...facts(day, experiment).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
  );
  showPersonas(day.personas ?? []);
  showStories(day);
  showSteps(day, experiment);
}
