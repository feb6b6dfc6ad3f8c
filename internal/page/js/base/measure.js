// Where a node is drawn, as the browser measures it.

import { boxOf, own } from "./dom.js";
/** @import { Box } from "./geometry.js" */

/**
 * An element's box as plain numbers, which are quicker to read again and again.
 * @param {Element} element
 * @returns {Box}
 */
export function areaOf(element) {
  const { left, top, width, height } = boxOf(element);
  return { left, top, width, height, right: left + width, bottom: top + height };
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
  const path =
    element instanceof SVGGElement && !own(element, "textContent")?.trim() ? element.firstElementChild : element;
  if (!(path instanceof SVGPathElement || path instanceof SVGLineElement || path instanceof SVGPolylineElement))
    return null;
  const [length, matrix] = [path.getTotalLength(), path.getScreenCTM()];
  if (
    !matrix ||
    length < 20 ||
    getComputedStyle(path).stroke === "none" ||
    (getComputedStyle(path).fill !== "none" && !(path instanceof SVGLineElement))
  )
    return null;
  const points = [0, 0.5, 1].map((share) => path.getPointAtLength(length * share).matrixTransform(matrix));
  return Math.hypot(points[0].x - points[2].x, points[0].y - points[2].y) > 10 ? points : null;
}
