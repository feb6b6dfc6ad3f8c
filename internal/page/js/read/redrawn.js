// The items of a list that an action has only drawn again. They are no news, though their nodes are new.

import { own } from "../base/dom.js";
/** @import { Watch } from "../base/watch.js" */

/** A list has at least so many items. Fewer words that come again may be a message, which is meant to be read again. */
const LIST = 4;

/** How many elements are looked at, on each side of the change. */
const MOST = 3000;

/**
 * The added items that read just as those which the same action took away.
 * @param {Watch | null} watch
 * @returns {Set<Element>}
 */
export function redrawnItems(watch) {
  /** @type {Map<string, number>} */
  const gone = new Map();
  if (!watch?.removed.size) return new Set();
  for (const element of withDescendants(watch.removed, () => true)) {
    const words = wordsOf(element);
    if (words) gone.set(words, (gone.get(words) ?? 0) + 1);
  }
  /** @type {Element[]} */
  const same = [];
  const differs = (/** @type {Element} */ element) => {
    const isItem = element.parentElement !== null && own(element.parentElement, "childElementCount") >= LIST;
    const words = isItem ? wordsOf(element) : "";
    const left = gone.get(words) ?? 0;
    if (!left) return true;
    gone.set(words, left - 1);
    same.push(element);
    return false;
  };
  withDescendants(
    [...watch.changed].filter((node) => node.isConnected),
    differs,
  );
  const lists = Map.groupBy(same, (item) => item.parentElement);
  return new Set([...lists.values()].filter((items) => items.length >= LIST).flat());
}

/** @type {(element: Element) => string} */
const wordsOf = (element) => own(element, "textContent")?.trim() ?? "";

/**
 * The elements among some nodes and within them, the outer ones first.
 * @param {Iterable<Node>} nodes
 * @param {(element: Element) => boolean} enters
 */
function withDescendants(nodes, enters) {
  const elements = new Set([...nodes].filter((node) => node instanceof Element).slice(0, MOST));
  for (const element of elements) {
    if (!enters(element)) continue;
    let child = own(element, "firstElementChild");
    for (; child && elements.size < MOST; child = own(child, "nextElementSibling")) elements.add(child);
  }
  return elements;
}
