// The one SVG chart.

function roundTicks(low, high, room) {
  const count = Math.max(5, room); // Fewer can leave a single tick.
  const power = 10 ** Math.floor(Math.log10((high - low) / count));
  const step = [1, 2, 5, 10].map((m) => m * power).find((s) => (high - low) / s <= count);
  const ticks = [];
  for (let i = Math.ceil(low / step); i * step <= high; i++) ticks.push(+(i * step).toPrecision(12));
  return ticks;
}

function scale(axis, values, start, end, pixelsPerTick) {
  const all = [...values, ...(axis.include ?? [])];
  const least = Math.min(...all), most = Math.max(...all);
  // Values that differ by rounding alone are one value, and need an axis around it.
  const margin = most - least > 1e-9 ? (most - least) * 0.05 : (axis.leastMargin ?? 0.01);
  const low = least - margin, high = most + margin;
  const count = Math.max(3, Math.abs(end - start) / pixelsPerTick);
  return {
    at: (value) => +(start + ((value - low) / (high - low)) * (end - start)).toFixed(1),
    ticks: (axis.ticks ?? roundTicks)(low, high, count),
  };
}

// A series has a `mark` (line, area, bars, dots or ring), a `tone` (a CSS class), `points` as
// [x, y, tooltip, link], and a `label` if the legend lists it. A rule is a level across the chart:
// {x or y, tone, label}.
function drawChart(host, { x, y, series, rules = [] }) {
  const width = host.clientWidth, height = Math.min(340, Math.max(230, width * 0.6));
  const left = 62, right = width - 22, top = 8, bottom = height - 42;
  const points = series.flatMap((one) => one.points);
  const levels = (axis) => rules.filter((rule) => axis in rule).map((rule) => rule[axis]);
  const across = scale(x, [...points.map((p) => p[0]), ...levels("x")], left, right, 62);
  const up = scale(y, [...points.map((p) => p[1]), ...levels("y")], bottom, top, 32);

  const svg = element("svg:svg", {
    viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${y.label} against ${x.label}`,
  });
  const add = (tag, ...content) => svg.appendChild(element(`svg:${tag}`, ...content));
  const horizontal = (value, name) =>
    add("line", { class: name, x1: left, x2: right, y1: up.at(value), y2: up.at(value) });
  const vertical = (value, name) =>
    add("line", { class: name, x1: across.at(value), x2: across.at(value), y1: top, y2: bottom });

  for (const tick of up.ticks) {
    horizontal(tick, "grid");
    add("text", { class: "end", x: left - 6, y: up.at(tick) + 4 }, y.format(tick));
  }
  for (const tick of across.ticks) {
    vertical(tick, "grid");
    add("text", { x: across.at(tick), y: bottom + 16 }, x.format(tick));
  }
  add("text", { x: (left + right) / 2, y: height - 6 }, x.label);
  add("text", { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }, y.label);

  for (const rule of rules) {
    if ("y" in rule) horizontal(rule.y, `rule ${rule.tone}`);
    else vertical(rule.x, `rule ${rule.tone}`);
  }
  for (const { mark, tone, points } of series) {
    const name = `${mark} ${tone}`;
    if (mark === "line" || mark === "area") {
      add("polyline", { class: name, points: points.map((p) => [across.at(p[0]), up.at(p[1])]).join(" ") });
      continue;
    }
    for (const [px, py, tooltip, link] of points) {
      const title = element("svg:title", {}, tooltip ?? `${x.format(px)}, ${y.format(py)}`);
      const [cx, cy] = [across.at(px), up.at(py)];
      const half = 0.3 * (across.at(px + 1) - cx);
      const shape = mark === "bars"
        ? add("rect", { class: name, x: cx - half, width: 2 * half, y: Math.min(cy, up.at(0)), height: Math.abs(cy - up.at(0)) }, title)
        : add("circle", { class: name, cx, cy, r: mark === "ring" ? 6.5 : 3.2 }, title);
      if (link) add("a", { href: link, tabindex: -1 }, shape);
    }
  }

  const keys = [...series, ...rules]
    .filter((one) => one.label)
    .map((one) => element("span", {}, element("i", { class: `${one.mark ?? "rule"} ${one.tone}` }), one.label));
  host.replaceChildren(svg, element("div", { class: "legend" }, ...keys));
}
