// What a label stands for. Pages reuse elements for other rows, and draw new elements for the same ones. So:
//
//   1. An element is the same while its role, its name and its place are. Its place is its date, its row or its heading.
//   2. Counters and clocks are no part of those, unless nothing else tells it from its neighbour. A sum in its name is.
//   3. What the pointer or the keys of the agent did to it does not count.
//   4. If it has been replaced, the one element that is the same in all that, and in the same words, inherits its label.

import { attribute, boxOf, childrenOf, isWithin, lineage, matches, own, parentOf, tagOf } from "../base/dom.js";
import { centreOf } from "../base/geometry.js";
import { LONGEST_NAME } from "../base/limits.js";
import { elementsById, nextSerial } from "../base/registry.js";
import { HEADINGS, TOGGLE_ROLES, VALUE_ROLES, roleOf } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { squeeze } from "../base/text.js";
import { pass } from "../see/pass.js";
import { surfacesOf } from "../see/surfaces.js";
import { maskCounters, steady, sumsKey } from "./counters.js";
import { dayOf } from "./days.js";
import { accessibleName, nameOf } from "./names.js";
import { steadyText, wordsOf, wordsOfRow } from "./steady.js";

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
 * @property {boolean} [spent] the agent has clicked it, so what is drawn in its place may be the next thing to click
 */

/** @typedef {{nodes: Node[], words: string[], neighbours: string[][], hovered: boolean}} Row a row as it was first seen, and the words of those beside it */

/** @type {WeakMap<Element, Identity>} */
export const identities = new WeakMap();

/** @type {number[]} the ids that were retired since Go was last told */
let retired = [];

/** More elements than this that go at once are a new page, not the old one drawn again. */
const MAX_HEIRS = 400;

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
  if (identity && (elementsById.get(identity.id) !== element || !isSame(element, identity, role, name))) {
    if (elementsById.get(identity.id) === element) retire(identity.id);
    identity = undefined;
  }
  if (!identity) {
    const under = role === "button" && !row && heading ? steadyText(heading) : "";
    const ownWords = /\d/.test(name) ? wordsOf([element], element) : [];
    identity = { id: nextSerial(), role, name, ownWords, row: null, heading: under, day: dayOf(element, name), place: [], address: "" };
    identities.set(element, identity);
    elementsById.set(identity.id, element);
  }
  if (row && !identity.row) Object.assign(identity, { row: rowAsItIs(row), heading: "" });
  Object.assign(identity, { place: centreOf(pass.scopes.get(element)?.box ?? boxOf(element)), address: location.href, spent: false });
  return identity.id;
}

/**
 * Gives an id to a part of a widget, which is worked but not listed.
 * @param {Element} element
 */
export function enrol(element) {
  const role = roleOf(element) || "button";
  return identify(element, role, nameOf(element, role), null, null);
}

/** @param {number} id */
function retire(id) {
  if (elementsById.delete(id)) retired.push(id);
}

/** Passes on the labels of the elements that have left the page, or lets go of them. */
export function sweep() {
  const gone = [...elementsById].filter(([, element]) => !own(element, "isConnected"));
  for (const [id] of gone) if (gone.length > MAX_HEIRS || !elementOf(id)) retire(id);
}

/** The ids that Go may forget. */
export function takeRetired() {
  const ids = retired;
  retired = [];
  return ids;
}

/**
 * The element of an id, or its heir.
 * @param {number} id
 */
export function elementOf(id) {
  const element = elementsById.get(id);
  const was = element && identities.get(element);
  if (!element || !was || own(element, "isConnected")) return element;
  const heir = was.spent || was.address !== location.href ? undefined : heirOf(element, was);
  if (heir) {
    const row = was.row && { ...was.row, nodes: was.row.nodes.map((node) => counterpart(node, element, heir)) };
    const identity = { ...was, row };
    if (!isStill(heir, identity)) return undefined;
    identities.set(heir, identity);
    elementsById.set(id, heir);
  }
  return heir;
}

