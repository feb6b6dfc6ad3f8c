// Tells a list's rows from what else stands among them, and reads their cells and their links.

import { attribute, closest, matches, own, parentOf, query, queryAll } from "../base/dom.js";
import { LONGEST_ADDRESS, LONGEST_NAME } from "../base/limits.js";
import { HEADINGS } from "../base/roles.js";
import { squeeze } from "../base/text.js";
import { LOADING_WORDS, PAGER_WORDS } from "../base/vocabulary.js";
import { isShown, scopeOf } from "../see/scope.js";
import { cellsReaching } from "../see/tables.js";
import { partsOfCard } from "./cards.js";
import { cellOf } from "./content.js";
import { cellsOf, columnsOver } from "./header.js";
import { TABLE_ROWS, boxesIn, textIn } from "./markup.js";
/** @import { Cell } from "./content.js" */
/** @import { Header } from "./header.js" */
/** @import { Shape } from "./shape.js" */

/**
 * @typedef {object} Row
 * @property {Element} element
 * @property {string} text all that it holds, seen or not
 * @property {Element | null} group the heading over it and some others
 * @property {Element | null} note the line across the table that follows it
 */

/** Begins a row that adds up the others. internal/table/sheet.go leaves out the same rows. */
const TOTAL = /^((итого|всего|подытог)( по .*)?|(sub|grand )?totals?):?$/i;

/** @param {Element} row whether it has one cell, across the table */
function spansTable(row) {
  if (!query(row, ":scope > [colspan], :scope > [aria-colspan]")) return false;
  const filled = boxesIn(row).filter((cell) => /\S/.test(textIn(cell)));
  return filled.length === 1 && Number(attribute(filled[0], "colspan") ?? attribute(filled[0], "aria-colspan")) > 1;
}

/** @param {Element} box the heading that stands just before it, or before a box that it begins */
function headingBefore(box) {
  for (let at = /** @type {Element | null} */ (box), depth = 0; at && depth < 4; at = parentOf(at), depth++) {
    const before = own(at, "previousElementSibling");
    if (before) return matches(before, HEADINGS) ? before : null;
  }
  return null;
}

/**
 * @param {Element[]} boxes
 * @param {Header | null} header
 * @returns {{rows: Row[], blanks: Element[]}} blanks may be rows that are yet to load
 */
export function rowsAmong(boxes, header) {
  /** @type {Row[]} */
  const rows = [];
  const blanks = [];
  const headers = new Set(header?.rows.map(textIn));
  const hasHeadings = new Set(boxes.map(parentOf)).size > 1 || !!headingBefore(boxes[0]);
  let [group, isGrouped] = [/** @type {Element | null} */ (null), false];
  for (const element of boxes) {
    const text = textIn(element);
    const short = text.length < 200 ? squeeze(text) : "…";
    if (!short || LOADING_WORDS.test(short)) blanks.push(element);
    else if (headers.has(text) || PAGER_WORDS.more.test(short)) continue;
    else if (!spansTable(element)) {
      if (hasHeadings && !isGrouped) group = headingBefore(element) ?? group;
      rows.push({ element, text, group, note: null });
    } else if (isGrouped || !rows.length) [group, isGrouped] = [element, true];
    else if (element !== boxes.at(-1) || rows.some(({ note }) => note)) rows[rows.length - 1].note = element;
  }
  return { rows, blanks };
}

/**
 * @param {Element} row
 * @param {Header} header
 */
function cellsUnder(row, { columns }) {
  const scope = scopeOf(row);
  const merged = scope ? cellsReaching(scope) : [];
  const cells = [...merged, ...cellsOf(row)];
  if (merged.length) cells.sort((a, b) => a.getBoundingClientRect().left - b.getBoundingClientRect().left);
  /** @type {string[]} */
  const keys = [];
  return columnsOver(cells, columns).map(({ key, name }, i) => {
    const before = keys.filter((other) => other === key).length; // a header may span several
    keys.push(key);
    return cellOf([cells[i]], { key: before ? `${key} +${before}` : key, name });
  });
}

