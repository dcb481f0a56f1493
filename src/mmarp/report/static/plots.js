// Each plot turns rows of the database into what drawChart takes.

const DAY = 86400000;
const numberFormat = (options) => {
  const { format } = new Intl.NumberFormat("en-US", options);
  return (value) => format(value).replace("-", "\u2212");
};
const signedPercent = { style: "percent", signDisplay: "exceptZero", maximumFractionDigits: 2 };
const formats = {
  plain: numberFormat({ maximumSignificantDigits: 6 }),
  share: numberFormat({ style: "percent", maximumFractionDigits: 2 }),
  changeTick: numberFormat(signedPercent),
  change: numberFormat({ ...signedPercent, minimumFractionDigits: 2 }),
};

function dateAxis(label, dates) {
  const isLong = Math.max(...dates) - Math.min(...dates) > 75 * DAY;
  const parts = isLong ? { year: "numeric" } : { day: "numeric" };
  const { format } = new Intl.DateTimeFormat("en-GB", { month: "short", timeZone: "UTC", ...parts });
  const ticks = (low, high, count) => {
    const days = [];
    for (let day = Math.ceil(low / DAY) * DAY; day <= high; day += DAY) {
      if (!isLong || new Date(day).getUTCDate() === 1) days.push(day);
    }
    return days.filter((_, place) => place % Math.ceil(days.length / Math.floor(count)) === 0);
  };
  return { label, format, ticks, leastMargin: DAY };
}

function fittedProbability(curve, experiment, offset) {
  const response = curve.intercept + curve.slope * offset;
  return experiment.curve_form === "probability" ? response : 1 / (1 + Math.exp(-response));
}

const ROLES = {
  buyer: { label: "Demand (buyer)", tone: "first", action: "buying" },
  seller: { label: "Supply (seller)", tone: "second", action: "selling" },
};

const plots = {
  // Price is on the vertical axis: as a price given `lastClose`, else as a change from it.
  curves({ experiment, curves, labels, crossing = null, lastClose, wholeRange, rules = [] }) {
    const height = (offset) => (lastClose ? lastClose * (1 + offset) : offset);
    const { offsets } = experiment;
    const steps = Array.from({ length: 41 }, (_, i) => offsets[0] + ((offsets.at(-1) - offsets[0]) * i) / 40);
    const fitted = (curve, offset) => [fittedProbability(curve, experiment, offset), height(offset)];
    const series = curves.flatMap((curve, place) => {
      const { label, tone } = labels ? { label: labels[place], tone: ["first", "third"][place] } : ROLES[curve.role];
      return [
        { mark: "line", tone, label, points: steps.map((offset) => fitted(curve, offset)) },
        { mark: "dots", tone, points: curve.probabilities.map((p, i) => [p, height(offsets[i])]) },
      ];
    });
    if (crossing !== null) {
      const label = `Crossing ${formats.change(crossing)}`;
      series.push({ mark: "ring", tone: "ink", label, points: [[...fitted(curves[0], crossing), label]] });
    }
    // A close-up of answers that hardly vary would show rounding as a slope.
    const shown = series.flatMap((one) => one.points.map((point) => point[0]));
    const include = wholeRange || Math.max(...shown) - Math.min(...shown) < 0.02 ? [0, 1] : [];
    const actions = [...new Set(curves.map((curve) => ROLES[curve.role].action))].join(" or ");
    return {
      x: { label: `Probability of ${actions}`, format: formats.share, include },
      y: lastClose ? { label: "Price", format: formats.plain } : { label: "Price against last close", format: formats.changeTick },
      series,
      rules: rules.map((rule) => ({ ...rule, y: height(rule.y) })),
    };
  },

  monthly({ months, testStart }) {
    const at = (month) => Date.parse(month.month_date);
    const tooltip = (m) => `${m.month_date.slice(0, 7)}: IC ${m.ic} (${m.low} to ${m.high}), n = ${m.n}`;
    const isTest = (month) => testStart !== null && month.month_date >= testStart;
    const marks = (label, tone, chosen) => [
      ...chosen.map((m) => ({ mark: "line", tone: `${tone} faint`, points: [[at(m), m.low], [at(m), m.high]] })),
      { mark: "dots", tone, label: chosen.length && label, points: chosen.map((m) => [at(m), m.ic, tooltip(m)]) },
    ];
    return {
      x: dateAxis("Month", [...months.map(at), at(months[0]) + 90 * DAY]),
      y: { label: "IC", format: formats.plain },
      series: [
        ...marks("Starts before the test split", "muted", months.filter((month) => !isTest(month))),
        ...marks("In the test split", "first", months.filter(isTest)),
      ],
      rules: [{ y: 0, tone: "muted" }],
    };
  },

  wealth({ methods }) {
    const series = methods.map(({ method, path }) => ({
      mark: path.length > 1 ? "line" : "dots",
      tone: method === "mmarp" ? "first" : "muted",
      label: method,
      points: path.map(([day, gain]) => [Date.parse(day), gain]),
    }));
    return {
      x: dateAxis("Trading date", series[0].points.map((point) => point[0])),
      y: { label: "Return after costs", format: formats.changeTick },
      series,
      rules: [{ y: 0, tone: "muted", label: "no position" }],
    };
  },

  gridSizes({ sizes }) {
    const draws = sizes.flatMap((size) => size.draws.map((ic) => [size.prices, ic]));
    return {
      x: { label: "Prices asked about", format: formats.plain },
      y: { label: "IC", format: formats.plain },
      series: [
        { mark: "dots", tone: "muted faint", label: "One random choice", points: draws },
        { mark: "line", tone: "first", label: "Mean", points: sizes.map((size) => [size.prices, size.mean_ic]) },
      ],
      rules: [{ y: 0, tone: "muted" }],
    };
  },
};
