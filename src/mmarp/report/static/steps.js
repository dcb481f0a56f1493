// The arithmetic from a day's curves to its forecast, as docs/method.md has it. A step is its
// name, what it does, and the number that it leaves.

function walkForwardSteps(day) {
  const { term, share } = formats;
  const crowds = day.crowds === 1 ? "the story" : `${day.crowds} stories`;
  return [
    ["Excess demand", `Demand less supply at the last close, summed over ${crowds}`, term(day.excess)],
    ["Less the lean", `The model usually gives a story ${term(day.lean)}, whatever it says`, term(+(day.excess - day.crowds * day.lean).toFixed(2))],
    ["Signal", `Each story times its salience and its source's weight, and all times the novelty of ${term(day.novelty)}`, term(day.signal)],
    ["In volatilities", `Times ${term(day.weight)}: the weight that earlier days gave, of which their evidence keeps ${share(day.shrinkage)}`, term(day.signal * day.weight)],
    ["As a return", `Times the asset's volatility of ${share(day.volatility)}`, formats.forecast(day.signal * day.weight * day.volatility)],
  ];
}

function fixedSteps(day) {
  const { term, change } = formats;
  const isBounded = Math.abs(day.signal - day.crossing) > 1e-3;
  return [
    ["Crossing", "Where the two lines meet", day.crossing === undefined ? "none" : change(day.crossing)],
    isBounded && ["Within its bound", "The calibration takes no more than this", change(day.signal)],
    ["Scaled", `Times ${term(day.weight)}, the slope fitted on the training days`, change(day.signal * day.weight)],
    ["As a return", `Plus that fit's constant of ${change(day.intercept ?? 0)}`, change(day.signal * day.weight + (day.intercept ?? 0))],
  ].filter(Boolean);
}

// The terms are rounded, and their product may be off in its last digit.
function showSteps(day, experiment) {
  byId("path").hidden = !day.isMade;
  if (!day.isMade) return;
  const steps = experiment.calibration === "fixed_split" ? fixedSteps(day) : walkForwardSteps(day);
  if (day.status === "bounded") steps.push(["Forecast", "Cut to the largest return allowed", formats.change(day.forecast)]);
  else steps.at(-1)[2] = formats.forecast(day.forecast);
  fillTable(byId("steps"), ["Step", "Leaves"], steps.map(([name, how, value]) => [cell(name, small(how)), cell(value)]));
}
