// The words that say what something is, less the counters and clocks among them, which change while it stays the same.

import { OPAQUE, attribute, childrenOf, tagOf } from "../base/dom.js";
import { LONGEST_LINE } from "../base/limits.js";
import { roleOf } from "../base/roles.js";
import { squeeze } from "../base/text.js";
import { SUMS, UNITS } from "../base/vocabulary.js";
import { pass } from "../see/pass.js";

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
  const isSteady = (element) => !OPAQUE.has(tagOf(element)) && (element === even || !/^(button|combobox|textbox|listbox)$/.test(roleOf(element)));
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
  const key = first instanceof Element && ["data-id", "data-key", "data-row-key"].map((name) => attribute(first, name)).find(Boolean);
  return key ? [...words, `№${key}`] : words;
}

/**
 * Masks the counters and clocks among some words.
 * @param {string[]} words
 * @param {boolean} [mayLeadWithKey] a bare number at the start of a row is its key
 */
export function steady(words, mayLeadWithKey = true) {
  return words.map((text, i, all) => {
    if (!/^\d+\.?$/.test(text)) return maskCounters(text);
    const isAmount = text.length <= 3 || /^(\p{Sc}|руб|шт)/u.test(all[i + 1] ?? "");
    const isKey = i === 0 ? mayLeadWithKey : /(№|#|\bNo\.?|\bID:?)$/i.test(all[i - 1]) || !isAmount;
    return isKey ? text : maskCounters(text);
  });
}

/** @param {Element} heading */
export function steadyText(heading) {
  return steady(wordsOf([heading])).join(" ");
}

/**
 * Masks the numbers that count or time something, and keeps those that name something.
 * @param {string} text
 */
export function maskCounters(text) {
  if (!/\d/.test(text)) return /^(только что|сейчас|just now|now)$/i.test(text) ? "# ago" : text;
  if (/^.{0,12}\d.{0,14}(назад|ago)$/.test(text)) return "# ago";
  return text.replace(/(\d{1,4}[./-]\d\d[./-]\d{2,4})|(\d{1,2}:\d\d(?::\d\d)?)|\d+(?:[ .,]\d+)*( ?\p{L}+)?/gu, (number, date, time, unit, at) => {
    const before = text.slice(0, at);
    if (date || /(№|#|\bNo\.?|\bID:?) ?$|\p{L}-?$/iu.test(before)) return number;
    const measured = time || /^ ?[\p{Sc}%]/u.test(text.slice(at + number.length)) || UNITS.test(unit ?? "");
    const afterWord = /\p{L} $/u.test(before) && !/(остал\p{L}*|всего|ещё|еще|через|left|total|in) $/iu.test(before);
    return measured || !afterWord ? "#" : number;
  });
}

/** @param {string} text */
export function sumsIn(text) {
  return String(text.match(SUMS)?.map((sum) => sum.replace(/\s/g, "")) ?? "");
}

/** @param {Node[]} nodes */
export function wordsOfRow(nodes) {
  if (nodes.length > 1) return wordsOf(nodes);
  if (!pass.rowWords.has(nodes[0])) pass.rowWords.set(nodes[0], wordsOf(nodes));
  return /** @type {string[]} */ (pass.rowWords.get(nodes[0]));
}
