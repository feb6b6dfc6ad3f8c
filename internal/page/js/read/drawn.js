// What is drawn and not written.

import { attribute, boxOf, closest, own, query, queryAll } from "../base/dom.js";
import { FAINTEST, TALLEST } from "../base/limits.js";
import { pointsOfLine } from "../base/measure.js";
import { colourWord } from "../base/palette.js";
import { listening, liveDrawings } from "../base/registry.js";
import { squeeze } from "../base/text.js";
import { BADGE_CLASS, RATING_WORDS } from "../base/vocabulary.js";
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
  return (
    !isIcon &&
    (liveDrawings.has(element) ||
      !!query(element, "[aria-label], :scope * > title") ||
      listening.has(element) ||
      !!query(element, "[role]:not([role=presentation], [role=img]), [tabindex], [onclick], [style*=pointer]"))
  );
}

/**
 * The value of a progress bar, a meter or a row of stars. It is only ever a number, since a person cannot see its
 * markup.
 * @param {Scope} scope
 */
export function gaugeText(scope) {
  const { element, tag, role } = scope;
  if (tag !== "progress" && tag !== "meter" && role !== "progressbar" && role !== "meter" && role !== "img") return "";
  if (!isShown(scope)) return "";
  if (role === "img") return RATING_WORDS.exec(attribute(element, "aria-label") ?? "")?.[0] ?? "";
  const read = (/** @type {string} */ name) =>
    parseFloat(attribute(element, `aria-value${name === "value" ? "now" : name}`) ?? attribute(element, name) ?? "");
  const [value, max] = [read("value"), read("max") || (role ? 100 : 1)];
  return Number.isNaN(value)
    ? ""
    : max === 100 || max === 1
      ? `${Math.round((value / max) * 100)}%`
      : `${value}/${max}`;
}

/** A badge's words are not on the screen, so they are kept few and short. */
const BADGES = { most: 16, characters: 32 };

/**
 * What an element with no text says all the same: a number or a sign that CSS writes, or the tooltip of a dot or an
 * icon.
 * @param {Scope} scope
 * @param {Set<string>} known the tooltips of this page so far
 */
export function badgeText(scope, known) {
  const { element, tag, box, parent } = scope;
  if (box.height > TALLEST.line || !box.height) return "";
  if ((tag !== "svg" && own(element, "firstElementChild")) || !element.hasAttributes()) return "";
  const { content, visibility } = getComputedStyle(element, "::before");
  // A glyph may float out of a box that has no width.
  const hasGlyph = content.length > 2 && content[0] === '"' && visibility === "visible";
  const glyphShows = hasGlyph && scope.opacity === parent?.opacity && isShown(parent);
  if (!glyphShows && !isShown(scope)) return "";
  const written = /^"([\d+−–✓✔✗✘★☆-]{1,7})"$/.exec(content)?.[1];
  if (written) return written;

  const tip = tooltipOf(scope);
  if (!tip || tip.length > BADGES.characters || (!known.has(tip) && known.size >= BADGES.most)) return "";
  if (isBlank(scope, (parent && backdropOf(parent)) ?? [0, 0, 0, 0])) return "";
  known.add(tip);
  return `[${tip}]`;
}

/** @param {Scope} icon */
function tooltipOf({ element, tag, box, parent }) {
  const isSmall = box.width <= (tag === "img" ? 20 : TALLEST.line / 2) && box.height >= FAINTEST.pixels;
  if (!isSmall || parent?.tag === "label" || attribute(element, "aria-hidden") === "true") return "";
  const given = attribute(element, "title") || attribute(element, "aria-label") || attribute(element, "alt");
  return squeeze(given || (BADGE_CLASS.exec(attribute(element, "class") ?? "")?.[0] ?? ""));
}

/**
 * The plain word for the colour that a small control is filled with.
 * @param {Element} element
 */
export function colourWordOf(element) {
  const fillOf = (/** @type {Element} */ part) => {
    const style = getComputedStyle(part);
    return style.backgroundImage !== "none"
      ? null
      : colourOf(part instanceof SVGGeometryElement ? style.fill : style.backgroundColor);
  };
  const [face = element] = surfacesOf(element).filter((surface) => isShown(scopeOf(surface)));
  const fill = [face, ...queryAll(face, "*").slice(0, 2)]
    .reverse()
    .filter((part) => boxOf(part).width > boxOf(face).width / 2)
    .map(fillOf)
    .find((colour) => colour && colour[3] > 0.5);
  if (!fill || (boxOf(face).width > 2 * TALLEST.line && !(face instanceof SVGElement))) return undefined;
  return colourWord(fill);
}

/**
 * What a connecting line joins, by the words nearest to its ends.
 * @param {Element} element
 */
export function endsOfLine(element) {
  const points = element instanceof SVGElement ? pointsOfLine(element) : null;
  const labels = points
    ? queryAll(closest(element, "svg") ?? element, "text")
        .slice(0, 300)
        .filter((label) => visibleText(label, 1))
    : [];
  if (!points || labels.length < 2) return undefined;
  const nearest = (/** @type {DOMPoint} */ { x, y }) => {
    const distance = (/** @type {DOMRect} */ box) =>
      Math.hypot(Math.max(box.left - x, x - box.right, 0), Math.max(box.top - y, y - box.bottom, 0));
    return visibleText(
      labels.reduce((a, b) => (distance(boxOf(b)) < distance(boxOf(a)) ? b : a)),
      40,
    );
  };
  return [`${nearest(points[0])} → ${nearest(points[2])}`];
}
