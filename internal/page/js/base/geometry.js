// Rectangles of the viewport, and the boxes that nodes are drawn in.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area a rectangle of the viewport */

/** @typedef {Area & {width: number, height: number}} Box */

/** Room for a box's scroll bar and borders, in pixels. */
export const SCROLL_BAR = 40;

/** @type {(a: Area, b: Area) => Area} */
export const intersect = (a, b) => ({
  left: Math.max(a.left, b.left),
  right: Math.min(a.right, b.right),
  top: Math.max(a.top, b.top),
  bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(a: Area, b: Area, pixels?: number) => boolean} */
export const overlaps = (a, b, pixels = 0) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > pixels &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > pixels;

/** @type {(outer: Area, inner: Area) => boolean} */
export const encloses = (outer, inner) =>
  inner.left >= outer.left - 1 &&
  inner.right <= outer.right + 1 &&
  inner.top >= outer.top - 1 &&
  inner.bottom <= outer.bottom + 1;

/** @param {Box} box */
export function centreOf(box) {
  return [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
}
