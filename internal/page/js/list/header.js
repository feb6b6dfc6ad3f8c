// The header of a table, whatever it is made of, and which column each cell stands under.

import { attribute, closest, matches, own, parentOf, query, queryAll } from "../base/dom.js";
import { LONGEST_NAME } from "../base/limits.js";
import { areaOf } from "../base/measure.js";
import { squeeze, withoutGlyphs } from "../base/text.js";
import { rowParts } from "../see/grids.js";
import { visibleText } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { paintedIn } from "./content.js";
import { CELLS, TABLE_ROWS, boxesIn, textIn } from "./markup.js";
/** @import { Box } from "../base/geometry.js" */

export const GRIDS = "[role=grid], [role=treegrid], [role=table]";

/** @typedef {{key: string, name: string, box: Box, index: string | null}} Column */
/** @typedef {{columns: Column[], rows: Element[]}} Header */

/** How many pixels a cell may stand off its header. */
const OFF = 16;

/**
 * The first rows of a table that has marked them as its header.
 * @param {Element} table
 */
export function headerRowsOf(table) {
  if (!(table instanceof HTMLTableElement)) return [];
  if (table.tHead) return [...table.tHead.rows];
  const rows = [];
  for (const row of table.rows) {
    const filled = [...row.cells].filter((cell) => /\S/.test(textIn(cell)));
    if (filled.length < 2 || !filled.every((cell) => matches(cell, "th"))) break;
    rows.push(row);
  }
  return rows.length < table.rows.length ? rows : rows.slice(0, 1);
}

/**
 * The cells of a row that are drawn.
 * @param {Element} row
 * @returns {Element[]}
 */
export function cellsOf(row) {
  if (closest(row, "canvas")) return boxesIn(row);
  const drawn = (/** @type {Element} */ box) => boxesIn(box).filter((cell) => areaOf(cell).width > 0);
  /** @type {(box: Element) => Element[]} */
  const marked = (box) => drawn(box).flatMap((cell) => (matches(cell, CELLS) ? [cell] : marked(cell)));
  let cells = matches(row, TABLE_ROWS) ? (attribute(row, "role") ? rowParts(row) : [row]).flatMap(marked) : [];
  if (!cells.length) for (cells = drawn(row); cells.length === 1;) cells = drawn(cells[0]);
  return cells;
}

/** @param {Element} row */
function isBold(row) {
  const texts = cellsOf(row).filter((cell) => /\S/.test(textIn(cell)));
  const weightOf = (/** @type {Element} */ cell) => getComputedStyle(query(cell, "b, strong") ?? cell).fontWeight;
  return texts.length > 1 && texts.every((cell) => Number(weightOf(cell)) >= 600);
}

/**
 * Whether a box has words over each cell of a row, as a header does.
 * @param {Element} box
 * @param {Element[]} cells
 */
function heads(box, cells) {
  const [own, below] = [cellsOf(box).map(areaOf), cells.map(areaOf)];
  if (own.length < below.length || own.length > below.length + 1 || /\d{3}/.test(textIn(box))) return false;
  const standsOver = (/** @type {Box} */ cell, /** @type {number} */ i) =>
    Math.abs(own[i].left - cell.left) < OFF && own[i].top < cell.top && (!i || cell.left > below[i - 1].left);
  return below.every(standsOver) && /\p{L}/u.test(textIn(box));
}

/**
 * A header that nothing marks as this list's: a bold first row, or a box before the list that lines up with its rows.
 * @param {Element[]} rows
 */
function looseHeaderOf([first, second]) {
  const cells = cellsOf(first);
  if (cells.length < 2) return null;
  if (second && isBold(first) && !isBold(second) && heads(first, cellsOf(second))) return first;
  let at = /** @type {Element | null} */ (first);
  for (let depth = 0; at && depth < 6; at = parentOf(at), depth++) {
    const before = own(at, "previousElementSibling");
    const header = before && [before, ...queryAll(before, "*").slice(0, 30)].find((box) => heads(box, cells));
    if (header) return header;
  }
  return null;
}

/**
 * @param {Element[]} rows
 * @returns {Header | null} null if the list has none that shows
 */
export function headerOf(rows) {
  const [table, grid] = [closest(rows[0], "table"), closest(rows[0], GRIDS)];
  const isTable = matches(rows[0], TABLE_ROWS);
  /** @type {Element[]} */
  let marked = table && isTable ? headerRowsOf(table) : [];
  let cells = marked.flatMap(cellsOf);
  if (!cells.length && grid && isTable) {
    cells = queryAll(grid, "[role=columnheader], thead th");
    marked = cells.flatMap((cell) => closest(cell, TABLE_ROWS) ?? []);
  }
  if (closest(rows[0], "canvas")) return { columns: cells.map(columnOf), rows: marked };
  cells = cells.filter((cell) => isShown(scopeOf(cell)));
  const loose = !cells.length && looseHeaderOf(rows.filter((row) => /\S/.test(textIn(row))).slice(0, 2));
  if (loose) [marked, cells] = [[loose], cellsOf(loose)];
  return cells.length ? { columns: lowest(cells.map(columnOf)), rows: marked } : null;
}

/**
 * @param {Element} cell
 * @returns {Column}
 */
function columnOf(cell) {
  const shown = closest(cell, "canvas") ? paintedIn(cell) : visibleText(cell, LONGEST_NAME);
  const name = squeeze(withoutGlyphs(shown).replace(/[▲▼△▽▴▾↑↓⇅↕]/g, ""));
  const index = attribute(cell, "aria-colindex");
  return { key: index ?? "", name, box: areaOf(cell), index };
}

/**
 * The cells with no other under them, each named with those above it.
 * @param {Column[]} cells
 */
function lowest(cells) {
  const isOver = (/** @type {Column} */ { box: upper }, /** @type {Column} */ { box: lower }) => {
    const middle = (lower.left + lower.right) / 2;
    return upper.bottom <= lower.top + 2 && upper.left < middle && middle < upper.right;
  };
  const leaves = cells.filter((cell) => !cells.some((other) => isOver(cell, other)));
  const spansAll = (/** @type {Column} */ cell) => leaves.length > 2 && leaves.every((leaf) => isOver(cell, leaf));
  /** @type {Map<string, number>} */
  const counts = new Map();
  return leaves
    .sort((a, b) => (a.index && b.index ? Number(a.index) - Number(b.index) : a.box.left - b.box.left))
    .map((leaf) => {
      const names = [...cells.filter((cell) => isOver(cell, leaf) && !spansAll(cell)), leaf].map(({ name }) => name);
      const name = squeeze(names.join(" "));
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return { ...leaf, name, key: leaf.index ?? `${name} ${counts.get(name)}` };
    });
}

/**
 * The column of each cell of a row.
 * @param {Element[]} cells
 * @param {Column[]} columns
 */
export function columnsOver(cells, columns) {
  return cells.map((cell, i) => {
    const index = attribute(cell, "aria-colindex");
    const numbered = index && columns.find((column) => column.index === index);
    if (numbered || (cells.length === columns.length && !index)) return numbered || columns[i];
    const left = areaOf(cell).left + 2;
    const under = columns.findLast(({ box }) => box.left <= left + 2 && left < box.right);
    return under ?? { key: `beside ${index ?? i}`, name: "" };
  });
}
