// The ids by which Go knows elements. Pages reuse elements for other rows, and draw new elements for the same ones.
// So an element keeps its id only while it stands for the same thing (sameness.js), and when it is taken off the page,
// the one new element that stands for that thing in the same words takes the id over.

import { boxOf, lineage, own, tagOf } from "../base/dom.js";
import { centreOf } from "../base/geometry.js";
import { LONGEST_NAME } from "../base/limits.js";
import { elementsById, nextSerial } from "../base/registry.js";
import { roleOf } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { pass } from "../see/pass.js";
import { steady } from "./counters.js";
import { dayOf } from "./days.js";
import { nameOf } from "./names.js";
import { areSameWords, hasBeenSwapped, isSame, isStill, rowAsItIs } from "./sameness.js";
import { steadyText, wordsOf, wordsOfRow } from "./steady.js";
/** @import { Identity } from "./sameness.js" */

/** @type {WeakMap<Element, Identity>} */
export const identities = new WeakMap();

/** @type {number[]} the ids that were retired since Go was last told */
let retired = [];

/** More elements than this that go at once are a new page, not the old one drawn again. */
const MAX_REDRAWN = 400;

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
    identity = {
      id: nextSerial(),
      role,
      name,
      ownWords,
      row: null,
      heading: under,
      day: dayOf(element, name),
      place: [],
      address: "",
    };
    identities.set(element, identity);
    elementsById.set(identity.id, element);
  }
  if (row && !identity.row) Object.assign(identity, { row: rowAsItIs(row), heading: "" });
  Object.assign(identity, {
    place: centreOf(pass.scopes.get(element)?.box ?? boxOf(element)),
    address: location.href,
    clicked: false,
  });
  return identity.id;
}

/**
 * Gives an id to a part of a widget, which is worked but not listed.
 * @param {Element} element
 */
export function idOf(element) {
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
  for (const [id] of gone) if (gone.length > MAX_REDRAWN || !elementOf(id)) retire(id);
}

/** The ids that Go may forget. */
export function takeRetired() {
  const ids = retired;
  retired = [];
  return ids;
}

/**
 * The element of an id, or the one that has replaced it.
 * @param {number} id
 */
export function elementOf(id) {
  const element = elementsById.get(id);
  const was = element && identities.get(element);
  if (!element || !was || own(element, "isConnected")) return element;
  if (was.clicked || was.address !== location.href) return undefined;
  const replacement = replacementOf(element, was);
  if (!replacement) return undefined;
  const row = was.row && { ...was.row, nodes: was.row.nodes.map((node) => counterpart(node, element, replacement)) };
  const identity = { ...was, row };
  if (!isStill(replacement, identity)) return undefined;
  identities.set(replacement, identity);
  elementsById.set(id, replacement);
  return replacement;
}

/**
 * Whether an element that has an id has changed as no input to it would change it.
 * @param {Element} element
 */
export function isSwapped(element) {
  const was = identities.get(element);
  return !!was && hasBeenSwapped(element, was);
}

/**
 * The one new element that stands as the old did, in a box with the words of the box that was taken out.
 * @param {Element} element
 * @param {Identity} was
 */
function replacementOf(element, was) {
  const line = lineage(element);
  const top = line.length - 1;
  const opening = (/** @type {Element} */ box) => steady(wordsOf([box], box, 40));
  let replacements = twinsOf(element).filter((twin) => {
    const theirs = lineage(twin);
    if (!line.every((box, i) => theirs[i] && tagOf(theirs[i]) === tagOf(box))) return false;
    const row = was.row?.nodes.map((node) => counterpart(node, element, twin));
    const before = was.row ? steady(was.row.words) : opening(line[top]);
    const now = row ? steady(wordsOfRow(row)) : opening(theirs[top]);
    return areSameWords(before, now) && nameOf(twin, was.role) === was.name;
  });
  // Several sections may have the same rows, and then the words that each opens with tell them apart.
  if (replacements.length > 1)
    replacements = replacements.filter((twin) => areSameWords(opening(line[top]), opening(lineage(twin)[top])));
  return replacements.length === 1 && !identities.has(replacements[0]) ? replacements[0] : undefined;
}

/** @param {Element} element */
function twinsOf(element) {
  const key = (/** @type {Element} */ twin) =>
    own(twin, "textContent")?.slice(0, LONGEST_NAME).replace(/\d/g, "") ?? "";
  const tag = tagOf(element);
  if (!pass.twins.has(tag)) pass.twins.set(tag, Map.groupBy(everywhere(CSS.escape(tag)), key));
  const twins = pass.twins.get(tag)?.get(key(element)) ?? [];
  return twins.length > MAX_REDRAWN ? [] : twins;
}

/**
 * The node that is to a replacement what this one was to the old element. One that is still on the page is its own.
 * @param {Node} node
 * @param {Element} element
 * @param {Element} replacement
 */
function counterpart(node, element, replacement) {
  return own(node, "isConnected")
    ? node
    : (lineage(replacement)[lineage(element).indexOf(/** @type {Element} */ (node))] ?? node);
}
