// Builds HTML and SVG. A string always becomes a text node, so the user's text is never read as markup.
"use strict";

// Each file in views/ adds {id, title, needs, draw(launch)}. `needs` may hold "detail" and "timing".
const views = [];

// The width of a whole-page diagram, in its own units.
const WIDTH = 1200;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

// `tag` may end with classes, as in "p.note".
function html(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.className = classes.join(" ");
  const hasAttributes = children[0]?.constructor === Object;
  return fill(node, hasAttributes ? children.shift() : {}, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function replace(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

// ---- Shapes ----

function diagram(width, height, description, ...shapes) {
  return svg("svg", {viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description}, shapes);
}

function box(x, y, width, height, look, tip) {
  return svg("rect", {x, y, width: Math.max(width, 0), height, class: look}, tip && svg("title", {}, tip));
}

function label(x, y, text, look = "") {
  return svg("text", {x, y, class: look}, text);
}

function line(x1, y1, x2, y2, look) {
  return svg("line", {x1, y1, x2, y2, class: look});
}

// A curve that leaves and arrives vertically.
function link(x1, y1, x2, y2, look = "link") {
  const middle = (y1 + y2) / 2;
  return svg("path", {d: `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`, class: look});
}

function hatching() {
  const pattern = {id: "hatching", width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)"};
  return svg(
    "svg",
    {id: "patterns", "aria-hidden": true},
    svg("pattern", pattern, box(0, 0, 6, 6, ""), line(0, 0, 0, 6, "")),
  );
}

// ---- Parts of a page ----

// `entries` are [look, meaning].
function legend(entries) {
  return html(
    "div.legend",
    entries.map(([look, meaning]) =>
      html("span", svg("svg", {viewBox: "0 0 14 14", "aria-hidden": true}, box(0.5, 0.5, 13, 13, look)), meaning),
    ),
  );
}

function bar(share) {
  return html("div.bar", html("div", {style: `width:${100 * Math.min(share || 0, 1)}%`}));
}

function table(headings, rows) {
  return html(
    "table.wide",
    headings &&
      html(
        "tr",
        headings.map((heading) => html("th", {scope: "col"}, heading)),
      ),
    rows.map((cells) =>
      html(
        "tr",
        cells.map((cell) => (cell?.tagName === "TD" ? cell : html("td", cell))),
      ),
    ),
  );
}

function chooser(title, names, chosen, onChoice) {
  const select = html(
    "select",
    {onchange: () => onChoice(select.selectedIndex)},
    names.map((name) => html("option", name)),
  );
  select.selectedIndex = chosen;
  return html("label", `${title} `, select);
}

// A chooser, above what `draw` makes of the chosen item.
function choice(title, items, nameOf, draw, chosen = 0) {
  const body = html("div.choice");
  const show = (index) => replace(body, draw(items[index]));
  show(chosen);
  return [items.length > 1 && chooser(title, items.map(nameOf), chosen, show), body];
}

const explanation = (text) => html("p.explanation", text);
const empty = (text) => html("p.empty", text);

function leftOut(count, noun, option) {
  return count > 0 && html("p.note", `Left out: ${counted(count, noun)}. `, html("code", option), " chooses others.");
}

// ---- Words and numbers ----

const grouped = (value) => Math.round(value).toLocaleString("en-US");
const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en-US", {maximumFractionDigits: 6});
const percent = (share) => `${share < 1 ? Math.min(Math.round(100 * share), 99) : 100}%`;
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
const clipped = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

const range = (count) => Array.from({length: count}, (_, index) => index);
const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
const most = (items, valueOf) => items.reduce((highest, item) => Math.max(highest, valueOf(item)), 0);

function indexOfMost(items, valueOf) {
  const highest = most(items, valueOf);
  return Math.max(
    items.findIndex((item) => valueOf(item) === highest),
    0,
  );
}

// The groups, in the order of their first items.
function groupsBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}
