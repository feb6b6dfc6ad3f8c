// Rectangles of the viewport, and the boxes that nodes are drawn in.

import { boxOf, own } from "./dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area a rectangle of the viewport */

/** @typedef {Area & {width: number, height: number}} Box */

/** Room for a box's scroll bar and borders, in pixels. */
export const SCROLL_BAR = 40;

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

/** @param {Box} box */
export function centreOf(box) {
  return [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
}

const measuringRange = document.createRange();

/**
 * @param {Node} node
 * @param {number} [from] measures only the character that stands there
 */
export function textBox(node, from) {
  measuringRange.selectNodeContents(node);
  if (from !== undefined) {
    measuringRange.setStart(node, from);
    measuringRange.setEnd(node, from + 1);
  }
  const box = measuringRange.getBoundingClientRect();
  measuringRange.setStart(document, 0); // a live range would keep the node alive
  measuringRange.collapse(true);
  return box;
}

/**
 * The points of the screen at the start, the middle and the end of a connecting line of a diagram.
 * @param {Element} element
 */
export function pointsOfLine(element) {
  const path = element instanceof SVGGElement && !own(element, "textContent")?.trim() ? element.firstElementChild : element;
  if (!(path instanceof SVGPathElement || path instanceof SVGLineElement || path instanceof SVGPolylineElement)) return null;
  const [length, matrix] = [path.getTotalLength(), path.getScreenCTM()];
  if (!matrix || length < 20 || getComputedStyle(path).stroke === "none" || (getComputedStyle(path).fill !== "none" && !(path instanceof SVGLineElement))) return null;
  const points = [0, 0.5, 1].map((share) => path.getPointAtLength(length * share).matrixTransform(matrix));
  return Math.hypot(points[0].x - points[2].x, points[0].y - points[2].y) > 10 ? points : null;
}
