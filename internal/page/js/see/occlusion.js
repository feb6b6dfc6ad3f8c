// Text that lies under an opaque box, which a person cannot read either.

import { encloses, intersect, overlaps } from "../base/geometry.js";
import { textBox } from "../base/measure.js";
import { colourOf } from "./colours.js";
import { pass } from "./pass.js";
import { isShown } from "./scope.js";
/** @import { Scope } from "./scope.js" */

/**
 * Finds the text that was read in this pass, but lies wholly under one of these boxes.
 * @param {Scope[]} occluders
 * @returns {boolean} whether there is any
 */
export function findOccluded(occluders) {
  const isOpaque = (/** @type {Scope} */ occluder) =>
    occluder.opacity === 1 &&
    isShown(occluder) &&
    (colourOf(occluder.style.backgroundColor)?.[3] === 1 ||
      (!!occluder.parent?.element.textContent?.trim() && isOpaquePicture(occluder)));
  for (const occluder of occluders
    .filter(({ box }) => box.width > 30 && box.height > 10)
    .filter(isOpaque)
    .slice(0, 50)) {
    if (!occluder.parent || occluder.style.mixBlendMode !== "normal" || occluder.style.clipPath !== "none") continue;
    const cover = intersect(occluder.box, occluder.outer.reach);
    const texts = document.createTreeWalker(occluder.parent.element, NodeFilter.SHOW_TEXT);
    for (let node, left = 300; (node = texts.nextNode()) && left > 0; left--) {
      const scope = node.parentElement && pass.scopes.get(node.parentElement);
      if (scope?.legible && overlaps(scope.box, cover) && liesOver(occluder, scope) && encloses(cover, textBox(node)))
        pass.occluded.add(node);
    }
  }
  return pass.occluded.size > 0;
}

/**
 * A picture that cannot be looked into is taken for opaque if its format is.
 * @param {Scope} scope
 */
function isOpaquePicture({ element, style }) {
  if (!(element instanceof HTMLImageElement) || !element.naturalWidth || !/^(fill|cover)$/.test(style.objectFit))
    return false;
  try {
    const pixels = new OffscreenCanvas(8, 8).getContext("2d", { willReadFrequently: true });
    pixels?.drawImage(element, 0, 0, 8, 8);
    return !!pixels?.getImageData(0, 0, 8, 8).data.every((value, i) => i % 4 < 3 || value === 255);
  } catch {
    return /\.jpe?g(\?|$)/i.test(element.currentSrc);
  }
}

/**
 * Whether an occluder is painted later than something else within its parent.
 * @param {Scope} occluder
 * @param {Scope} scope
 */
function liesOver(occluder, scope) {
  let level = -0.5; // text in the flow comes after the negative levels, and before all that is positioned
  for (let at = /** @type {Scope | null} */ (scope); at && at !== occluder.parent; at = at.parent) {
    const { zIndex, transform, opacity, filter, isolation } = at.style;
    const isLayer =
      at.position !== "static" || transform !== "none" || opacity !== "1" || filter !== "none" || isolation !== "auto";
    if (zIndex !== "auto") level = Number(zIndex);
    else if (isLayer && level === -0.5) level = 0;
  }
  const itsLevel = Number(occluder.style.zIndex) || 0;
  const later =
    Node.prototype.compareDocumentPosition.call(scope.element, occluder.element) & Node.DOCUMENT_POSITION_FOLLOWING;
  return itsLevel > level || (itsLevel === level && later > 0);
}
