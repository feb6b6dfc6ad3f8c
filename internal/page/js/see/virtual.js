// Boxes that scroll further than what they draw, because they make their rows or columns only when those come into
// sight.

import { attribute, boxOf, own } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { textBox } from "../base/measure.js";
import { flows } from "./clips.js";
/** @import { Scope } from "./scope.js" */

/** How many texts are measured at each end of a box. Both ends count, since a board is written column by column. */
const SAMPLE = 100;

/**
 * The box of the drawing that an element is a part of. Empty room in a drawing is drawn too.
 * @param {Element | null} element
 */
function drawingAround(element) {
  return element instanceof SVGElement && element.ownerSVGElement ? boxOf(element.ownerSVGElement) : null;
}

/**
 * Whether a box scrolls further than the rows that it has drawn: much further, unless they fill it.
 * @param {Scope} scope
 * @param {Scope[]} drawn where its texts, pictures and controls stand
 */
export function hasUndrawnRows({ element, box, style }, drawn) {
  const [last, height] = [drawn.at(-1), own(element, "scrollHeight")];
  if (!last || height < box.height + TALLEST.line || box.height < 2 * TALLEST.line) return false;
  let { bottom } = drawingAround(last.element) ?? last.box;
  // What is as tall as the box is no row, but the holder that keeps room for all of them.
  for (const row of drawn) if (row.box.height < box.height) bottom = Math.max(bottom, row.box.bottom);
  const end =
    box.top - own(element, "scrollTop") + height - parseFloat(style.paddingBottom) - paddingAfter(last, element);
  const filled = bottom > box.bottom - TALLEST.line / 2;
  return end - bottom > (filled ? 1.5 * TALLEST.line : 2 * box.height) && !flows(style, "column-reverse");
}

/**
 * The room that style sheets leave under the last row. A list that keeps room for its other rows sets that by script.
 * @param {Scope} last
 * @param {Element} pane
 */
function paddingAfter(last, pane) {
  let padding = 0;
  for (let at = last.parent; at && at.element !== pane; at = at.parent) {
    if (!attribute(at.element, "style")?.includes("padding")) padding += parseFloat(at.style.paddingBottom) || 0;
  }
  return padding;
}

/**
 * Whether a box scrolls sideways well beyond what it has drawn.
 * @param {Scope} scope
 */
export function hasUndrawnColumns({ element, box, inner }) {
  const width = inner.reach.right - inner.reach.left;
  if (width < 1.5 * box.width || box.width < TALLEST.row) return false;
  let [left, right] = [Infinity, -Infinity];
  for (const node of textsAtEnds(element)) {
    const drawn = drawingAround(node.parentElement) ?? textBox(node);
    if (drawn.width) [left, right] = [Math.min(left, drawn.left), Math.max(right, drawn.right)];
  }
  return width - (right - left) > Math.max(box.width / 2, 2 * TALLEST.row);
}

/** @param {Element} element */
function textsAtEnds(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  /** @type {Set<Node>} */
  const texts = new Set();
  while (texts.size < SAMPLE && walker.nextNode()) texts.add(walker.currentNode);
  walker.currentNode = element;
  for (
    let node = walker.lastChild();
    node && texts.size < 2 * SAMPLE && !texts.has(node);
    node = walker.previousSibling()
  )
    texts.add(node);
  return texts;
}
