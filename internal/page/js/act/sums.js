// The sums of a page as a person reads them. innerText would give 89 with a raised 90 as 8990, and a crossed-out total
// as if it held.

import { own, parentOf } from "../base/dom.js";
import { visibleLines } from "../see/lines.js";
import { isStruckOut, signBetween } from "../see/marks.js";
import { scopeOf } from "../see/scope.js";

/** How many characters around such a number are read again, and at how many places. */
const MOST = { characters: 160, places: 60 };

/**
 * Whether a text is a number that is crossed out.
 * @param {Text} node
 */
export function isStruckNumber(node) {
  const parent = node.length < 24 && /\d/.test(node.data) && parentOf(node);
  const scope = parent && scopeOf(parent);
  return !!scope && isStruckOut(scope);
}

/**
 * Corrects the innerText of a box where its looks change a number.
 * @param {string} text
 * @param {Element} box
 */
export function withSumsAsDrawn(text, box) {
  const places = [...new Set(markedNumbers(box).map(smallBoxAround))];
  const half = MOST.places / 2; // a total stands at one end
  for (const place of places.length > MOST.places ? [...places.slice(0, half), ...places.slice(-half)] : places) {
    const plain = own(place, "innerText")?.trim();
    const drawn = visibleLines([place], 20 * MOST.characters).join("\n");
    if (plain && drawn) text = text.replaceAll(plain, () => drawn.replace(/~~.*?~~/g, "").replaceAll(" | ", " "));
  }
  return text;
}

/** @param {Element} box the texts in it that are raised digits, or crossed-out numbers */
function markedNumbers(box) {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const marked = [];
  /** @type {Text | null} */
  let last = null;
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    if (!node.data.trim()) continue;
    if (signBetween(last, node) || isStruckNumber(node)) marked.push(node);
    last = node;
  }
  return marked;
}

/** @param {Text} node the box of its whole sum and that sum's label */
function smallBoxAround(node) {
  const holder = /** @type {Element} */ (parentOf(node));
  let box = parentOf(holder) ?? holder;
  const isSmall = (/** @type {Element} */ outer) =>
    outer !== document.documentElement && (own(outer, "innerText")?.length ?? 0) <= MOST.characters;
  for (let outer = parentOf(box); outer && isSmall(outer); outer = parentOf(box)) box = outer;
  return box;
}
