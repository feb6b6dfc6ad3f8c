// What lies over an element, and so takes the click that is meant for it.

import { boxOf, focusedElement, isWithin, lineage, parentOf } from "../base/dom.js";
import { LONGEST_NAME } from "../base/limits.js";
import { DIALOGS, isField } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { currentWatch } from "../base/watch.js";
import { visibleText } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { accessibleName } from "../read/names.js";

/**
 * The thing that lies over an element, in words that a person would know it by.
 * @param {Element} hit
 * @param {Element} element
 */
export function coverName(hit, element) {
  let cover = hit;
  for (let at = /** @type {Element | null} */ (hit); at && !isWithin(element, at); at = parentOf(at)) {
    if (/fixed|absolute|sticky/.test(getComputedStyle(at).position) || Element.prototype.matches.call(at, DIALOGS))
      cover = at;
    if (Element.prototype.matches.call(at, DIALOGS)) break;
  }
  const dialog = everywhere(DIALOGS).findLast((other) => isShown(scopeOf(other)) && !isWithin(element, other));
  const name = (/** @type {Element} */ part) =>
    accessibleName(part, "listbox") || (isWithin(element, part) ? "" : visibleText(part, 100));
  return (name(cover) || (dialog && name(dialog)) || "").slice(0, LONGEST_NAME);
}

/**
 * Whether a cover is a small thing that hangs from another field, such as its calendar.
 * @param {Element} cover
 * @param {Element} element
 */
export function isPopup(cover, element) {
  const focused = focusedElement();
  // we have just left that field
  const ours = !!currentWatch?.target && currentWatch.target !== element && isField(currentWatch.target);
  if (!ours && (!focused || !isField(focused) || isWithin(focused, cover))) return false;
  const isFloating = (/** @type {Element} */ box) =>
    /fixed|absolute/.test(getComputedStyle(box).position) && boxOf(box).height;
  const popup = lineage(cover).findLast((box) => !isWithin(element, box) && isFloating(box));
  if (!popup || (!ours && isWithin(focused, popup))) return false;
  return boxOf(popup).width * boxOf(popup).height < (innerWidth * innerHeight) / 4;
}
