// Whether CSS cuts an element away altogether, as the usual ways of hiding text from the eye do.

/** @import { Box } from "./geometry.js" */

/**
 * Whether `clip` or `clip-path` leaves nothing of the element.
 * @param {CSSStyleDeclaration} style
 * @param {string} position
 * @param {Box} box
 */
export function isCutAway(style, position, box) {
  const numbers = (/** @type {string} */ text) => text.match(/-?[\d.]+%?/g) ?? [];
  if ((position === "absolute" || position === "fixed") && style.clip !== "auto") {
    const [top, right, bottom, left] = numbers(style.clip).map(Number);
    if (right - left < 2 || bottom - top < 2) return true;
  }
  const path = style.clipPath;
  if (path === "none") return false;
  const sizes = numbers(path.split("round")[0]);
  if (path.startsWith("inset")) {
    const [top = "0", right = top, bottom = top, left = right] = sizes;
    const pixels = (/** @type {string} */ size, /** @type {number} */ whole) =>
      parseFloat(size) * (size.endsWith("%") ? whole / 100 : 1);
    const [down, across] = [
      pixels(top, box.height) + pixels(bottom, box.height),
      pixels(left, box.width) + pixels(right, box.width),
    ];
    return (down > 0 && down >= box.height - 1) || (across > 0 && across >= box.width - 1);
  }
  if (path.startsWith("polygon"))
    return [0, 1].some((axis) => new Set(sizes.filter((_, i) => i % 2 === axis).map(parseFloat)).size === 1);
  return /^(circle|ellipse)\([01](px|%)/.test(path);
}
