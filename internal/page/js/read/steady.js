// The words that say what a row or a heading is. They are taken from the markup, and so do not change with its look.

import { OPAQUE, attribute, childrenOf, tagOf } from "../base/dom.js";
import { LONGEST_LINE } from "../base/limits.js";
import { roleOf } from "../base/roles.js";
import { squeeze } from "../base/text.js";
import { pass } from "../see/pass.js";
import { steady } from "./counters.js";

/**
 * The first pieces of text in some nodes, and the keys that the markup gives them.
 * Buttons and lists change their words, so theirs are left out.
 * @param {Node[]} nodes
 * @param {Element | null} [even] a control whose words are wanted all the same
 */
export function wordsOf(nodes, even = null, limit = 12) {
  /** @type {string[]} */
  const words = [];
  let budget = 40 * limit;
  /** @type {(element: Element) => boolean} */
  const isSteady = (element) =>
    !OPAQUE.has(tagOf(element)) && (element === even || !/^(button|combobox|textbox|listbox)$/.test(roleOf(element)));
  /** @param {Node} node */
  const visit = (node) => {
    if (node instanceof Text) {
      const text = squeeze(node.data.slice(0, LONGEST_LINE));
      if (text) words.push(text);
    } else if (node instanceof Element && budget-- > 0 && isSteady(node)) {
      for (const child of childrenOf(node)) if (words.length < limit) visit(child);
    }
  };
  nodes.forEach(visit);
  const [first] = nodes;
  const key =
    first instanceof Element &&
    ["data-id", "data-key", "data-row-key"].map((name) => attribute(first, name)).find(Boolean);
  return key ? [...words, `№${key}`] : words;
}

/** @param {Element} heading */
export function steadyText(heading) {
  return steady(wordsOf([heading])).join(" ");
}

/** @param {Node[]} nodes */
export function wordsOfRow(nodes) {
  if (nodes.length > 1) return wordsOf(nodes);
  if (!pass.rowWords.has(nodes[0])) pass.rowWords.set(nodes[0], wordsOf(nodes));
  return /** @type {string[]} */ (pass.rowWords.get(nodes[0]));
}
