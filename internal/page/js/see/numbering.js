// The numbers before a list's items, headings and clauses. The browser draws them, and they are in no text.

import { attribute, holds, lineage, own, parentOf, tagOf } from "../base/dom.js";
import { FAINTEST } from "../base/limits.js";
import { pass } from "./pass.js";
/** @import { Scope } from "./scope.js" */

/** CSS counters are followed through a box of no more elements than this. */
const LARGEST_COUNTED = 3000;

const BULLETS = /^(none|disc|circle|square|disclosure-|")/;

/** The parts of a computed `content`: a string, or a counter with its separator and its style. */
const CONTENT = /"([^"]*)"|counters?\(([\w-]+)(?:, "([^"]*)")?(?:, ([\w-]+))?\)/g;

/** @typedef {{name: string, value: number, depth: number}} Counter */

/**
 * The number that is drawn before a block, or "".
 * @param {Scope} block
 */
export function numberOf(block) {
  const { element, display, style, parent } = block;
  if (!parent) return "";
  const type = display === "list-item" ? style.listStyleType : "none";
  if (!BULLETS.test(type)) {
    const ordinal = ordinalOf(element);
    return countedIn(element, "::marker") || (ordinal === undefined ? "" : `${spell(ordinal, type)}.`);
  }
  return parent.tag === "ol" || isCounting(block) ? countedIn(element, "::before") : "";
}

/**
 * Whether a counter is started or advanced on a box or around it. To ask every box for its ::before would be slow.
 * @param {Scope} scope
 * @returns {boolean}
 */
function isCounting(scope) {
  const { style, parent } = scope;
  scope.counting ??=
    (!!parent && isCounting(parent)) ||
    style.counterReset !== "none" ||
    (scope.display === "list-item" && style.counterIncrement !== "none");
  return scope.counting;
}

/**
 * What a pseudo-element says, if that has a counter in it.
 * @param {Element} element
 * @param {"::before" | "::marker"} pseudo
 */
function countedIn(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const parts = [...style.content.matchAll(CONTENT)];
  const names = parts.flatMap(([, , name]) => name ?? []);
  if (!names.length || !shows(style)) return "";
  const declared = names.filter((name) => name !== "list-item");
  if (declared.length && !pass.counters.has(element)) {
    const root = boxThatStarts(declared, element);
    if (!holds(root, LARGEST_COUNTED)) followCounters(root, [], 0);
    if (!pass.counters.has(element)) return "[number]";
  }
  const valuesOf = (/** @type {string} */ name) =>
    name === "list-item"
      ? lineage(element)
          .flatMap((item) => ordinalOf(item) ?? [])
          .reverse()
      : (pass.counters.get(element) ?? []).filter((counter) => counter.name === name).map(({ value }) => value);
  const words = parts.map(([, text, name, separator, type]) => {
    if (text !== undefined) return text;
    const values = valuesOf(name).map((value) => spell(value, type ?? ""));
    return (separator === undefined ? values.pop() : values.join(separator)) || "?";
  });
  const number = words.join("").trim();
  return number.length <= 24 ? number : "[number]";
}

/** @param {CSSStyleDeclaration} style */
function shows({ display, visibility, opacity, fontSize }) {
  const isFaint = Number(opacity) < FAINTEST.opacity || parseFloat(fontSize) <= FAINTEST.font;
  return display !== "none" && visibility === "visible" && !isFaint;
}

/**
 * The outermost box that starts the counters. One that no box around starts may come from anywhere before.
 * @param {string[]} names
 * @param {Element} element
 */
function boxThatStarts(names, element) {
  const boxes = lineage(element);
  const started = boxes.map((box) => changesOf(getComputedStyle(box).counterReset, 0));
  const depths = names.map((name) => started.findLastIndex((counters) => counters.has(name)));
  return depths.includes(-1) ? document.documentElement : boxes[Math.max(...depths)];
}

/** @param {Element} element its number, if it is an item of a list */
function ordinalOf(element) {
  const list = parentOf(element);
  if (list && !pass.ordinals.has(element) && getComputedStyle(element).display === "list-item") countItems(list);
  return pass.ordinals.get(element);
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
 * Works out the counters that are in force at the start of each element in a box.
 * @param {Element} element
 * @param {Counter[]} counters those in force, the outermost first
 * @param {number} depth
 */
function followCounters(element, counters, depth) {
  const [style, before] = [getComputedStyle(element), getComputedStyle(element, "::before")];
  if (style.display === "none") return;
  const named = (/** @type {string} */ name) => counters.filter((counter) => counter.name === name);
  const innermost = (/** @type {string} */ name) => {
    if (!named(name).length) counters.push({ name, value: 0, depth });
    return /** @type {Counter} */ (named(name).pop());
  };
  const hasBefore = before.content !== "none" && before.display !== "none";
  for (const { counterReset, counterIncrement, counterSet } of hasBefore ? [style, before] : [style]) {
    for (const [name, value] of changesOf(counterReset, 0)) {
      const last = named(name).pop();
      if (last?.depth === depth) last.value = value;
      else counters.push({ name, value, depth });
    }
    for (const [name, step] of changesOf(counterIncrement, 1)) innermost(name).value += step;
    for (const [name, value] of changesOf(counterSet, 0)) innermost(name).value = value;
  }
  pass.counters.set(
    element,
    counters.map((counter) => ({ ...counter })),
  );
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
