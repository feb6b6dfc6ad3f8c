// After a pinch on a touchpad only a part of the viewport is on screen, and the browser counts input from its corner.

/**
 * A point of the viewport as the browser's input names it.
 * @param {number} x
 * @param {number} y
 */
export function onScreen(x, y) {
  return { x: x - (visualViewport?.offsetLeft ?? 0), y: y - (visualViewport?.offsetTop ?? 0) };
}

/**
 * Whether a pinch has left a point of the viewport in sight.
 * @param {number} x
 * @param {number} y
 */
export function isOnScreen(x, y) {
  if (!visualViewport || visualViewport.scale <= 1) return true;
  const point = onScreen(x, y);
  return point.x >= 0 && point.x < visualViewport.width && point.y >= 0 && point.y < visualViewport.height;
}
