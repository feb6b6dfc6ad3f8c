// What stands around a list: the controls that may turn its pages, and the short lines that may tell its size.

import { OPAQUE, boxOf, closest, matches, own, parentOf, tagOf } from "../base/dom.js";
import { areaOf } from "../base/measure.js";
import { listening } from "../base/registry.js";
import { roleOf } from "../base/roles.js";
import { squeeze } from "../base/text.js";
import { visibleLines } from "../see/lines.js";
import { cursorOf, isShown, scopeOf } from "../see/scope.js";
import { boxesIn, textIn } from "./markup.js";
/** @import { Area } from "../base/geometry.js" */

/**
 * @typedef {object} Neighbour
 * @property {Element} element
 * @property {string} text
 * @property {number} level how far up the box is that holds both it and the list
 * @property {number} distance in pixels, above the list or below it
 * @property {boolean} below
 * @property {boolean} pressable
 */

/** How far from a list its pager and its total may stand, in pixels. */
const REACH = { down: 500, aside: 60 };
const MOST = { boxes: 4000, line: 300, name: 100, lines: 40 };

/** @param {Element} element */
function isPressable(element) {
  const scope = scopeOf(element);
  if (/^(link|button|menuitem|tab)$/.test(roleOf(element)) || matches(element, "a")) return true;
  if (!scope?.parent || boxesIn(element).length > 2) return false;
  return cursorOf(scope) === "pointer" && (cursorOf(scope.parent) !== "pointer" || listening.has(element));
}

/**
 * @param {Element[]} rows
 * @param {Element[]} header its rows, whose controls only sort
 * @param {Element | null} pane the box that scrolls them, unless the page does
 * @returns {{controls: Neighbour[], lines: string[], lead: string[]}} controls also has the bare numbers
 */
export function surroundingsOf(rows, header, pane) {
  const ends = [...rows.slice(0, 8), ...rows.slice(-8), parentOf(rows[0]) ?? rows[0]].map(areaOf);
  /** @type {Area} */
  const list = {
    top: ends[0].top,
    bottom: Math.max(...ends.slice(0, -1).map(({ bottom }) => bottom)),
    left: Math.min(...ends.map(({ left }) => left)),
    right: Math.max(...ends.map(({ right }) => right)),
  };
  const skipped = new Set([...rows, ...header]);
  /** @type {{controls: Neighbour[], texts: Neighbour[]}} */
  const { controls, texts } = { controls: [], texts: [] };
  let [left, level, area] = [MOST.boxes, 0, list];

  /** @type {(element: Element, inText: boolean) => void} */
  const visit = (element, inText) => {
    if (skipped.has(element) || OPAQUE.has(tagOf(element)) || left-- <= 0 || !scopeOf(element)) return;
    const box = areaOf(element);
    const distance = Math.max(area.top - box.bottom, box.top - area.bottom, 0);
    // A narrow table's pager may stand at the far side of their box.
    const isBeside = box.top < area.bottom - 4 && box.bottom > area.top + 4;
    const isAside = (box.left > area.right + REACH.aside && isBeside) || box.right < area.left - REACH.aside;
    if (box.height && (distance > REACH.down || isAside)) return;
    const holdsRows = holders.has(element);
    const text = holdsRows ? "" : squeeze(textIn(element).slice(0, 8 * MOST.line));
    const pressable = !holdsRows && text.length <= MOST.name && isPressable(element);
    const below = box.top >= Math.min(list.bottom, area.bottom) - box.height;
    const found = { element, text, level, distance, below, pressable };
    const isLine = !inText && !!text && text.length <= MOST.line;
    if (isLine && !closest(element, "a[href]")) texts.push(found);
    const isNumber = /^\d{1,6}$/.test(text) && !own(element, "firstElementChild");
    if ((pressable || isNumber) && isShown(scopeOf(element))) controls.push(found);
    else for (const inner of boxesIn(element)) visit(inner, inText || isLine);
  };

  /** @type {Set<Element>} */
  const holders = new Set();
  for (const row of rows) for (let at = parentOf(row); at && !holders.has(at); at = parentOf(at)) holders.add(at);
  for (let at = parentOf(rows[0]); at; at = parentOf(at), level++) {
    for (const box of boxesIn(at)) visit(box, false);
    skipped.add(at);
    if (at === pane) area = boxOf(pane);
  }
  const nearest = texts.sort((a, b) => a.distance - b.distance);
  const linesOf = (/** @type {Neighbour[]} */ some) =>
    some.flatMap(({ element }) => visibleLines([element], MOST.line));
  const withNumbers = nearest.filter(({ text }) => /\d/.test(text)).slice(0, MOST.lines);
  const above = nearest.filter(({ below }) => !below).slice(0, 3);
  return { controls, lines: linesOf(withNumbers).filter((line) => /\d/.test(line)), lead: linesOf(above.reverse()) };
}
