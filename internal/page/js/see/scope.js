// What a person can see or scroll to. A Scope is made for each element from its parent's, so that clipping, opacity
// and the colour behind are each worked out once.

import { isCutAway } from "../base/clippath.js";
import { attribute, childrenOf, matches, parentNodeOf, parentOf, rootOf } from "../base/dom.js";
import { encloses, overlaps } from "../base/geometry.js";
import { FAINTEST } from "../base/limits.js";
import { areaOf, pointsOfLine, textBox } from "../base/measure.js";
import { innerClip, outerClip } from "./clips.js";
import { NOWHERE, pass } from "./pass.js";
/** @import { Box } from "../base/geometry.js" */
/** @import { Colour } from "../base/palette.js" */
/** @import { Clip } from "./pass.js" */

/**
 * @typedef {object} Scope
 * @property {Element} element
 * @property {string} tag
 * @property {string} role its role attribute
 * @property {Scope | null} parent
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {string} position
 * @property {Box} box
 * @property {number} opacity its own times its ancestors'
 * @property {boolean} sentBack it or an ancestor was sent to the back
 * @property {Clip} outer what clips the element
 * @property {Clip} inner what clips its content
 * @property {Clip} anchor what clips its absolutely positioned descendants
 * @property {boolean | undefined} legible see isLegible
 * @property {Colour | null | undefined} backdrop see backdropOf
 * @property {boolean | undefined} obscured see isInObscuredBox
 * @property {string | undefined} cursor see cursorOf
 * @property {boolean | undefined} struck see isStruckOut
 * @property {boolean | undefined} counting see isCounting
 * @property {boolean | undefined} masked its text is drawn as dots
 */

/**
 * @param {Element} element
 * @returns {Scope | null} null if nothing in the element is drawn
 */
export function scopeOf(element) {
  /** @type {Element[]} */
  const unknown = [];
  /** @type {Element | null} */
  let at = element;
  for (; at && !pass.scopes.has(at); at = parentOf(at)) unknown.push(at);
  let scope = at && (pass.scopes.get(at) ?? null);
  for (const next of unknown.reverse()) {
    const drawn = next === document.documentElement || (scope && isDrawnIn(next, scope));
    scope = drawn ? enter(next, scope, getComputedStyle(next), areaOf(next)) : null;
    pass.scopes.set(next, scope);
  }
  return scope;
}

/**
 * Whether a parent draws this child at all.
 * @param {Node} child
 * @param {Scope} parent
 */
export function isDrawnIn(child, { element }) {
  if (element instanceof HTMLDetailsElement && !element.open)
    return child instanceof Element && matches(child, "summary:first-of-type");
  return !(parentNodeOf(child) === element && rootOf(element)); // a child that no slot took
}

/**
 * @param {Element} element
 * @param {Scope | null} parent
 * @param {CSSStyleDeclaration} style
 * @param {Box} box
 * @returns {Scope | null}
 */
export function enter(element, parent, style, box, display = style.display) {
  if (display === "none") return null;
  const { position } = style;
  const outer = parent ? outerClip(element, parent, position, box) : pass.pageClip;
  const cutAway = isCutAway(style, position, box);
  const hasBox = !!parent && display !== "inline" && display !== "contents";
  const inner = cutAway ? NOWHERE : hasBox ? innerClip(element, style, box, outer) : outer;
  const anchors =
    !parent || position !== "static" || inner === NOWHERE || (inner !== parent.anchor && style.transform !== "none");
  return {
    element,
    tag: element instanceof HTMLFormElement ? "form" : element.localName,
    role: attribute(element, "role") ?? "",
    parent,
    style,
    display,
    position,
    box,
    opacity: (parent?.opacity ?? 1) * (display === "contents" ? 1 : opacityOf(style)),
    sentBack: !!parent?.sentBack || (position !== "static" && Number(style.zIndex) < 0),
    outer: cutAway ? NOWHERE : outer,
    inner,
    anchor: anchors ? inner : parent.anchor,
    legible: undefined,
    obscured: undefined,
    backdrop: undefined,
    cursor: undefined,
    struck: undefined,
    counting: undefined,
    masked: undefined,
  };
}

/** @param {CSSStyleDeclaration} style */
function opacityOf({ opacity, filter }) {
  if (filter === "none") return Number(opacity);
  const blurred = Number(/blur\(([\d.]+)px/.exec(filter)?.[1]) >= FAINTEST.blur;
  return blurred ? 0 : Number(opacity) * Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
}

/**
 * Whether the element itself shows, with some size.
 * @param {Scope | null} scope
 * @returns {scope is Scope}
 */
export function isShown(scope) {
  return !!scope && scope.opacity >= FAINTEST.opacity && takesRoom(scope);
}

/**
 * Whether the element has a place where a person could point, even if it is transparent.
 * @param {Scope} scope
 * @returns {boolean}
 */
export function takesRoom(scope) {
  if (scope.style.visibility !== "visible") return false;
  if (
    scope.element instanceof SVGElement &&
    Math.min(scope.box.width, scope.box.height) <= 1 &&
    pointsOfLine(scope.element)
  )
    return encloses(scope.outer.reach, scope.box);
  if (scope.box.width > 1 && scope.box.height > 1) return overlaps(scope.box, scope.outer.reach, 1);
  // An element with no box of its own stands where its content does.
  return childrenOf(scope.element).some((child) => {
    if (child instanceof Text) return overlaps(textBox(child), scope.inner.reach, 1);
    const inner = child instanceof Element && scopeOf(child);
    return inner && takesRoom(inner);
  });
}

/** @param {Scope} scope reading a computed style is slow, and several rules ask for this one */
export function cursorOf(scope) {
  scope.cursor ??= scope.style.cursor;
  return scope.cursor;
}

/** @param {Scope} scope */
export function floats({ position }) {
  return position === "fixed" || position === "absolute";
}

/**
 * The nearest of a few boxes around an element that floats over the page.
 * @param {Scope | null} scope
 */
export function floatingAround(scope, reach = 6) {
  for (let depth = 0; scope && depth < reach; scope = scope.parent, depth++) if (floats(scope)) return scope.element;
  return null;
}
