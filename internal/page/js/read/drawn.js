// What is drawn and not written.

import { attribute, boxOf, closest, own, query, queryAll } from "../base/dom.js";
import { pointsOfLine } from "../base/geometry.js";
import { FAINTEST, TALLEST } from "../base/limits.js";
import { listening, liveDrawings } from "../base/registry.js";
import { squeeze } from "../base/text.js";
import { MARK_CLASS, RATING_WORDS } from "../base/vocabulary.js";
import { backdropOf, colourOf } from "../see/colours.js";
import { isBlank } from "../see/legible.js";
import { visibleText } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { surfacesOf } from "../see/surfaces.js";
/** @import { Scope } from "../see/scope.js" */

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

/** A mark's words are not on the screen, so they are kept few and short. */
const MARKS = { most: 16, characters: 32 };

/**
 * What an element with no text says all the same: a number or a sign that CSS writes, or the tooltip of a dot or an icon.
 * @param {Scope} scope
 * @param {Set<string>} known the tooltips of this page so far
 */
export function markText(scope, known) {
  const { element, tag, box, parent } = scope;
  if (box.height > TALLEST.line || !box.height || (tag !== "svg" && own(element, "firstElementChild")) || !element.hasAttributes()) return "";
  const { content, visibility } = getComputedStyle(element, "::before");
  // A glyph may float out of a box that has no width.
  const { opacity } = scope;
  if (!isShown(scope) && !(content.length > 2 && content[0] === '"' && visibility === "visible" && opacity === parent?.opacity && isShown(parent))) return "";
  const written = /^"([\d+−–✓✔✗✘★☆-]{1,7})"$/.exec(content)?.[1];
  if (written) return written;
  const small = box.width <= (tag === "img" ? 20 : TALLEST.line / 2) && box.height >= FAINTEST.pixels && parent?.tag !== "label";
  const tip = small && attribute(element, "aria-hidden") !== "true" && squeeze(attribute(element, "title") || attribute(element, "aria-label") || attribute(element, "alt") ||
    (MARK_CLASS.exec(attribute(element, "class") ?? "")?.[0] ?? ""));
  if (!tip || tip.length > MARKS.characters || (!known.has(tip) && known.size >= MARKS.most) || isBlank(scope, (parent && backdropOf(parent)) ?? [0, 0, 0, 0])) return "";
  known.add(tip);
  return `[${tip}]`;
}

/** Hues in degrees, each with the word for all up to it. */
const HUES = /** @type {const} */ ([[15, "red"], [42, "orange"], [70, "yellow"], [170, "green"], [200, "cyan"], [255, "blue"], [295, "purple"], [340, "pink"], [360, "red"]]);

/**
 * The plain word for the colour that a small control is filled with: see colours in snapshot/words.go.
 * @param {Element} element
 */
export function colourWordOf(element) {
  const fillOf = (/** @type {Element} */ part) => {
    const style = getComputedStyle(part);
    return style.backgroundImage !== "none" ? null : colourOf(part instanceof SVGGeometryElement ? style.fill : style.backgroundColor);
  };
  const [face = element] = surfacesOf(element).filter((surface) => isShown(scopeOf(surface)));
  const fill = [face, ...queryAll(face, "*").slice(0, 2)].reverse().filter((part) => boxOf(part).width > boxOf(face).width / 2).map(fillOf).find((colour) => colour && colour[3] > 0.5);
  if (!fill || (boxOf(face).width > 2 * TALLEST.line && !(face instanceof SVGElement))) return undefined;
  const [red, green, blue] = fill;
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most - least < 24) return most < 60 ? "black" : least > 230 ? "white" : "grey";
  const hue = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  if (hue < 50 && most < 175 && hue > 12) return "brown";
  if (least > 150 && (hue < 15 || hue > 340)) return "pink";
  return least > 160 && hue < 65 && most - least < 70 ? "beige" : HUES.find(([upTo]) => hue <= upTo)?.[1];
}

/**
 * What a connecting line joins, by the words nearest to its ends.
 * @param {Element} element
 */
export function endsOfLine(element) {
  const points = element instanceof SVGElement ? pointsOfLine(element) : null;
  const labels = points ? queryAll(closest(element, "svg") ?? element, "text").slice(0, 300).filter((label) => visibleText(label, 1)) : [];
  if (!points || labels.length < 2) return undefined;
  const nearest = (/** @type {DOMPoint} */ { x, y }) => {
    const distance = (/** @type {DOMRect} */ box) => Math.hypot(Math.max(box.left - x, x - box.right, 0), Math.max(box.top - y, y - box.bottom, 0));
    return visibleText(labels.reduce((a, b) => (distance(boxOf(b)) < distance(boxOf(a)) ? b : a)), 40);
  };
  return [`${nearest(points[0])} → ${nearest(points[2])}`];
}
