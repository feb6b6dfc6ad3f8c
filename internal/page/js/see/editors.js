// Rich editors, and code editors: those that draw their lines themselves, and listen through a field that does not
// show.

import { attribute, attributeNames, childrenOf, isMonospace, own, query, queryAll } from "../base/dom.js";
import { intersect, overlaps } from "../base/geometry.js";
import { FAINTEST, TALLEST } from "../base/limits.js";
import { CONTROLS } from "../base/roles.js";
import { GUTTER_CLASS, PLACEHOLDER_CLASS } from "../base/vocabulary.js";
import { colourOf } from "./colours.js";
import { visibleLines } from "./lines.js";
import { isShown, scopeOf } from "./scope.js";

/** @param {Element} element the column of an editor's line numbers, which would be read as lines of their own */
export function isGutter(element) {
  return (
    attribute(element, "aria-hidden") === "true" &&
    GUTTER_CLASS.test(attribute(element, "class") ?? "") &&
    isMonospace(query(element, "div div") ?? element)
  );
}

/**
 * The box of the editor for which a tiny field takes the keys.
 * @param {Element} element
 */
export function drawnEditorOf(element) {
  const scope = (element instanceof HTMLTextAreaElement || Reflect.get(element, "editContext")) && scopeOf(element);
  if (!scope || scope.style.visibility !== "visible" || (scope.position !== "absolute" && scope.position !== "fixed"))
    return null;
  const shown = intersect(scope.box, scope.outer.reach);
  const faint =
    scope.opacity < FAINTEST.opacity ||
    !(element instanceof HTMLTextAreaElement) ||
    colourOf(scope.style.color)?.[3] === 0;
  if (overlaps(shown, shown, 12) && !(faint && scope.box.height < TALLEST.line / 2)) return null;
  for (
    let at = scope.parent, depth = 0;
    at && depth < 3 && at.tag !== "body" && at.tag !== "form";
    at = at.parent, depth++
  ) {
    if (!isShown(at) || at.box.width < TALLEST.line * 2 || at.box.height < 16) continue;
    const hit = [at.element, ...queryAll(at.element, "div, pre").slice(0, 1000)].some(
      (part) => getComputedStyle(part).cursor === "text",
    );
    return hit && queryAll(at.element, CONTROLS).length < 30 ? at.element : null;
  }
  return null;
}

/** @param {Element} part of an editor */
export function isPrompt(part) {
  return (
    attributeNames(part).some((name) =>
      PLACEHOLDER_CLASS.test(name === "class" ? (attribute(part, name) ?? "") : name),
    ) && !own(part, "isContentEditable")
  );
}

/**
 * The lines that an editor shows, less their numbers and its prompt.
 * @param {Element} element
 */
export function editorLines(element, limit = Infinity) {
  const skip = (/** @type {Element} */ part) =>
    (!!drawn && GUTTER_CLASS.test(attribute(part, "class") ?? "")) || isPrompt(part);
  const drawn = drawnEditorOf(element);
  return visibleLines(childrenOf(drawn ?? element), limit, {
    skip,
    budget: limit === Infinity ? Infinity : undefined,
    raw: true,
  });
}

/** @param {Element} element */
export const editorText = (element) => editorLines(element).join("\n");
