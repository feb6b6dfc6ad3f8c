// What cuts an element and its content off: the page's edges, boxes that scroll or hide their overflow, and clip paths.

import { boxOf, matches, own } from "../base/dom.js";
import { SCROLL_BAR, intersect, overlaps } from "../base/geometry.js";
import { NOWHERE, NO_AREA, pass } from "./pass.js";
/** @import { Box } from "../base/geometry.js" */
/** @import { Clip } from "./pass.js" */
/** @import { Scope } from "./scope.js" */

/** Nobody scrolls sideways across so many empty pixels. */
export const STRANDED = 2000;

/**
 * @param {Element} element
 * @param {Scope} parent
 * @param {string} position
 * @param {Box} box
 */
export function outerClip(element, parent, position, box) {
  const topLayer = position === "fixed" || (position === "absolute" && matches(element, ":modal, :popover-open"));
  if (topLayer && !own(element, "offsetParent")) return position === "fixed" ? fixedClip(box) : pass.pageClip;
  const clip = position === "absolute" ? parent.anchor : parent.inner;
  if (clip !== pass.pageClip || box.left < Math.max(parent.box.right, clip.view.right) + STRANDED) return clip;
  const before = own(element, "previousElementSibling");
  return before &&
    position === "static" &&
    box.left < boxOf(before).right + STRANDED &&
    pass.scopes.get(before)?.outer !== NOWHERE
    ? clip
    : NOWHERE;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Box} box
 * @param {Clip} outer
 * @returns {Clip}
 */
export function innerClip(element, style, box, outer) {
  const { contentVisibility } = style;
  if (contentVisibility === "hidden") return NOWHERE;
  if (style.overflow !== "visible") return clipTo(element, style, box, outer);
  // Until it is scrolled to, such a box is not as tall as its content, and neither is the page.
  if (contentVisibility === "auto" && box.top >= outer.view.bottom && box.top <= outer.reach.bottom + 1) {
    return { view: outer.view, reach: { ...outer.reach, bottom: Infinity } };
  }
  return (box.height < 2 || box.width < 2) && /paint|strict|content/.test(style.contain) ? NOWHERE : outer;
}

/**
 * What is fixed cannot be scrolled to. A page that is pinned under a pop-up is the exception: it is taller than the
 * screen.
 * @param {Box} box
 */
function fixedClip(box) {
  const { view } = pass.pageClip;
  if (box.height <= view.bottom || !overlaps(box, view)) return { view, reach: view };
  return { view, reach: { ...view, top: Math.min(0, box.top), bottom: Math.max(view.bottom, box.bottom) } };
}

/** @type {(style: CSSStyleDeclaration, direction: string) => boolean} */
export const flows = (style, direction) => style.flexDirection === direction && style.display.endsWith("flex");

/**
 * The clip of a box that scrolls, or hides its overflow.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Box} box
 * @param {Clip} outer
 * @returns {Clip}
 */
function clipTo(element, style, box, outer) {
  const isViewports = element === document.body && getComputedStyle(document.documentElement).overflow === "visible";
  if (isViewports) return outer;
  const { overflowX, overflowY } = style;
  const cut = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  if (overflowX !== "visible") Object.assign(cut, { left: box.left, right: box.right });
  if (overflowY !== "visible") Object.assign(cut, { top: box.top, bottom: box.bottom });
  const reach = intersect(outer.reach, cut);
  if (!overlaps(reach, reach, 1)) return { reach: NO_AREA, view: NO_AREA };
  const scrolls = (/** @type {string} */ overflow) => overflow === "auto" || overflow === "scroll";
  // A box that starts at its far end, as a chat does, counts its position backwards from there.
  if (scrolls(overflowX)) {
    const [position, length] = [own(element, "scrollLeft"), own(element, "scrollWidth")];
    const backwards = (style.direction === "rtl") !== flows(style, "row-reverse");
    reach.left = (backwards ? box.right - length - SCROLL_BAR : box.left) - position;
    reach.right = reach.left + length + SCROLL_BAR;
  } else if (overflowX === "hidden") {
    // No wheel moves such a box, but bringing something into view does. What has left it that way is still the page's.
    const position = own(element, "scrollLeft");
    reach[position > 0 ? "left" : "right"] -= position;
  }
  if (scrolls(overflowY) || (element === document.body && overflowY === "hidden")) {
    const [position, length] = [own(element, "scrollTop"), own(element, "scrollHeight")];
    reach.top = (flows(style, "column-reverse") ? box.bottom - length - SCROLL_BAR : box.top) - position;
    reach.bottom = reach.top + length + SCROLL_BAR;
  } else if (overflowY === "hidden") {
    const position = own(element, "scrollTop");
    reach[position > 0 ? "top" : "bottom"] -= position;
  }
  return { reach, view: intersect(outer.view, cut) };
}
