// Grids that draw their rows in an order, or in parts, that the document does not show.

import { attribute, boxOf, childrenOf, closest, own, parentOf, query, queryAll } from "../base/dom.js";
import { pass } from "./pass.js";
/** @import { Scope } from "./scope.js" */

/**
 * What is drawn inside an element, from top to bottom where its rows are placed by hand.
 * @param {Scope} scope
 */
export function inDrawnOrder({ element, tag }) {
  const children = childrenOf(element);
  if (children.length < 2) return children;
  if (tag === "table") return children.sort((a, b) => tableOrder(a) - tableOrder(b));
  // Such rows are given their places in their own style, so most boxes are told apart without asking for a layout.
  const isPlaced = (/** @type {Node} */ row) =>
    row instanceof Element && /\b(top|transform|translate|order):/.test(attribute(row, "style") ?? "");
  const rows = /** @type {Element[]} */ (
    isPlaced(children[children.length >> 1]) || isPlaced(children[(children.length >> 1) - 1])
      ? children.filter((row) => row instanceof Element)
      : []
  );
  if (
    rows.length < 2 ||
    rows.filter(isPlaced).length < rows.length - 1 ||
    children.some((node) => node instanceof Text && node.data.trim())
  )
    return children;
  const boxes = new Map(rows.map((row) => [row, boxOf(row)]));
  const box = (/** @type {Element} */ row) => /** @type {DOMRect} */ (boxes.get(row));
  const stacked = rows.every((row) => !box(row).height || Math.abs(box(row).left - box(rows[0]).left) < 2);
  return stacked ? rows.sort((a, b) => box(a).top - box(b).top) : children;
}

/** @param {Node} part a table's foot is drawn last, wherever it is written */
const tableOrder = (part) => Number(part.nodeName === "TFOOT");

/**
 * A row, and the others that stand level with it because their columns are pinned; from left to right.
 * @param {Element} row
 */
export function rowParts(row) {
  const grid = closest(row, "[role=grid], [role=treegrid], [role=table]");
  if (!grid) return [row];
  const level = (/** @type {Element} */ part) => `${attribute(part, "aria-rowindex") ?? Math.round(boxOf(part).top)}`;
  if (!pass.gridRows.has(grid))
    pass.gridRows.set(
      grid,
      Map.groupBy(
        queryAll(grid, "[role=row]").filter((part) => boxOf(part).width && own(part, "firstElementChild")),
        level,
      ),
    );
  const parts = pass.gridRows.get(grid)?.get(level(row)) ?? [];
  const apart = parts.length > 1 && parts.includes(row) && new Set(parts.map(parentOf)).size === parts.length;
  const column = (/** @type {Element} */ part) =>
    Number(query(part, "[aria-colindex]")?.ariaColIndex ?? boxOf(part).left);
  return apart && Math.abs(boxOf(parts[0]).top - boxOf(parts[1]).top) < 4
    ? parts.toSorted((a, b) => column(a) - column(b))
    : [row];
}
