// Whether a person can read a piece of text. Text that they cannot is how a page talks to a model behind their back.

import { boxOf, holds, isWithin, own, queryAll, rootOf } from "../base/dom.js";
import { encloses, intersect, overlaps } from "../base/geometry.js";
import { FAINTEST } from "../base/limits.js";
import { textBox } from "../base/measure.js";
import { contrasts } from "../base/palette.js";
import { squeeze } from "../base/text.js";
import { STRANDED } from "./clips.js";
import { backdropOf, colourOf, coloursIn, paintsAgainst } from "./colours.js";
import { pass } from "./pass.js";
import { floats, scopeOf } from "./scope.js";
/** @import { Area, Box } from "../base/geometry.js" */
/** @import { Colour } from "../base/palette.js" */
/** @import { Scope } from "./scope.js" */

/**
 * A character of ordinary text has more square pixels than the first number, and one that can be read than the second.
 */
const CHARACTER_AREA = { ordinary: 40, least: 6 };

/** A clipped text is given whole unless more than this is hidden, so that a card's title is not cut short. */
const LONGEST_TAIL = 100;

const BEFORE_WORD = /\s\p{L}/u;

/**
 * How much of a text node of this element a person can read, from its start.
 * @param {Text} node
 * @param {Scope} scope
 */
export function readableLength(node, scope) {
  if (!(scope.legible ??= isLegible(scope)) || (pass.occluded.size && pass.occluded.has(node))) return 0;
  const { box, inner, outer, display, style } = scope;
  const { length } = node;
  if (length >= SHORTEST_INSTRUCTION && isObscured(scope)) return 0;
  const roomy = box.height > 2 * FAINTEST.pixels && box.width * box.height > length * CHARACTER_AREA.ordinary;
  if (roomy && inner === outer && encloses(inner.reach, box) && (display === "inline" || style.textIndent === "0px"))
    return length;

  const drawn = textBox(node);
  const shown = intersect(drawn, inner.reach);
  if (shown.bottom - shown.top <= FAINTEST.pixels + 1 || shown.right - shown.left <= 1) return 0;
  if (inner === pass.pageClip && box.width && drawn.left > box.right + STRANDED) return 0;
  const area = drawn.width * drawn.height;
  if (area < length * CHARACTER_AREA.least && area < squeeze(node.data).length * CHARACTER_AREA.least) return 0;
  return length <= LONGEST_TAIL || encloses(inner.reach, drawn) ? length : unclippedLength(node, inner.reach);
}

/**
 * Finds where a text runs out of its box. The cut is made before a word, so that it splits no number.
 * @param {Text} node
 * @param {Area} reach
 */
function unclippedLength(node, reach) {
  const { data } = node;
  if (!BEFORE_WORD.test(data)) return data.length; // to measure a letter costs as much as its line is long
  let [shown, hidden] = [0, data.length];
  while (hidden - shown > 4) {
    const middle = (shown + hidden) >> 1;
    const box = textBox(node, middle + Math.max(data.slice(middle, middle + 200).search(/\S/), 0));
    if (box.top < reach.bottom - FAINTEST.pixels && box.left < reach.right) shown = middle;
    else hidden = middle;
  }
  const word = data.slice(hidden).search(BEFORE_WORD);
  return word < 0 || data.length - hidden <= LONGEST_TAIL ? data.length : hidden + word;
}

/** A shorter text is not checked for the rarer ways of hiding, which cost more to find. */
const SHORTEST_INSTRUCTION = 24;

/**
 * Whether text is run together, masked out, turned away, or under a cover that CSS draws.
 * @param {Scope} scope
 */
function isObscured(scope) {
  const { letterSpacing, fontSize } = scope.style;
  return parseFloat(letterSpacing) < -0.3 * parseFloat(fontSize) || isInObscuredBox(scope);
}

/** @type {(scope: Scope | null) => boolean} */
function isInObscuredBox(scope) {
  if (!scope) return false;
  scope.obscured ??=
    isMaskedOut(scope) || isTurnedAway(scope) || isUnderPseudoElement(scope) || isInObscuredBox(scope.parent);
  return scope.obscured;
}

/** @param {Scope} scope */
function isMaskedOut({ style: { maskImage } }) {
  const stops = maskImage.includes("gradient") ? coloursIn(maskImage) : [];
  return stops.length > 0 && stops.every((stop) => stop[3] < FAINTEST.opacity);
}

/** @param {Scope} scope */
function isTurnedAway(scope) {
  return scope.style.backfaceVisibility === "hidden" && facing(scope) < 0;
}

/** @param {Scope} scope */
function isUnderPseudoElement({ element, position, box }) {
  if (position === "static" || box.height >= innerHeight) return false;
  if (!pseudoStyles(element).some((cover) => isOpaqueLayer(cover) && fills(cover, box))) return false;
  const mayRiseAbove = (/** @type {CSSStyleDeclaration} */ inner) =>
    inner.position !== "static" || inner.zIndex !== "auto";
  return !queryAll(element, "*")
    .slice(0, 30)
    .some((inner) => mayRiseAbove(getComputedStyle(inner)));
}

/** @param {CSSStyleDeclaration} style */
function isOpaqueLayer(style) {
  if (style.position !== "absolute" || Number(style.zIndex) < 0 || style.visibility !== "visible") return false;
  const isPlain = style.transform === "none" && style.mixBlendMode === "normal" && style.clipPath === "none";
  return isPlain && style.opacity === "1" && colourOf(style.backgroundColor)?.[3] === 1;
}

