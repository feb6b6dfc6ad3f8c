// What a page lays over a canvas to take the pointer for it.

import { boxOf, neighboursOf, own, parentOf, query } from "../base/dom.js";
import { encloses } from "../base/geometry.js";
import { FAINTEST } from "../base/limits.js";
import { everywhere } from "../base/survey.js";
import { colourOf } from "./colours.js";
import { isBlank } from "./legible.js";
import { pass } from "./pass.js";
import { floats, isShown, scopeOf, takesRoom } from "./scope.js";
/** @import { Scope } from "./scope.js" */

/** @param {Scope} scope it would draw nothing even if it were opaque */
const isClear = (scope) =>
  isBlank(scope, [0, 0, 0, 0]) &&
  !colourOf(scope.style.backgroundColor)?.[3] &&
  !query(scope.element, "svg, img, iframe") &&
  (!own(scope.element, "textContent")?.trim() || (colourOf(scope.style.color)?.[3] ?? 1) < FAINTEST.opacity);

/**
 * Whether a transparent control stands for one that is painted on a canvas under it.
 * @param {Scope} scope
 */
export function isPaintedBelow(scope) {
  pass.canvases ??= everywhere("canvas").map(scopeOf).filter(isShown);
  if (!pass.canvases.some((canvas) => encloses(canvas.box, scope.box))) return false;
  return floats(scope) && scope.style.pointerEvents !== "none" && takesRoom(scope) && isClear(scope);
}

/**
 * The clear boxes of a canvas's own size that lie on it, such as the one that scrolls a painted grid.
 * @param {Element} canvas
 */
export function sheetsOver(canvas) {
  const box = boxOf(canvas);
  const sides = /** @type {const} */ (["left", "top", "right", "bottom"]);
  return [...neighboursOf(canvas), ...neighboursOf(parentOf(canvas) ?? canvas)].filter((other) => {
    const scope = scopeOf(other);
    const fits = scope && sides.every((side) => Math.abs(scope.box[side] - box[side]) < 20);
    return fits && (scope.tag === "canvas" || isClear(scope));
  });
}
