// Builds the page's parts. Text enters it only through `element`, as text nodes.

const byId = (id) => document.getElementById(id);

function element(tag, attributes = {}, ...children) {
  const node = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

const small = (text) => text && element("small", {}, text);
const cell = (...content) => element("td", {}, ...content);
const wordsCell = (...content) => element("td", { class: "words" }, ...content);
const usersText = (text) => element("p", { class: "text" }, text);

// On a phone each row is a card, whose cells take their labels from the heading.
function labelCells(table) {
  const names = [...(table.tHead?.rows[0]?.cells ?? [])].map((heading) => heading.textContent);
  for (const row of table.tBodies[0]?.rows ?? []) {
    let place = 0;
    for (const one of row.cells) {
      one.dataset.label = names[place] ?? "";
      place += one.colSpan;
    }
  }
}

// A heading is a text or a `th`, and a row a list of cells. Without rows it shows `otherwise`.
function fillTable(table, headings, rows, otherwise = "") {
  const heading = (one) => (typeof one === "string" ? element("th", {}, one) : one);
  const body = element("tbody");
  for (const cells of rows) body.append(element("tr", {}, ...cells));
  table.hidden = !rows.length && !otherwise;
  if (!rows.length) return table.replaceChildren(element("caption", { class: "muted" }, otherwise));
  table.replaceChildren(element("thead", {}, element("tr", {}, ...headings.map(heading))), body);
  labelCells(table);
}
