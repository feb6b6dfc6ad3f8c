// What a person can see or scroll to. A Scope is made for each element from its parent's, so that clipping, opacity
// and the colour behind are each worked out once.

import { attribute, boxOf, childrenOf, matches, parentNodeOf, parentOf, rootOf } from "../base/dom.js";
import { NOWHERE, SCROLL_BAR, innerClip, isCutAway, outerClip } from "./clips.js";
import { colours } from "./colours.js";
import { gridRows } from "./grids.js";
import { buried, textBox } from "./legible.js";
import { pointsOfLine } from "../read/drawn.js";
import { forgetWords } from "../read/identity.js";
import { forgetLabels } from "../read/names.js";
/** @import { Colour } from "./colours.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area a rectangle of the viewport */

/** @typedef {Area & {width: number, height: number}} Box */

/**
 * @typedef {object} Clip
 * @property {Area} reach what can be seen, or brought into view by scrolling
 * @property {Area} view what is on screen now
 */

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
 * @property {boolean} sunk it or an ancestor was sent to the back
 * @property {Clip} outer what clips the element
 * @property {Clip} inner what clips its content
 * @property {Clip} anchor what clips its absolutely positioned descendants
 * @property {boolean | undefined} legible see isLegible
 * @property {Colour | null | undefined} backdrop see backdropOf
 * @property {boolean | undefined} veiled see isUnderVeil
 * @property {boolean | undefined} hand see showsHand
 * @property {boolean | undefined} masked its text is drawn as dots
 */

/** Fainter or smaller than this is not meant for a person. */
export const FAINTEST = { opacity: 0.06, contrast: 14, pixels: 4, font: 6, blur: 6 };

/** @type {Map<Element, Scope | null>} valid while the page's own scripts cannot run */
export const scopes = new Map();

/** @type {Clip} */
export let pageClip;

/** Starts a pass over the page as it is now. */
function beginPass() {
  endPass();
  const root = document.documentElement;
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.scrollingElement ?? root;
  // What stands just past the edge of the page lies under its scroll bar.
  const withoutBar = (/** @type {number} */ whole, /** @type {number} */ client) => (Math.abs(whole - client) < SCROLL_BAR ? client : whole);
  const view = { left: 0, top: 0, right: withoutBar(innerWidth, clientWidth), bottom: withoutBar(innerHeight, clientHeight) };
  const styles = [root, document.body].filter(Boolean).map((element) => getComputedStyle(element));
  // A page whose scrolling is locked under a pop-up is still to be read, so only sideways clipping counts.
  const narrow = styles.some((style) => style.overflowX === "hidden" || style.overflowX === "clip");
  const width = narrow ? view.right : Math.max(scrollWidth, view.right);
  const left = (styles.some((style) => style.direction === "rtl") ? view.right - width : 0) - scrollX;
  const body = document.body?.getBoundingClientRect() ?? view;
  const bottom = Math.max(scrollHeight - scrollY, innerHeight, body.top + (document.body?.scrollHeight ?? 0));
  pageClip = { view, reach: { left, right: left + width, top: Math.min(-scrollY, body.top), bottom } };
}

function endPass() {
  scopes.clear();
  colours.clear();
  buried.clear();
  gridRows.clear();
  forgetLabels();
  forgetWords();
}

/**
 * Runs a function within one pass.
 * @template A, R
 * @param {(argument: A) => R} work
 * @returns {(argument: A) => R}
 */
export function inPass(work) {
  return (argument) => {
    if (document.documentElement) beginPass();
    try {
      return work(argument);
    } finally {
      endPass();
    }
  };
}

/**
 * An element's box as plain numbers, which are quicker to read again and again.
 * @param {Element} element
 * @returns {Box}
 */
export function areaOf(element) {
  const { left, top, width, height } = boxOf(element);
  return { left, top, width, height, right: left + width, bottom: top + height };
}

/** @type {(a: Area, b: Area) => Area} */
export const intersect = (a, b) => ({
  left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
  top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(a: Area, b: Area, pixels?: number) => boolean} */
export const overlaps = (a, b, pixels = 0) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > pixels && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > pixels;

/** @type {(outer: Area, inner: Area) => boolean} */
export const encloses = (outer, inner) =>
  inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

/**
 * @param {Element} element
 * @returns {Scope | null} null if nothing in the element is drawn
 */
export function scopeOf(element) {
  /** @type {Element[]} */
  const unknown = [];
  /** @type {Element | null} */
  let at = element;
  for (; at && !scopes.has(at); at = parentOf(at)) unknown.push(at);
  let scope = at && (scopes.get(at) ?? null);
  for (const next of unknown.reverse()) {
    const drawn = next === document.documentElement || (scope && isDrawnIn(next, scope));
    scope = drawn ? enter(next, scope, getComputedStyle(next), areaOf(next)) : null;
    scopes.set(next, scope);
  }
  return scope;
}

/**
 * Whether a parent draws this child at all.
 * @param {Node} child
 * @param {Scope} parent
 */
export function isDrawnIn(child, { element }) {
  if (element instanceof HTMLDetailsElement && !element.open) return child instanceof Element && matches(child, "summary:first-of-type");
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
  const outer = parent ? outerClip(element, parent, position, box) : pageClip;
  const cutAway = isCutAway(style, position, box);
  const hasBox = !!parent && display !== "inline" && display !== "contents";
  const inner = cutAway ? NOWHERE : hasBox ? innerClip(element, style, box, outer) : outer;
  const anchors = !parent || position !== "static" || inner === NOWHERE || (inner !== parent.anchor && style.transform !== "none");
  return {
    element, tag: element instanceof HTMLFormElement ? "form" : element.localName, role: attribute(element, "role") ?? "",
    parent, style, display, position, box,
    opacity: (parent?.opacity ?? 1) * (display === "contents" ? 1 : opacityOf(style)),
    sunk: !!parent?.sunk || (position !== "static" && Number(style.zIndex) < 0),
    outer: cutAway ? NOWHERE : outer, inner, anchor: anchors ? inner : parent.anchor,
    legible: undefined, veiled: undefined, backdrop: undefined, hand: undefined, masked: undefined,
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
  if (scope.element instanceof SVGElement && Math.min(scope.box.width, scope.box.height) <= 1 && pointsOfLine(scope.element)) return encloses(scope.outer.reach, scope.box);
  if (scope.box.width > 1 && scope.box.height > 1) return overlaps(scope.box, scope.outer.reach, 1);
  // An element with no box of its own stands where its content does.
  return childrenOf(scope.element).some((child) => {
    if (child instanceof Text) return overlaps(textBox(child), scope.inner.reach, 1);
    const inner = child instanceof Element && scopeOf(child);
    return inner && takesRoom(inner);
  });
}