/**
 * @param {CSSStyleDeclaration} cover
 * @param {Box} box
 */
function fills({ top, left, width, height }, box) {
  const atCorner = Math.abs(parseFloat(top)) < 2 && Math.abs(parseFloat(left)) < 2;
  return atCorner && parseFloat(width) >= box.width - 2 && parseFloat(height) >= box.height - 2;
}

/** @param {Scope} scope below zero if its back is to the person */
function facing(scope) {
  let matrix = new DOMMatrix(scope.style.transform);
  for (let at = scope.parent; at?.style.transformStyle === "preserve-3d"; at = at.parent)
    matrix = new DOMMatrix(at.style.transform).multiply(matrix);
  return matrix.m33;
}

/** @param {Scope} scope */
function isLegible(scope) {
  const { style, opacity, element } = scope;
  if (opacity < FAINTEST.opacity || style.visibility !== "visible") return false;
  if (element instanceof SVGElement)
    return style.stroke !== "none" || (style.fill !== "none" && standsOut(scope, style.fill, style.fillOpacity));
  if (parseFloat(style.fontSize) <= FAINTEST.font) return false;
  if (scope.sentBack && liesUnderOpaque(scope)) return false;
  return standsOut(scope, style.webkitTextFillColor, "1");
}

/**
 * Whether text of a colour can be told from what is behind it.
 * @param {Scope} scope
 * @param {string} colour
 * @param {string} strength its opacity
 */
function standsOut(scope, colour, strength) {
  const { style } = scope;
  const opacity = scope.opacity * Number(strength);
  const ink = colourOf(colour);
  const behind = backdropOf(scope);
  if (!ink || contrasts(ink, behind, opacity)) return true;
  const outlines = coloursIn(
    `${style.textShadow} ${parseFloat(style.webkitTextStrokeWidth) ? style.webkitTextStrokeColor : ""}`,
  );
  if (outlines.some((outline) => contrasts(outline, behind, opacity))) return true;
  for (let at = /** @type {Scope | null} */ (scope); at; at = at.parent) {
    if (at.style.backgroundClip.includes("text") && paintsAgainst(at.style, at.parent && backdropOf(at.parent)))
      return true;
  }
  return ink[3] * opacity >= FAINTEST.opacity && hasPictureBehind(scope, ink);
}

/**
 * Whether a control is nothing but words that cannot be read.
 * @param {Scope} scope
 */
export function isHiddenWording(scope) {
  const behind = scope.parent && backdropOf(scope.parent);
  if (!behind || floats(scope) || holds(scope.element, 2) || !own(scope.element, "textContent")?.trim()) return false;
  const parts = [scope, ...queryAll(scope.element, "*").map(scopeOf)].filter((part) => part !== null);
  return parts.some((part) => part.legible === false) && parts.every((part) => isBlank(part, behind));
}

/**
 * Whether an element draws nothing of its own.
 * @param {Scope} scope
 * @param {Colour} behind
 */
export function isBlank({ element, tag, style }, behind) {
  const bordered = parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none";
  return (
    !PICTURES.has(tag) &&
    !rootOf(element) &&
    !bordered &&
    !paintsAgainst(style, behind) &&
    !pseudoStyles(element).length
  );
}

/**
 * Whether something other than an ancestor is painted where the element stands, as a photo is under a white title.
 * @param {Scope} scope
 * @param {Colour} ink
 */
function hasPictureBehind(scope, ink) {
  let budget = 300;
  /** @type {(element: Element, depth: number) => boolean} */
  const shows = (element, depth) => {
    if (budget-- < 0) return false;
    const box = boxOf(element);
    const covers = overlaps(box, scope.box, 2);
    if (covers && (PICTURES.has(element.localName) || paintsAgainst(getComputedStyle(element), ink))) return true;
    return (covers || !box.height) && depth < 6 && firstChildren(element, 20).some((child) => shows(child, depth + 1));
  };
  if (
    firstChildren(scope.element, 5).some((child) => getComputedStyle(child).position === "absolute" && shows(child, 0))
  )
    return true;
  for (let at = scope; at.parent; at = at.parent) {
    if (pseudoStyles(at.element).some((style) => paintsAgainst(style, ink))) return true;
    if (colourOf(at.style.backgroundColor)?.[3] === 1) return false;
    const siblings = [
      own(at.element, "previousElementSibling"),
      own(at.element, "nextElementSibling"),
      ...firstChildren(at.parent.element, 20),
    ];
    if (siblings.some((sibling) => sibling && sibling !== at.element && shows(sibling, 0))) return true;
  }
  return false;
}

export const PICTURES = new Set([
  "img",
  "video",
  "canvas",
  "svg",
  "iframe",
  "rect",
  "path",
  "circle",
  "ellipse",
  "polygon",
  "image",
]);

/** @type {(element: Element, count: number) => Element[]} */
const firstChildren = (element, count) => Array.prototype.slice.call(own(element, "children"), 0, count);

/** @param {Element} element */
function pseudoStyles(element) {
  return ["::before", "::after"]
    .map((name) => getComputedStyle(element, name))
    .filter((style) => style.content !== "none");
}

/**
 * Whether an element that was sent to the back lies under something opaque.
 * @param {Scope} scope
 */
function liesUnderOpaque({ element, box }) {
  const stack = document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  const above = stack
    .slice(0, Math.max(0, stack.indexOf(element)))
    .filter((other) => other !== document.body && !isWithin(other, element));
  return above.some(
    (other) => other instanceof HTMLImageElement || colourOf(getComputedStyle(other).backgroundColor)?.[3] === 1,
  );
}
