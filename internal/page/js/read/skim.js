// Finds where on a very large page a text may stand, by the markup alone. A walk then reads only those places, with
// all its checks. This errs towards more places: what is hidden is among them, and Go does the real matching.

import { attribute, childrenOf, own, parentOf, tagOf } from "../base/dom.js";
import { LARGE, everywhere, found } from "../base/survey.js";
import { foldLetters } from "../base/text.js";

/** A page on which the text stands in more places is read whole, unless it is TOO_LARGE. */
const MOST_PLACES = 400;

/** On a page of more elements, the first places may do for them all: reading it whole takes seconds. */
const TOO_LARGE = 50_000;

/**
 * In nodes: how much is read on each side of a place, and of the start of each box around it, where its headers are.
 */
const AROUND = { place: 60, start: 80 };

/** In letters: how far apart the words of the text may stand, with something hidden between them. */
const SPREAD = 300;

const NAMING = ["aria-label", "aria-valuetext", "aria-valuenow", "title", "alt", "placeholder", "label"];

/** @param {string} text folded, less all that a reading may add or drop */
const lettersOf = (text) => foldLetters(text).replace(/[^\p{L}\p{N}\0]+/gu, "");

/**
 * The page's nodes as they are drawn, and their letters as one text. Names and values follow the rest.
 * @returns {{nodes: Node[], indexOf: Map<Node, number>, letters: string, nodeAt: (offset: number) => number}}
 */
function spell() {
  /** @type {Node[]} */
  const nodes = [];
  /** @type {Map<Node, number>} */
  const indexOf = new Map();
  /** @type {Element[]} an icon is named by any of its markup */
  const icons = [];
  /** @type {string[]} */
  const texts = [];
  /** @type {number[]} */
  const owners = [];
  const say = (/** @type {string} */ text, /** @type {number} */ owner) => {
    if (!text) return;
    owners.push(owner);
    texts.push(text.replaceAll("\0", ""));
  };
  for (let /** @type {Node[]} */ stack = [document.documentElement], node; (node = stack.pop());) {
    if (node instanceof Text) say(node.data, nodes.push(node) - 1);
    if (!(node instanceof Element) || tagOf(node) === "script" || tagOf(node) === "style") continue;
    indexOf.set(node, nodes.push(node) - 1);
    const children = childrenOf(node);
    if (!children.length) icons.push(node, parentOf(node) ?? node);
    for (let i = children.length - 1; i >= 0; i--) stack.push(children[i]);
  }
  for (const element of everywhere(`input, textarea, ${NAMING.map((name) => `[${name}]`)}`)) {
    const value = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element.value : "";
    say(NAMING.map((name) => attribute(element, name) ?? "").join("") + value, indexOf.get(element) ?? 0);
  }
  for (const icon of new Set(icons)) {
    if (!own(icon, "textContent")?.trim())
      say([...own(icon, "attributes")].map(({ value }) => value.slice(-200)).join(""), indexOf.get(icon) ?? 0);
  }
  const parts = lettersOf(texts.join("\0")).split("\0");
  let length = 0;
  const ends = parts.map((part) => (length += part.length));
  const nodeAt = (/** @type {number} */ offset) => {
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] > offset) high = middle;
      else low = middle + 1;
    }
    return owners[low];
  };
  return { nodes, indexOf, letters: parts.join(""), nodeAt };
}

/** @type {(letters: string, word: string) => number[]} */
function offsetsOf(letters, word) {
  const offsets = [];
  for (let at = letters.indexOf(word); at >= 0; at = letters.indexOf(word, at + word.length)) offsets.push(at);
  return offsets;
}

/**
 * Where all the words stand close together; if that is often, where they stand in a row.
 * @param {string} letters
 * @param {string[]} words
 */
function placesOf(letters, words) {
  const [rarest] = words.map((word) => offsetsOf(letters, word)).sort((a, b) => a.length - b.length);
  const reach = SPREAD + words.join("").length;
  const close = rarest.filter((at) =>
    words.every((word) => letters.slice(Math.max(at - reach, 0), at + reach).includes(word)),
  );
  return close.length <= MOST_PLACES ? close : offsetsOf(letters, words.join(""));
}

/**
 * @param {string} sought
 * @param {boolean} firstWillDo
 * @returns {{wanted: Set<Node>, onlyFirst: boolean} | null} the nodes that a walk must not pass over, or null if it is
 *   to read them all
 */
export function skim(sought, firstWillDo) {
  const words = sought
    .split(/[^\p{L}\p{N}]+/u)
    .map(lettersOf)
    .filter(Boolean);
  if (found.size < LARGE || !words.length) return null;
  const { nodes, indexOf, letters, nodeAt } = spell();
  const places = placesOf(letters, words);
  const onlyFirst = places.length > MOST_PLACES;
  if (onlyFirst && !(firstWillDo && found.size > TOO_LARGE)) return null;

  /** @type {Set<Node>} */
  const wanted = new Set();
  const want = (/** @type {number} */ from, /** @type {number} */ to) => {
    for (const node of nodes.slice(Math.max(from, 0), to))
      for (let /** @type {Node | null} */ at = node; at && !wanted.has(at); at = parentOf(at)) wanted.add(at);
  };
  const boxes = new Set();
  for (const place of places.slice(0, MOST_PLACES).map(nodeAt)) {
    want(place - AROUND.place, place + AROUND.place + sought.length);
    for (let box = parentOf(nodes[place]); box && !boxes.has(box); box = parentOf(box)) boxes.add(box);
  }
  for (const box of boxes) want(indexOf.get(box) ?? 0, (indexOf.get(box) ?? 0) + AROUND.start);
  return { wanted, onlyFirst };
}