/**
 * The one new element that stands as the old did, in a box with the words of the box that was taken out.
 * @param {Element} element
 * @param {Identity} was
 */
function heirOf(element, was) {
  const line = lineage(element);
  const top = line[line.length - 1];
  const gist = (/** @type {Element} */ box) => `${steady(wordsOf([box], box, 40))}`;
  const heirs = twinsOf(element).filter((twin) => {
    const theirs = lineage(twin);
    const alike = line.every((box, i) => theirs[i] && tagOf(theirs[i]) === tagOf(box));
    const rowWords = () => was.row && String(steady(wordsOfRow(was.row.nodes.map((node) => counterpart(node, element, twin)))));
    return alike && (was.row ? rowWords() === String(steady(was.row.words)) : gist(theirs[line.length - 1]) === gist(top)) &&
      nameOf(twin, was.role) === was.name;
  });
  return heirs.length === 1 && !identities.has(heirs[0]) ? heirs[0] : undefined;
}

/** @param {Element} element */
function twinsOf(element) {
  const key = (/** @type {Element} */ twin) => own(twin, "textContent")?.slice(0, LONGEST_NAME).replace(/\d/g, "") ?? "";
  const tag = tagOf(element);
  if (!pass.twins.has(tag)) pass.twins.set(tag, Map.groupBy(everywhere(CSS.escape(tag)), key));
  const twins = pass.twins.get(tag)?.get(key(element)) ?? [];
  return twins.length > MAX_HEIRS ? [] : twins;
}

/**
 * The node that is to an heir what this one was to the old element. One that is still on the page is its own.
 * @param {Node} node
 * @param {Element} element
 * @param {Element} heir
 */
function counterpart(node, element, heir) {
  return own(node, "isConnected") ? node : (lineage(heir)[lineage(element).indexOf(/** @type {Element} */ (node))] ?? node);
}

/**
 * Whether an element still stands for what it did.
 * @param {Element} element
 * @param {Identity} was
 */
export function isStill(element, was) {
  const role = roleOf(element) || "button";
  const hidden = !surfacesOf(element).length; // then it has no name to compare
  return isSame(element, was, role, hidden ? was.name : nameOf(element, role));
}

/**
 * Whether an element has changed as no input to it would change it: it names another sum, or its row has traded
 * words with another.
 * @param {Element} element
 */
export function isSwapped(element) {
  const was = identities.get(element);
  const priced = was?.role === "button" && !attribute(element, "aria-haspopup") && sumsKey(was.name);
  if (priced && priced !== sumsKey(nameOf(element, was.role) || was.name)) return true;
  if (!was?.row || was.row.nodes.length > 1) return false;
  const { nodes, words, neighbours } = was.row;
  const lettered = (/** @type {string[]} */ texts) => steady(texts).filter((word) => /\p{L}{2}|^№/u.test(word));
  const [before, now] = [lettered(words), lettered(wordsOfRow(nodes))];
  const telling = before.filter((word) => !neighbours.some((other) => lettered(other).includes(word)));
  if (!telling.length || telling.some((word) => now.includes(word))) return false;
  const siblings = childrenOf(parentOf(nodes[0]) ?? element).slice(0, MAX_HEIRS);
  return neighbours.some((other) => String(lettered(other)) === String(now)) || siblings.some((row) => String(lettered(wordsOfRow([row]))) === String(before));
}

/**
 * @param {Element} element
 * @param {Identity} was
 * @param {string} role
 * @param {string} name
 */
function isSame(element, was, role, name) {
  if (role !== was.role || !hasSameName(element, was, name)) return false;
  if (was.day) return dayOf(element, name) === was.day;
  if (was.heading) return (pass.headings ??= new Set(everywhere(HEADINGS).map(steadyText))).has(was.heading);
  if (!was.row) return true;
  const { nodes } = was.row;
  const holdsIt = nodes.some((node) => node instanceof Element && isWithin(element, node));
  return holdsIt && nodes.every((node) => own(node, "isConnected")) && isSameRow(was.row, !!was.typed);
}

