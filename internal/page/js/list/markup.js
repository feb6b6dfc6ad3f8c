// What a box's markup says of its kind, so that boxes of one kind can be found on any page of a list.

import { OPAQUE, attribute, childrenOf, matches, own, tagOf } from "../base/dom.js";
import { STATE_WORDS } from "../base/vocabulary.js";

export const TABLE_ROWS = "tr, [role=row]";
export const CELLS = "td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]";

/** A class that tells where or how one of several boxes stands, and not what it is. */
const PASSING_CLASS = /^(odd|even|first|last|alt|alternate)$|^(is|has)-|[-_]\d+$/;

/** How many boxes of a row are looked at to tell its make. */
const MOST_BOXES = 80;

/** @param {Element} element */
export function boxesIn(element) {
  return /** @type {Element[]} */ (childrenOf(element).filter((child) => child instanceof Element));
}

/** @param {Element} element */
export function classesOf(element) {
  return [...own(element, "classList")].filter((name) => !PASSING_CLASS.test(name) && !STATE_WORDS.test(name));
}

/** @param {Element} element */
export function kindOf(element) {
  return `${tagOf(element)} ${attribute(element, "role") ?? ""}`;
}

/** @param {Node} node */
export const isWords = (node) => node instanceof Text && /\S/.test(node.data);

/**
 * The text in an element, seen or not, through shadow roots.
 * @param {Element} element
 * @returns {string}
 */
export function textIn(element) {
  const plain = own(element, "textContent") ?? "";
  if (/\S/.test(plain) || OPAQUE.has(tagOf(element))) return plain;
  return childrenOf(element)
    .map((child) => (child instanceof Element ? textIn(child) : child instanceof Text ? child.data : ""))
    .join("");
}

/**
 * Where in a row its texts and pictures stand. Rows of one list have much the same.
 * @param {Element} row
 */
export function makeOf(row) {
  /** @type {Set<string>} */
  const places = new Set();
  let left = MOST_BOXES;
  /** @type {(element: Element, path: string) => void} */
  const visit = (element, path) => {
    if (left-- <= 0) return;
    if (childrenOf(element).some(isWords) || matches(element, "img"))
      places.add(`${path}.${element === row ? "" : (classesOf(element)[0] ?? "")}`);
    if (!OPAQUE.has(tagOf(element))) for (const box of boxesIn(element)) visit(box, `${path}/${tagOf(box)}`);
  };
  visit(row, "");
  return places;
}

/**
 * The share of their places that two makes have in common.
 * @param {Set<string>} one
 * @param {Set<string>} other
 */
export function likeness(one, other) {
  const shared = [...one].filter((place) => other.has(place)).length;
  return (2 * shared) / (one.size + other.size || 1);
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} count how many are wanted, evenly spread
 */
export function sampleOf(items, count) {
  const step = Math.ceil(items.length / count);
  return items.filter((_, i) => i % step === 0);
}
