// Unpacks what the page holds, when it is first needed.

const report = JSON.parse(byId("report-data").textContent);
const blocks = new Map(Object.entries(report.blocks));
const decoded = new Map();

const inWords = (status) => report.statuses[status] ?? status;

function decode(block) {
  if (!decoded.has(block)) {
    const bytes = Uint8Array.from(atob(block), (letter) => letter.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    decoded.set(block, new Response(json).json());
  }
  return decoded.get(block);
}

async function morningRows(experiment) {
  return (await decode(report.morning)).filter((row) => row.experiment === experiment);
}

// The places in these lists are those of sql/asset_blocks.sql.
async function daysOf(symbol, experiment) {
  if (!blocks.has(symbol)) return [];
  const { days, texts } = await decode(blocks.get(symbol));
  const story = ([place, effect, excess, salience, sourceWeight]) => {
    const [knownAt, kind, file, line, text] = texts[place];
    return { text, origin: `${kind} · ${knownAt} UTC · ${file}, line ${line}`, effect, excess, salience, sourceWeight };
  };
  return days
    .filter((day) => day[0] === experiment)
    .map(([, date, status, forecast, low, high, outcome, cutoffTime, daysAhead, split, market]) => ({
      date, status, forecast, low, high, outcome, split,
      isMade: forecast !== null,
      cutoff: `${new Date(Date.parse(date) - daysAhead * DAY).toISOString().slice(0, 10)} ${cutoffTime}`,
      ...market,
      stories: (market?.stories ?? []).map(story),
    }));
}
