// Each plot turns rows of the database into what drawChart takes.

const DAY = 86400000;
const numberFormat = (options) => {
  const { format } = new Intl.NumberFormat("en-US", options);
  return (value) => format(value).replace("-", "\u2212");
};
const signedPercent = { style: "percent", signDisplay: "exceptZero", maximumFractionDigits: 2 };
const tenths = numberFormat({ minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" });
const formats = {
  plain: numberFormat({ maximumSignificantDigits: 6 }),
  term: numberFormat({ maximumSignificantDigits: 4, signDisplay: "negative" }),
  forecast: (value) => (value && Math.abs(value) < 1e-4 ? `${formats.change(100 * value).replace("%", "")} bp` : formats.change(value)),
  points: (value) => tenths(1e4 * value),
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

// Points with a place, a value and an interval, as sql/tear_sheets.sql gives them.
function estimates(points, mark, format) {
  const tooltip = (p) => `${format(p.value)}${p.low === null ? "" : ` (${format(p.low)} to ${format(p.high)})`}, n = ${p.n}`;
  return [
    { mark, tone: "first", points: points.map((p) => [p.place, p.value, tooltip(p)]) },
    ...points.filter((p) => p.low !== null).map((p) => ({ mark: "line", tone: "ink faint", points: [[p.place, p.low], [p.place, p.high]] })),
  ];
}

// `spans` are [x, low, high].
const band = (spans, tone, label) => ({
  mark: "area", tone, label,
  points: [...spans.map(([x, low]) => [x, low]), ...spans.toReversed().map(([x, , high]) => [x, high])],
});

const ZERO = { y: 0, tone: "muted" };
const returnAxis = (label) => ({ label, format: formats.changeTick });

const plots = {
  // Price is on the vertical axis. Lines go on, dashed, to a crossing beyond the prices that were asked.
  curves({ experiment, curves, labels, crossing = null, wholeRange, rules = [] }) {
    const { offsets } = experiment;
    const [lowest, highest] = [offsets[0], offsets.at(-1)];
    const fitted = (curve, offset) => [fittedProbability(curve, experiment, offset), offset];
    const between = (curve, from, to) => Array.from({ length: 41 }, (_, i) => fitted(curve, from + ((to - from) * i) / 40));
    const edge = crossing === null ? null : crossing < lowest ? lowest : crossing > highest ? highest : null;
    const series = curves.flatMap((curve, place) => {
      const { label, tone } = labels ? { label: labels[place], tone: ["first", "third"][place] } : ROLES[curve.role];
      return [
        { mark: "line", tone, label, points: between(curve, lowest, highest) },
        { mark: "line", tone: `${tone} dashed`, points: edge === null ? [] : between(curve, edge, crossing + (crossing - edge) / 5) },
        { mark: "dots", tone, points: curve.probabilities.map((p, i) => [p, offsets[i]]) },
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
      y: returnAxis("Price against last close"),
      series,
      rules,
    };
  },

  quantiles: ({ points }) => ({
    x: { label: "Quantile, lowest signal first", format: String, include: [0.6, points.at(-1).place + 0.4], ticks: () => points.map((p) => p.place) },
    y: { label: "Basis points", format: formats.points },
    series: estimates(points, "bars", formats.points),
    rules: [ZERO],
  }),

  decay: ({ points }) => ({
    x: { label: "Trading days", format: String, leastMargin: 1, ticks: () => points.map((p) => p.place) },
    y: { label: "IC of the signal", format: formats.plain },
    series: [{ mark: "line", tone: "first", points: points.map((p) => [p.place, p.value]) }, ...estimates(points, "dots", formats.plain)],
    rules: [ZERO],
  }),

  events({ points }) {
    const side = (label, tone, own) => [
      band(own.filter((p) => p.low !== null).map((p) => [p.place, p.low, p.high]), tone),
      { mark: "line", tone, label, points: own.map((p) => [p.place, p.value]) },
    ];
    return {
      x: { label: "Trading days; the forecast is for day 1", format: formats.plain },
      y: returnAxis("Price against the entry"),
      series: [
        ...side("Top quantile", "first", points.filter((p) => p.line > 1)),
        ...side("Bottom quantile", "second", points.filter((p) => p.line === 1)),
      ],
      rules: [ZERO],
    };
  },

  book: ({ path }) => ({
    x: dateAxis("Trading date", path.map(([day]) => Date.parse(day))),
    y: returnAxis("Return so far"),
    series: [["Before costs", "muted"], ["After costs", "first"]].map(([label, tone], place) => (
      { mark: "line", tone, label, points: path.map((row) => [Date.parse(row[0]), row[1 + place]]) }
    )),
    rules: [ZERO],
  }),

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
      rules: [ZERO],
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
      y: returnAxis("Return after costs"),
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
      rules: [ZERO],
    };
  },
};
