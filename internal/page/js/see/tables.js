// Which boxes are the rows and the cells of a table, whatever tags it is made of.

import { boxOf, neighboursOf, own, queryAll } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { pass } from "./pass.js";
/** @import { Scope } from "./scope.js" */

/**
 * The cells of the rows above that reach down into a row, from left to right.
 * @param {Scope} row
 */
export function cellsReaching({ element, parent, box, display, role }) {
  if (!parent || (display !== "table-row" && role !== "row")) return [];
  if (!pass.mergedCells.has(parent.element)) pass.mergedCells.set(parent.element, mergedCellsOf(parent.element));
  const cells = pass.mergedCells.get(parent.element)?.get(element) ?? [];
  return cells.filter((cell) => boxOf(cell).bottom > box.top + 2).sort((a, b) => boxOf(a).left - boxOf(b).left);
}

/** @param {Element} body */
function mergedCellsOf(body) {
  /** @type {Map<Element, Element[]>} */
  const byRow = new Map();
  for (const cell of queryAll(body, ":scope > * > [rowspan]:not([rowspan='1']), :scope > * > [aria-rowspan]")) {
    const rows = cell instanceof HTMLTableCellElement ? cell.rowSpan || Infinity : Number(cell.ariaRowSpan);
    let row = cell.parentElement?.nextElementSibling;
    for (let n = 1; row && n < rows; n++, row = row.nextElementSibling)
      byRow.set(row, [...(byRow.get(row) ?? []), cell]);
  }
  return byRow;
}

/**
 * Whether a box is a row of a table that is not made of table tags: its parts line up with those of the box above or
 * below.
 * @param {Scope} scope
 */
export function looksLikeRow({ element, role, display, box }) {
  if (role === "row") return display !== "contents";
  if ((display !== "flex" && display !== "grid") || box.height > 1.5 * TALLEST.line) return false;
  const cells = own(element, "children");
  if (cells.length < 3) return false;
  const [first, second] = [boxOf(cells[0]), boxOf(cells[1])];
  return (
    second.left >= first.right - 1 &&
    neighboursOf(element).some((other) => {
      const theirs = other && own(other, "children");
      if (theirs?.length !== cells.length) return false;
      const { left, top } = boxOf(theirs[1]);
      return (
        Math.abs(left - second.left) < 2 &&
        top !== second.top &&
        Math.abs(boxOf(theirs[2]).left - boxOf(cells[2]).left) < 2
      );
    })
  );
}

/**
 * @param {Scope} row
 * @param {Scope} scope
 */
export function isCellOf(row, { display, role, parent, position }) {
  if (display === "table-cell" || role.endsWith("cell") || role.endsWith("header")) return true;
  return parent === row && !row.role && display !== "contents" && position !== "absolute";
}

/**
 * Whether a box is a cell of a grid that has no boxes for its rows.
 * @param {Scope} scope
 */
export function isLooseCell({ role, parent, box, display }) {
  if (role.endsWith("cell") || role.endsWith("header")) return true;
  const grid = parent?.display === "contents" ? parent.parent : parent;
  if (grid?.display !== "grid" || display === "contents" || box.height > TALLEST.line) return false;
  return grid !== parent || own(grid.element, "childElementCount") >= 6;
}
