// Whether an element still stands for what it did when it was given its label. If not, the label is stale.
// It does while its role, its name and its place are the same. Its place is its date, its row or its heading.
// Counters and clocks are no part of those, and neither is what the agent's own pointer or keys did to it.

import { decide } from "../base/decide.js";
import { attribute, childrenOf, isWithin, matches, neighboursOf, own, parentOf } from "../base/dom.js";
import { HEADINGS, TOGGLE_ROLES, VALUE_ROLES, roleOf } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { squeeze } from "../base/text.js";
import { pass } from "../see/pass.js";
import { surfacesOf } from "../see/surfaces.js";
import { maskCounters, steady, sumsKey } from "./counters.js";
import { dayOf } from "./days.js";
import { accessibleName, nameOf } from "./names.js";
import { steadyText, wordsOf, wordsOfRow } from "./steady.js";
/** @import { Rule } from "../base/decide.js" */

/**
 * @typedef {object} Identity
 * @property {number} id
 * @property {string} role
 * @property {string} name
 * @property {string[]} ownWords
 * @property {Row | null} row
 * @property {string} heading the heading that a button outside any row stood under
 * @property {string | undefined} day the date of a calendar's day
 * @property {number[]} place where it stood when it was last seen
 * @property {string} address the page's, when it was last seen
 * @property {boolean} [typed] the agent has typed in it
 * @property {boolean} [clicked] the agent has clicked it, so what is drawn in its place may be the next thing to click
 */

/**
 * A row as it was first seen, and the words of those beside it.
 * @typedef {{nodes: Node[], words: string[], neighbours: string[][], hovered: boolean}} Row
 */

/** @typedef {{element: Element, was: Identity, name: string}} Renamed name is the one that it has now */

/**
 * Whether a name is still the same one. The first rule that applies decides, and if none does it is another.
 * A rule's case is a folder of testdata/cases that fails without it.
 * @type {Rule<Renamed, "same" | "another">[]}
 */
const NAMES = [
  // Nothing has changed.
  // Case: seeing/calendar-days
  { name: "the same text", verdict: "same", applies: ({ was, name }) => name === was.name },

  // A custom list is often named by its choice, and a field by a prompt that typing takes away.
  // Case: truth/renamed-controls
  { name: "named by its content", verdict: "same", applies: isNamedByContent },

  // A field's label may hold its error too.
  // Case: truth/renamed-controls
  {
    name: "a field that gained or lost an error",
    verdict: "same",
    applies: ({ was, name }) =>
      VALUE_ROLES.has(was.role) && (startsWithWords(name, was.name) || startsWithWords(was.name, name)),
  },

  // A slider with no label is named by the value that stands beside it.
  // Case: truth/renamed-controls
  {
    name: "a field beside a number",
    verdict: "same",
    applies: ({ element, was, name }) =>
      takesValue(element, was) && !hasLetters(name + was.name) && !accessibleName(element, was.role),
  },

  // A row's checkbox with no label is named by the words beside it, and the row is compared afterwards.
  // Case: apps/row-changes-on-hover
  {
    name: "a toggle named by its row",
    verdict: "same",
    applies: ({ element, was, name }) =>
      TOGGLE_ROLES.has(was.role) &&
      was.row &&
      !accessibleName(element, was.role) &&
      sumsKey(name) === sumsKey(was.name),
  },

  // A page's number or a day is all that tells it from its neighbours.
  // Case: truth/renamed-controls
  { name: "a bare number", verdict: "another", applies: ({ name }) => !hasLetters(name) },

  // More than its numbers has changed.
  // Case: truth/renamed-controls
  {
    name: "other words",
    verdict: "another",
    applies: ({ was, name }) => withoutNumbers(name) !== withoutNumbers(was.name),
  },

  // «Оплатить 500 ₽» is not the button that said «Оплатить 300 ₽».
  // Case: truth/price-changed
  { name: "another sum", verdict: "another", applies: ({ was, name }) => sumsKey(name) !== sumsKey(was.name) },

  // «Корзина (2)» is the link that said «Корзина (1)».
  // Case: truth/renamed-controls
  {
    name: "a counter",
    verdict: "same",
    applies: ({ was, name }) => withoutMasks(maskCounters(name)) === withoutMasks(maskCounters(was.name)),
  },

  // A number in a node of its own counts something, even straight after a word.
  // Case: truth/renamed-controls
  { name: "a badge", verdict: "same", applies: differsByBadge },
];

/** @param {string} text */
const hasLetters = (text) => /\p{L}/u.test(text);

/** @param {string} text */
const withoutNumbers = (text) => text.replace(/[\d\s()]+/g, "");