/**
 * @param {Row} row
 * @param {Header | null} header
 * @param {Shape} shape
 * @returns {Cell[] | null} none if nothing shows in it yet, and null if it only adds up the others
 */
export function cellsIn({ element, group, note }, header, shape) {
  const cells = header ? cellsUnder(element, header) : partsOfCard(element, shape.slots);
  const first = cells.find(({ text, fields }) => text || fields.length);
  if (!first) return [];
  if (TOTAL.test(first.text) && (header || matches(element, TABLE_ROWS))) return null;
  if (group) cells.unshift({ ...cellOf([group], { key: "group", name: "" }), kind: "group", links: [] });
  if (note) cells.push({ ...cellOf([note], { key: "note", name: "" }), links: [] });
  return cells;
}

/** @param {HTMLAnchorElement} link */
function leadsAway(link) {
  return /^https?:/.test(link.href) && !/^#?$/.test(attribute(link, "href") ?? "");
}

/**
 * The column whose links are the rows' own: they differ from row to row, in their words too, and are the longest.
 * @param {Cell[][]} rows
 */
export function linkColumnOf(rows) {
  const linked = rows.flat().filter(({ links, text }) => text && links.some(leadsAway));
  let [best, most] = [/** @type {string | undefined} */ (undefined), 0];
  for (const [key, cells] of Map.groupBy(linked, (cell) => cell.key)) {
    const share = (/** @type {(cell: Cell) => unknown} */ of) => new Set(cells.map(of)).size / rows.length;
    const [addresses, names] = [share(({ links }) => links.find(leadsAway)?.href), share(({ text }) => text)];
    const length = cells.reduce((sum, { text }) => sum + Math.min(text.length, 60), 0) / cells.length;
    const score = addresses ** 3 * names * length * (cells[0].kind === "title" ? 10 : 1);
    if (addresses > 0.5 && names * rows.length > Math.min(1, rows.length - 1) && score > most)
      [best, most] = [key, score];
  }
  return best;
}

/**
 * The links that may be a row's own, the likeliest first.
 * @param {Element[]} rows
 * @param {Cell[][]} cells
 * @param {string | undefined} column
 */
export function linksOf(rows, cells, column) {
  const all = rows.map((row) => {
    const around = closest(row, "a[href]");
    const links = /** @type {HTMLAnchorElement[]} */ (around ? [around] : queryAll(row, "a[href]").slice(0, 12));
    return links.filter((link) => leadsAway(link) && isShown(scopeOf(link)));
  });
  const rowsWith = Map.groupBy(
    all.flatMap((links) => [...new Set(links.map(({ href }) => href))]),
    (href) => href,
  );
  const inColumn = cells.map((row) => (row.find(({ key }) => key === column)?.links ?? []).filter(leadsAway));
  const namesakes = Map.groupBy(inColumn.flat(), nameOf);
  // Beside its name a cell may have "Edit", as all the others do.
  const worth = (/** @type {Element} */ link) => nameOf(link).length / (namesakes.get(nameOf(link))?.length ?? 1) ** 2;
  return all.map((links, i) => {
    const best = inColumn[i].sort((a, b) => worth(b) - worth(a)).slice(0, 1);
    const own = column ? best : links.filter(({ href }) => rowsWith.get(href)?.length === 1).slice(0, 3);
    return own.map((link) => ({ name: nameOf(link), address: link.href.slice(0, LONGEST_ADDRESS) }));
  });
}

/** @param {Element} link */
function nameOf(link) {
  const picture = query(link, "img[alt]");
  const label = attribute(link, "aria-label") ?? attribute(link, "title") ?? (picture && attribute(picture, "alt"));
  return (squeeze(textIn(link)) || label || "").slice(0, LONGEST_NAME);
}
