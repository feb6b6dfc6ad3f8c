// The numbers of a list's items. The browser draws them, and they are in no text.

import { attribute, holds, lineage, own, tagOf } from "../base/dom.js";
import { pass } from "./pass.js";
/** @import { Scope } from "./scope.js" */

/** CSS counters are followed through a box of no more elements than this. */
const LARGEST_COUNTED = 3000;

const BULLETS = /^(none|disc|circle|square|disclosure-|")/;

/** The parts of a computed `content`: a string, or a counter with its separator and its style. */
const CONTENT = /"([^"]*)"|counters?\(([\w-]+)(?:, "([^"]*)")?(?:, ([\w-]+))?\)/g;

/**
 * The number that is drawn before an item, or "".
 * @param {Scope} item
 */
export function numberOf({ element, display, style, parent }) {
  if (!parent) return "";
  const type = display === "list-item" ? style.listStyleType : "none";
  if (!BULLETS.test(type)) {
    if (!pass.ordinals.has(element)) countItems(parent.element);
    const ordinal = pass.ordinals.get(element);
    return ordinal === undefined ? "" : `${spell(ordinal, type)}.`;
  }
  if (parent.tag !== "ol") return "";
  if (!pass.counted.has(element)) {
    const name = /counters?\(([\w-]+)/.exec(getComputedStyle(element, "::before").content)?.[1];
    const resets = (/** @type {Element} */ box) => changesOf(getComputedStyle(box).counterReset, 0).has(name ?? "");
    const root = name && lineage(element).findLast(resets);
    if (root && !holds(root, LARGEST_COUNTED)) followCounters(root, [], 0);
    if (!pass.counted.has(element)) return name ? "[number]" : "";
  }
  return pass.counted.get(element) ?? "";
}

/** @param {Element} list */
function countItems(list) {
  const isItem = (/** @type {Element} */ child) => getComputedStyle(child).display === "list-item";
  const items = [...own(list, "children")].filter(isItem);
  const ordered = tagOf(list) === "ol";
  const step = ordered && attribute(list, "reversed") !== null ? -1 : 1;
  const given = (/** @type {string | null} */ text, /** @type {number} */ otherwise) =>
    Number.isNaN(parseInt(text ?? "")) ? otherwise : parseInt(text ?? "");
  let next = given(ordered ? attribute(list, "start") : null, step < 0 ? items.length : 1);
  for (const item of items) {
    const ordinal = given(attribute(item, "value"), next);
    pass.ordinals.set(item, ordinal);
    next = ordinal + step;
  }
}

/**
 * Works out what the ::before of each element in a box says.
 * @param {Element} element
 * @param {{name: string, value: number, depth: number}[]} counters those in force, the outermost first
 * @param {number} depth
 */
function followCounters(element, counters, depth) {
  const [style, before] = [getComputedStyle(element), getComputedStyle(element, "::before")];
  if (style.display === "none") return;
  const named = (/** @type {string} */ name) => counters.filter((counter) => counter.name === name);
  for (const { counterReset, counterIncrement, counterSet } of before.content === "none" ? [style] : [style, before]) {
    for (const [name, value] of changesOf(counterReset, 0)) {
      const last = named(name).pop();
      if (last?.depth === depth) last.value = value;
      else counters.push({ name, value, depth });
    }
    for (const [name, step] of changesOf(counterIncrement, 1))
      named(name)
        .slice(-1)
        .forEach((c) => (c.value += step));
    for (const [name, value] of changesOf(counterSet, 0))
      named(name)
        .slice(-1)
        .forEach((c) => (c.value = value));
  }
  if (before.content.includes("counter")) {
    const parts = [...before.content.matchAll(CONTENT)].map(([, text, name, separator, type]) => {
      const values = named(name).map(({ value }) => spell(value, type ?? ""));
      return text ?? ((separator === undefined ? values.pop() : values.join(separator)) || "?");
    });
    const number = parts.join("").trim();
    pass.counted.set(element, number.length <= 24 ? number : "[number]");
  }
  const inner = [...counters]; // a counter that a child starts ends with this element
  for (const child of own(element, "children")) followCounters(child, inner, depth + 1);
}

/**
 * @param {string} text a computed counter-reset or the like
 * @param {number} usual the number where it gives none
 */
function changesOf(text, usual) {
  const changes = text === "none" ? [] : [...text.matchAll(/([\w-]+)(?: (-?\d+))?/g)];
  return new Map(changes.map(([, name, number]) => [name, Number(number ?? usual)]));
}

const ROMAN = [" i ii iii iv v vi vii viii ix", " x xx xxx xl l lx lxx lxxx xc"].map((row) => row.split(" "));

/**
 * @param {number} ordinal
 * @param {string} type a list-style-type; one that is not known gives digits
 */
function spell(ordinal, type) {
  let text = String(ordinal);
  if (/-(alpha|latin)$/.test(type) && ordinal > 0 && ordinal <= 26) text = (ordinal + 9).toString(36);
  if (type.endsWith("-roman") && ordinal > 0 && ordinal < 100)
    text = ROMAN[1][Math.floor(ordinal / 10)] + ROMAN[0][ordinal % 10];
  return type.startsWith("upper") ? text.toUpperCase() : text;
}
