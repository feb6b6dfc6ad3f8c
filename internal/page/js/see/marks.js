// What the look of a text adds to its letters: a line through it, or digits that are raised.

import { lineage, own, parentOf } from "../base/dom.js";
import { textBox } from "../base/measure.js";
import { startsWithCurrency, sumsIn } from "../base/text.js";
/** @import { Scope } from "./scope.js" */

/**
 * Whether a line runs through an element's text. It passes down to all that is in the flow of the box that draws it.
 * @param {Scope} scope
 * @returns {boolean}
 */
export function isStruckOut(scope) {
  const { style, parent, display, position } = scope;
  scope.struck ??=
    style.textDecorationLine.includes("line-through") ||
    (!!parent &&
      isStruckOut(parent) &&
      !display.startsWith("inline-") &&
      position !== "absolute" &&
      position !== "fixed" &&
      style.float === "none");
  return scope.struck;
}

/**
 * The sign between two runs of digits that only their type sets apart: a comma before kopecks, and ^ before any other
 * raised number.
 * @param {Text | null} before
 * @param {Text} after
 * @returns {string} "" if they are not such runs
 */
export function signBetween(before, after) {
  if (!before || !/^\s*[-−]?\d/.test(after.data) || !/\d\s*$/.test(before.data.slice(-40))) return "";
  const [first, second] = [parentOf(before), parentOf(after)];
  if (!first || !second || first === second) return "";
  const [large, small] = [first, second].map((element) => parseFloat(getComputedStyle(element).fontSize));
  if (small > 0.9 * large) return "";
  const [left, right] = [textBox(before, before.data.trimEnd().length - 1), textBox(after)];
  const raised = left.bottom - right.bottom > 0.2 * left.height;
  const distance = right.left - left.right;
  const level = right.bottom > left.top && right.top < left.bottom;
  if (!level || distance < -2 || distance > (raised ? 0.5 : 0.2) * large) return "";
  if (areKopecks(after, second)) return ",";
  return raised ? "^" : " ";
}

/**
 * What stands between two texts that follow one another: a sign, nothing if they are parts of one number, or a space.
 * @param {Text} before
 * @param {Text} after
 */
export function jointOf(before, after) {
  const sign = signBetween(before, after);
  if (sign || !/\d[.,]?$/.test(before.data) || !/^[.,]?\d/.test(after.data)) return sign || " ";
  const [left, right] = [textBox(before, before.length - 1), textBox(after, 0)];
  return Math.abs(right.left - left.right) < 2 && right.top < left.bottom ? "" : " ";
}

/**
 * @param {Text} digits
 * @param {Element} element the one that they are in
 */
function areKopecks({ data }, element) {
  const [, kopecks, rest] = /^(\d\d)(\D*)$/.exec(data.trim()) ?? [];
  if (!kopecks || rest) return !!kopecks && startsWithCurrency(rest);
  const endsSum = (/** @type {Element} */ box) =>
    sumsIn((own(box, "textContent") ?? "").slice(0, 400).replace(/\s+/g, " ")).some((sum) =>
      sum.replace(/\D/g, "").endsWith(kopecks),
    );
  return lineage(element).slice(1, 4).some(endsSum);
}
