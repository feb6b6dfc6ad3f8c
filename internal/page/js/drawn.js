// What is drawn and not written.

import { attribute, listening, query } from "./dom.js";
import { TALLEST } from "./lines.js";
import { isShown } from "./scope.js";
import { RATING_WORDS } from "./vocabulary.js";
/** @import { Scope } from "./scope.js" */

/** @type {WeakSet<Element>} the drawings in which some shape listens for a click */
export const liveDrawings = new WeakSet();

/**
 * Whether a drawing is more than one picture.
 * @param {Scope} scope
 */
export function hasParts({ element, box }) {
  if (query(element, "text, a, foreignObject")) return true;
  const isIcon = box.width <= TALLEST.line && box.height <= TALLEST.line / 2;
  return !isIcon && (liveDrawings.has(element) || listening.has(element) || !!query(element, "[role]:not([role=presentation], [role=img]), [tabindex], [onclick], [style*=pointer]"));
}

/**
 * The value of a progress bar, a meter or a row of stars. It is only ever a number, since a person cannot see its markup.
 * @param {Scope} scope
 */
export function gaugeText(scope) {
  const { element, tag, role } = scope;
  if (tag !== "progress" && tag !== "meter" && role !== "progressbar" && role !== "meter" && role !== "img") return "";
  if (!isShown(scope)) return "";
  if (role === "img") return RATING_WORDS.exec(attribute(element, "aria-label") ?? "")?.[0] ?? "";
  const read = (/** @type {string} */ name) => parseFloat(attribute(element, `aria-value${name === "value" ? "now" : name}`) ?? attribute(element, name) ?? "");
  const [value, max] = [read("value"), read("max") || (role ? 100 : 1)];
  return Number.isNaN(value) ? "" : max === 100 || max === 1 ? `${Math.round((value / max) * 100)}%` : `${value}/${max}`;
}
