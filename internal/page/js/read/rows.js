// The row or card that a control belongs to. It tells the control from its namesakes, for the model and for its label.

import { areAlike, boxOf, matches, neighboursOf, own, parentOf } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { rowParts } from "../see/grids.js";
import { pass } from "../see/pass.js";
import { wordsOf, wordsOfRow } from "./steady.js";

const ROWS = "tr, li, article, [role=row], [role=listitem]";

/** How far up a row is looked for, and how many nodes a row of a flat list has at most. */
const ROW_SEARCH = { depth: 10, nodes: 12 };

/**
 * Finds each control's row or card: the largest box that holds no other of its name.
 * @param {Element[]} namesakes
 * @returns {(Node[] | null)[]}
 */
export function rowsOf(namesakes) {
  /** @type {Map<Node, number>} how many of them each box holds, up to two */
  const counts = new Map();
  for (const element of namesakes.length > 1 ? namesakes : []) {
    // An ancestor that is known to hold two has had its own ancestors counted as well.
    for (let at = /** @type {Element | null} */ (element); at && (counts.get(at) ?? 0) < 2; at = parentOf(at)) {
      counts.set(at, (counts.get(at) ?? 0) + 1);
    }
  }
  return namesakes.map((element) => rowOf(element, counts));
}

/**
 * @param {Element} element
 * @param {Map<Node, number>} counts empty if it has no namesake
 */
function rowOf(element, counts) {
  let row = element;
  for (
    let at = parentOf(element), depth = 0;
    at && at !== document.body && depth < ROW_SEARCH.depth;
    at = parentOf(at), depth++
  ) {
    if (counts.get(at) === 2 && wordsOfRow([row]).length) break;
    const isRow = matches(at, ROWS) && (pass.scopes.get(at)?.box.height ?? 0) < pass.pageClip.view.bottom;
    const parts = isRow && at.role === "row" ? rowParts(at) : [at];
    if (isRow && (!counts.size || wordsOfRow(parts).length)) return parts;
    if (counts.get(at) === 1) row = at;
  }
  if (!counts.size) return null;
  return row === element || String(wordsOfRow([row])) === String(wordsOf([element])) ? runBefore(row, counts) : [row];
}

/**
 * The row or card of a control that has no namesake to tell where that ends. It is the first box around the control
 * that the markup calls a row or that stands beside another like it, or else the largest that could be a card.
 * @param {Element} element
 * @returns {Node[] | null}
 */
export function loneRowOf(element) {
  const marked = rowOf(element, new Map());
  /** @type {(box: Element) => string | undefined} */
  const openingOf = (box) => own(box, "firstElementChild")?.localName;
  let card = null;
  for (let at = parentOf(element), depth = 0; at && depth < ROW_SEARCH.depth; at = parentOf(at), depth++) {
    if (marked && matches(at, `${ROWS}, td, th, [role=gridcell], [role=cell]`)) break;
    if (matches(at, "body, main") || boxOf(at).height > innerHeight * 0.8) break;
    if (!wordsOfRow([at]).length) continue;
    const box = at;
    if (neighboursOf(box).some((other) => areAlike(box, other) && openingOf(box) === openingOf(other))) return [box];
    card = [box];
  }
  return marked ?? card;
}

/**
 * In a flat list the row is what stands between a control and the last.
 * @param {Element} element
 * @param {Map<Node, number>} counts
 */
function runBefore(element, counts) {
  /** @type {Node[]} */
  const run = [element];
  for (
    let node = own(element, "previousSibling");
    node && run.length < ROW_SEARCH.nodes && !counts.has(node);
    node = own(node, "previousSibling")
  ) {
    run.unshift(node);
  }
  return run;
}

/**
 * The small box, such as a chosen tag, whose words say what a button with none of its own is for.
 * @param {Element} button
 */
export function chipOf(button) {
  const hasLetters = (/** @type {string} */ word) => /\p{L}/u.test(word);
  if (wordsOf([button], button, 3).some(hasLetters)) return null;
  for (let at = pass.scopes.get(button)?.parent, depth = 0; at && depth < 4; at = at.parent, depth++) {
    if (at.box.height > TALLEST.line * 0.6 || at.box.width > TALLEST.row) break;
    if (wordsOf([at.element], null, 1).some(hasLetters)) return [at.element];
  }
  return null;
}