/**
 * @param {Element} element
 * @param {Identity} was
 * @param {string} name
 */
function hasSameName(element, was, name) {
  if (name === was.name) return true;
  if (VALUE_ROLES.has(was.role) || TOGGLE_ROLES.has(was.role) || attribute(element, "aria-haspopup") === "listbox") {
    // A field's name is a caption, or its own prompt. A custom list is often named by its choice.
    const namedByContent = !TOGGLE_ROLES.has(was.role) && !(element instanceof HTMLSelectElement) && (was.typed || !/textbox|searchbox|spin|slider/.test(was.role));
    const gainedAnError = VALUE_ROLES.has(was.role) && (`${name} `.startsWith(`${was.name} `) || `${was.name} `.startsWith(`${name} `));
    const besideANumber = !/\p{L}/u.test(name + was.name) && !accessibleName(element, was.role);
    const namedByRow = TOGGLE_ROLES.has(was.role) && !!was.row && !accessibleName(element, was.role) && sumsKey(name) === sumsKey(was.name);
    if (namedByContent || gainedAnError || besideANumber || namedByRow) return true;
  }
  const withoutNumbers = (/** @type {string} */ text) => text.replace(/[\d\s()]+/g, "");
  if (!/\p{L}/u.test(name) || withoutNumbers(name) !== withoutNumbers(was.name) || sumsKey(name) !== sumsKey(was.name)) return false;
  const words = (/** @type {string} */ text) => squeeze(text.replace(/[#()]/g, ""));
  if (words(maskCounters(name)) === words(maskCounters(was.name))) return true;
  // A number in a node of its own is a badge.
  const now = steady(wordsOf([element], element), false).join(" ");
  return now.includes("#") && !element.hasAttribute("aria-label") && words(now) === words(steady(was.ownWords, false).join(" ") || was.name);
}

/** @param {Node[]} nodes */
const isHovered = (nodes) => nodes.some((node) => node instanceof Element && matches(node, ":hover"));

/**
 * @param {Node[]} nodes
 * @returns {Row}
 */
function rowAsItIs(nodes) {
  const beside = nodes.length > 1 ? [] : [own(nodes[0], "previousElementSibling"), own(nodes[0], "nextElementSibling")];
  const neighbours = beside.filter((other) => other !== null).map((other) => wordsOfRow([other]));
  return { nodes, words: wordsOfRow(nodes), neighbours, hovered: isHovered(nodes) };
}

/**
 * Whether a row still has the words that it had.
 * @param {Row} row
 * @param {boolean} typed the agent has typed in it
 */
function isSameRow({ nodes, words, neighbours, hovered }, typed) {
  if (String(wordsOfRow(nodes)) === String(words)) return true;
  const masked = steady(words);
  const flat = nodes.length > 1; // a flat list has no rows to compare
  const exact = flat ? !masked.some((word) => /\p{L}{3}/u.test(word)) : neighbours.some((other) => String(steady(other)) === String(masked));
  const now = wordsOf(nodes, null, 200);
  const present = new Set(exact ? now : steady(now));
  const needed = exact ? words : masked;
  if (needed.every((word) => present.has(word))) return true;
  // Under the pointer a row swaps its last words, such as a date, for buttons; a field's hint gives way to an error.
  const telling = needed.filter((word) => !neighbours.some((other) => (exact ? other : steady(other)).includes(word)));
  const kept = telling.length > 1 ? telling.slice(0, -1) : telling;
  const nothingNew = () => now.length <= words.length && [...present].every((word) => needed.includes(word));
  return (typed || (hovered !== isHovered(nodes) && (hovered || nothingNew()))) && kept.length > 0 && kept.every((word) => present.has(word));
}
