// A rating that is drawn as five stars, of which only the colour or the filling tells how many count.

import { attribute, childrenOf, own, query, queryAll } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { colourWord } from "../base/palette.js";
import { listening } from "../base/registry.js";
import { CONTROLS } from "../base/roles.js";
import { colourOf } from "../see/colours.js";
import { cursorOf, isShown, scopeOf } from "../see/scope.js";
import { gaugeText } from "./drawn.js";
import { drawingOf, inkOf } from "./pictures.js";
/** @import { Scope } from "../see/scope.js" */

const STARS = 5;
const STAR_CLASS = /(?<![a-z])(stars?|rating)(?![a-z])/i;
const HOLLOW_CLASS = /empty|outline|border|regular|inactive|\b(far|off|o)\b/i;

/** @typedef {{look: string, hollow: boolean, half: boolean}} Star */

/**
 * @param {Scope} scope
 * @returns {string} "" unless the box holds just the stars of a rating
 */
export function ratingOf(scope) {
  const { element, box } = scope;
  if (box.height > TALLEST.line) return "";
  const children = own(element, "childElementCount");
  const isCalledSo = children > 0 && STAR_CLASS.test(attribute(element, "class") ?? "");
  if (children !== STARS && !isCalledSo) return "";
  const text = own(element, "textContent") ?? "";
  if (/[^\s★☆]/.test(text) || !isShown(scope) || gaugeText(scope) || takesClicks(scope)) return "";

  const filling = isCalledSo && /** @type {HTMLElement | null} */ (query(element, ":scope > [style*=width]"));
  if (filling && children <= 2 && filling.style.width.endsWith("%"))
    return `[★ ${Math.round((parseFloat(filling.style.width) * STARS) / 10) / 10}/${STARS}]`;
  const stars = text.trim() ? writtenStars(element) : drawnStars(element, isCalledSo);
  return stars.length === STARS ? `[★ ${countOf(stars)}/${STARS}]` : "";
}

/** @param {Scope} scope stars that set a rating are controls, and are listed one by one */
function takesClicks(scope) {
  const isLive = (/** @type {Element} */ star) => {
    const drawn = scopeOf(star);
    return listening.has(star) || (!!drawn && cursorOf(drawn) !== cursorOf(scope));
  };
  return (
    !!query(scope.element, CONTROLS) ||
    queryAll(scope.element, "*")
      .slice(0, 4 * STARS)
      .some(isLive)
  );
}

/** @param {Star[]} stars those that count come first, and look alike */
function countOf(stars) {
  const [first] = stars;
  const others = stars.findIndex(({ look }) => look !== first.look);
  if (first.half) return 0.5;
  if (others < 0) return first.hollow ? 0 : STARS;
  return others + (stars[others].half ? 0.5 : 0);
}

/**
 * @param {Element} element
 * @returns {Star[]}
 */
function writtenStars(element) {
  const { color } = getComputedStyle(element);
  return childrenOf(element).flatMap((child) => {
    if (child instanceof Element) return isShown(scopeOf(child)) ? writtenStars(child) : [];
    const signs = child instanceof Text ? (child.data.match(/[★☆]/g) ?? []) : [];
    return signs.map((sign) => ({ look: sign + color, hollow: sign === "☆" || isGrey(color), half: false }));
  });
}

/**
 * @param {Element} element
 * @param {boolean} isCalledSo
 * @returns {Star[]}
 */
function drawnStars(element, isCalledSo) {
  return [...own(element, "children")].flatMap((child) => {
    const icon = scopeOf(query(child, "svg, i, img") ?? child);
    const markup = [child, ...queryAll(child, "*").slice(0, 3)]
      .flatMap((part) => ["class", "href", "src", "data-icon"].map((name) => attribute(part, name) ?? ""))
      .join(" ");
    if (!isShown(icon) || !(isCalledSo || STAR_CLASS.test(markup))) return [];
    const { fill } = getComputedStyle(query(icon.element, "path, polygon, use") ?? icon.element);
    const hollow = inkOf(icon) === "grey" || fill === "none" || HOLLOW_CLASS.test(markup);
    const numberless = drawingOf(icon).replace(/star[-_]?\d/g, "");
    return { look: `${inkOf(icon)} ${fill} ${numberless}`, hollow, half: /half/i.test(markup) };
  });
}

/** @param {string} colour */
function isGrey(colour) {
  const ink = colourOf(colour);
  return !!ink && colourWord(ink) === "grey";
}