/** @param {string} text in which counters have been masked */
const withoutMasks = (text) => squeeze(text.replace(/[#()]/g, ""));

/** @type {(text: string, start: string) => boolean} */
const startsWithWords = (text, start) => `${text} `.startsWith(`${start} `);

/** @type {(a: string[], b: string[]) => boolean} */
export const areSameWords = (a, b) => String(a) === String(b);

/**
 * @param {Element} element
 * @param {Identity} was
 */
function takesValue(element, { role }) {
  return VALUE_ROLES.has(role) || TOGGLE_ROLES.has(role) || attribute(element, "aria-haspopup") === "listbox";
}

/** @param {Renamed} renamed */
function isNamedByContent({ element, was }) {
  if (!takesValue(element, was) || TOGGLE_ROLES.has(was.role) || element instanceof HTMLSelectElement) return false;
  return was.typed || !/textbox|searchbox|spin|slider/.test(was.role);
}

/** @param {Renamed} renamed */
function differsByBadge({ element, was }) {
  const now = steady(wordsOf([element], element), false).join(" ");
  const before = steady(was.ownWords, false).join(" ") || was.name;
  return now.includes("#") && !element.hasAttribute("aria-label") && withoutMasks(now) === withoutMasks(before);
}

/**
 * @param {Element} element
 * @param {Identity} was
 * @param {string} role
 * @param {string} name
 */
export function isSame(element, was, role, name) {
  return role === was.role && decide(NAMES, { element, was, name }) === "same" && isInSamePlace(element, was, name);
}

/**
 * As isSame, for an element that has not just been named.
 * @param {Element} element
 * @param {Identity} was
 */
export function isStill(element, was) {
  const role = roleOf(element) || "button";
  const hidden = !surfacesOf(element).length; // then it has no name to compare
  return isSame(element, was, role, hidden ? was.name : nameOf(element, role));
}

/**
 * @param {Element} element
 * @param {Identity} was
 * @param {string} name
 */
function isInSamePlace(element, { day, heading, row, typed }, name) {
  if (day) return dayOf(element, name) === day;
  if (heading) {
    pass.headings ??= new Set(everywhere(HEADINGS).map(steadyText));
    return pass.headings.has(heading);
  }
  if (!row) return true;
  const holdsIt = row.nodes.some((node) => node instanceof Element && isWithin(element, node));
  return holdsIt && row.nodes.every((node) => own(node, "isConnected")) && isSameRow(row, !!typed);
}

/** @param {Node[]} nodes */
const isHovered = (nodes) => nodes.some((node) => node instanceof Element && matches(node, ":hover"));

/**
 * @param {Node[]} nodes
 * @returns {Row}
 */
export function rowAsItIs(nodes) {
  const neighbours = nodes.length > 1 ? [] : neighboursOf(nodes[0]).map((other) => wordsOfRow([other]));
  return { nodes, words: wordsOfRow(nodes), neighbours, hovered: isHovered(nodes) };
}

/**
 * Whether a row's numbers are all that tells it from others. A flat list has no neighbours to compare with.
 * @param {Row} row
 */
function isKnownByNumbers({ nodes, words, neighbours }) {
  const masked = steady(words);
  if (nodes.length > 1) return !masked.some((word) => /\p{L}{3}/u.test(word));
  return neighbours.some((other) => areSameWords(steady(other), masked));
}

/**
 * Whether a row still has the words that it had. It may have gained others.
 * @param {Row} row
 * @param {boolean} typed the agent has typed in it
 */
function isSameRow(row, typed) {
  const { nodes, words, neighbours, hovered } = row;
  if (areSameWords(wordsOfRow(nodes), words)) return true;
  /** @type {(words: string[]) => string[]} */
  const comparable = isKnownByNumbers(row) ? (exact) => exact : steady;
  const before = comparable(words);
  const now = comparable(wordsOf(nodes, null, 200));
  if (before.every((word) => now.includes(word))) return true;

  // Under the pointer a row swaps its last words, such as a date, for buttons; a field's hint gives way to an error.
  const gainedNothing = now.length <= words.length && now.every((word) => before.includes(word));
  const changedByPointer = hovered !== isHovered(nodes) && (hovered || gainedNothing);
  if (!typed && !changedByPointer) return false;
  const telling = before.filter((word) => !neighbours.some((other) => comparable(other).includes(word)));
  const needed = telling.length > 1 ? telling.slice(0, -1) : telling;
  return needed.length > 0 && needed.every((word) => now.includes(word));
}

/**
 * Whether an element has changed as no input to it would change it. This is the looser test, for the middle of a call.
 * @param {Element} element
 * @param {Identity} was
 */
export function hasBeenSwapped(element, was) {
  return namesAnotherSum(element, was) || (!!was.row && hasTradedWords(was.row, element));
}

/**
 * @param {Element} element
 * @param {Identity} was
 */
function namesAnotherSum(element, { role, name }) {
  const sums = role === "button" && !attribute(element, "aria-haspopup") && sumsKey(name);
  return !!sums && sums !== sumsKey(nameOf(element, role) || name);
}

/** How many of a list's rows are searched for the words that one of them had. */
const MAX_SIBLINGS = 400;

/**
 * Whether a row now has a neighbour's words, or another row has its own.
 * @param {Row} row
 * @param {Element} element
 */
function hasTradedWords({ nodes, words, neighbours }, element) {
  if (nodes.length > 1) return false;
  const lettered = (/** @type {string[]} */ texts) => steady(texts).filter((word) => /\p{L}{2}|^№/u.test(word));
  const before = lettered(words);
  const now = lettered(wordsOfRow(nodes));
  const telling = before.filter((word) => !neighbours.some((other) => lettered(other).includes(word)));
  if (!telling.length || telling.some((word) => now.includes(word))) return false;
  if (neighbours.some((other) => areSameWords(lettered(other), now))) return true;
  const siblings = childrenOf(parentOf(nodes[0]) ?? element).slice(0, MAX_SIBLINGS);
  return siblings.some((sibling) => areSameWords(lettered(wordsOfRow([sibling])), before));
}
