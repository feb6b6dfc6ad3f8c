// What a label stands for. Pages reuse elements for other rows, so an element is the same only while its name and
// the words of its row are. Counters and clocks are not among those words.

import { dayOf } from "./days.js";
import { attribute, boxOf, childrenOf, elementsById, isWithin, own, squeeze, tagOf } from "./dom.js";
import { LONGEST_LINE, OPAQUE } from "./lines.js";
import { HEADINGS } from "./ranks.js";
import { VALUE_ROLES, roleOf } from "./roles.js";
import { scopes } from "./scope.js";
import { everywhere } from "./survey.js";
import { UNITS } from "./vocabulary.js";
/** @import { Box } from "./scope.js" */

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
 */

/** @typedef {{nodes: Node[], words: string[], neighbours: string[][]}} Row a row as it was first seen, and the words of those beside it */

/** @type {WeakMap<Element, Identity>} */
export const identities = new WeakMap();

/** @type {WeakMap<Node, number>} */
const serials = new WeakMap();
// Numbering starts at random, so that an id which was meant for the previous document names nothing in this one.
let lastSerial = crypto.getRandomValues(new Uint32Array(1))[0];

/** @type {number[]} the ids that were retired since Go was last told */
let retired = [];

/**
 * A number that stays with a node.
 * @param {Node} node
 */
export function serialOf(node) {
  if (!serials.has(node)) serials.set(node, ++lastSerial);
  return /** @type {number} */ (serials.get(node));
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {string} name
 * @param {Node[] | null} row
 * @param {Element | null} heading
 * @returns {number} the id that the element had, or a new one if it now stands for something else
 */
export function identify(element, role, name, row, heading) {
  let identity = identities.get(element);
  if (identity && (!elementsById.has(identity.id) || !isSame(element, identity, role, name))) {
    retire(identity.id);
    identity = undefined;
  }
  if (!identity) {
    const under = role === "button" && !row && heading ? steadyText(heading) : "";
    const ownWords = /\d/.test(name) ? wordsOf([element], element) : [];
    identity = { id: ++lastSerial, role, name, ownWords, row: null, heading: under, day: dayOf(element, name), place: [] };
    identities.set(element, identity);
    elementsById.set(identity.id, element);
  }
  if (row && !identity.row) Object.assign(identity, { row: rowAsItIs(row), heading: "" });
  identity.place = centreOf(scopes.get(element)?.box ?? boxOf(element));
  return identity.id;
}

/** @type {Map<Node, string[]>} the words of rows, found once for a pass: each row is also two others' neighbour */
const rowWords = new Map();

/** @param {Node[]} nodes */
export function wordsOfRow(nodes) {
  if (nodes.length > 1) return wordsOf(nodes);
  if (!rowWords.has(nodes[0])) rowWords.set(nodes[0], wordsOf(nodes));
  return /** @type {string[]} */ (rowWords.get(nodes[0]));
}

/**
 * @param {Node[]} nodes
 * @returns {Row}
 */
function rowAsItIs(nodes) {
  const beside = nodes.length > 1 ? [] : [own(nodes[0], "previousElementSibling"), own(nodes[0], "nextElementSibling")];
  return { nodes, words: wordsOfRow(nodes), neighbours: beside.filter((other) => other !== null).map((other) => wordsOfRow([other])) };
}

/**
 * Whether a row still has the words that it had. Numbers count too where they were all that told it from the next.
 * @param {Row} row
 */
function isSameRow({ nodes, words, neighbours }) {
  if (String(wordsOfRow(nodes)) === String(words)) return true;
  const masked = steady(words);
  const flat = nodes.length > 1; // a flat list has no rows to compare
  const exact = flat ? !masked.some((word) => /\p{L}{3}/u.test(word)) : neighbours.some((other) => String(steady(other)) === String(masked));
  const now = wordsOf(nodes, null, 200);
  const present = new Set(exact ? now : steady(now));
  return (exact ? words : masked).every((word) => present.has(word));
}

/** @type {Set<string> | null} the steady words of the page's headings, found once for a pass */
let headingWords = null;

export function forgetWords() {
  headingWords = null;
  rowWords.clear();
}

/** @param {string} words */
function hasHeading(words) {
  headingWords ??= new Set(everywhere(HEADINGS).map(steadyText));
  return headingWords.has(words);
}

/** @param {Box} box */
export function centreOf(box) {
  return [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
}

/** @param {number} id */
function retire(id) {
  if (elementsById.delete(id)) retired.push(id);
}

/** Lets go of the elements that have left the page, and returns all the ids that Go may forget. */
export function sweep() {
  for (const [id, element] of elementsById) if (!own(element, "isConnected")) retire(id);
  const ids = retired;
  retired = [];
  return ids;
}

/**
 * @param {Element} element
 * @param {Identity} was
 * @param {string} role
 * @param {string} name
 */
export function isSame(element, was, role, name) {
  if (role !== was.role || !hasSameName(element, was, name)) return false;
  if (was.day) return dayOf(element, name) === was.day;
  if (was.heading) return hasHeading(was.heading);
  if (!was.row) return true;
  const { nodes } = was.row;
  const last = nodes[nodes.length - 1];
  return nodes.every((node) => own(node, "isConnected")) && last instanceof Element && isWithin(element, last) && isSameRow(was.row);
}

/**
 * @param {Element} element
 * @param {Identity} was
 * @param {string} name
 */
function hasSameName(element, was, name) {
  if (name === was.name) return true;
  // A custom list is often named by its choice.
  if (attribute(element, "aria-haspopup") === "listbox" || (was.role === "combobox" && !(element instanceof HTMLSelectElement))) return true;
  // A field's label gains and loses an error or an asterisk.
  if (VALUE_ROLES.has(was.role) && (`${name} `.startsWith(`${was.name} `) || `${was.name} `.startsWith(`${name} `))) return true;
  if (!/\p{L}/u.test(name) || name.replace(/[\d\s()]+/g, "") !== was.name.replace(/[\d\s()]+/g, "")) return false;
  const words = (/** @type {string} */ text) => squeeze(text.replace(/[#()]/g, ""));
  if (words(maskCounters(name)) === words(maskCounters(was.name))) return true;
  // A number in a node of its own is a badge.
  const now = steady(wordsOf([element], element), false).join(" ");
  return now.includes("#") && !element.hasAttribute("aria-label") && words(now) === words(steady(was.ownWords, false).join(" ") || was.name);
}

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
function steady(words, mayLeadWithKey = true) {
  return words.map((text, i, all) => {
    if (!/^\d+\.?$/.test(text)) return maskCounters(text);
    const isAmount = text.length <= 3 || /^(\p{Sc}|руб|шт)/u.test(all[i + 1] ?? "");
    const isKey = i === 0 ? mayLeadWithKey : /(№|#|\bNo\.?|\bID:?)$/i.test(all[i - 1]) || !isAmount;
    return isKey ? text : maskCounters(text);
  });
}

/** @param {Element} heading */
function steadyText(heading) {
  return steady(wordsOf([heading])).join(" ");
}

/**
 * Masks the numbers that count or time something, and keeps those that name something.
 * @param {string} text
 */
function maskCounters(text) {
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
