// Rich editors, and code editors: those that draw their lines themselves, and listen through a field that does not show.

import { attribute, attributeNames, childrenOf, focusedElement, isWithin, own, query, queryAll } from "../base/dom.js";
import { CONTROLS } from "../base/roles.js";
import { GUTTER_CLASS, PLACEHOLDER_CLASS } from "../base/vocabulary.js";
import { currentWatch, nextFrame, pageTimers, pause } from "../base/watch.js";
import { colourOf } from "./colours.js";
import { TALLEST, visibleLines } from "./lines.js";
import { FAINTEST, inPass, intersect, isShown, overlaps, scopeOf } from "./scope.js";

/** @param {Element} element */
export function isMonospace(element) {
  return /mono|courier|consolas|menlo/i.test(getComputedStyle(element).fontFamily);
}

/** @param {Element} element the column of an editor's line numbers, which would be read as lines of their own */
export function isGutter(element) {
  return attribute(element, "aria-hidden") === "true" && GUTTER_CLASS.test(attribute(element, "class") ?? "") && isMonospace(query(element, "div div") ?? element);
}

/**
 * The box of the editor for which a tiny field takes the keys.
 * @param {Element} element
 */
export function drawnEditorOf(element) {
  const scope = (element instanceof HTMLTextAreaElement || Reflect.get(element, "editContext")) && scopeOf(element);
  if (!scope || scope.style.visibility !== "visible" || (scope.position !== "absolute" && scope.position !== "fixed")) return null;
  const shown = intersect(scope.box, scope.outer.reach);
  const faint = scope.opacity < FAINTEST.opacity || !(element instanceof HTMLTextAreaElement) || colourOf(scope.style.color)?.[3] === 0;
  if (overlaps(shown, shown, 12) && !(faint && scope.box.height < TALLEST.line / 2)) return null;
  for (let at = scope.parent, depth = 0; at && depth < 3 && at.tag !== "body" && at.tag !== "form"; at = at.parent, depth++) {
    if (!isShown(at) || at.box.width < TALLEST.line * 2 || at.box.height < 16) continue;
    const hit = [at.element, ...queryAll(at.element, "div, pre").slice(0, 1000)].some((part) => getComputedStyle(part).cursor === "text");
    return hit && queryAll(at.element, CONTROLS).length < 30 ? at.element : null;
  }
  return null;
}

/** @param {Element} part of an editor */
export function isPrompt(part) {
  return attributeNames(part).some((name) => PLACEHOLDER_CLASS.test(name === "class" ? (attribute(part, name) ?? "") : name)) && !own(part, "isContentEditable");
}

/**
 * The lines that an editor shows, less their numbers and its prompt.
 * @param {Element} element
 */
export function editorLines(element, limit = Infinity) {
  const skip = (/** @type {Element} */ part) => (!!drawn && GUTTER_CLASS.test(attribute(part, "class") ?? "")) || isPrompt(part);
  const drawn = drawnEditorOf(element);
  return visibleLines(childrenOf(drawn ?? element), limit, { skip, budget: limit === Infinity ? Infinity : undefined, raw: true });
}

/** @param {Element} element */
export const editorText = (element) => editorLines(element).join("\n");

/**
 * Asks a code editor, all of whose text is selected, what it would copy: it draws only the lines that are in view.
 * The clipboard is not touched.
 */
export function copied() {
  const field = focusedElement();
  const clipboardData = new DataTransfer();
  field?.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true, composed: true }));
  return clipboardData.getData("text/plain") || (field instanceof HTMLTextAreaElement ? field.value : "");
}

/**
 * Offers text to the focused editor as a paste, without touching the clipboard.
 * @param {string} text
 * @returns {Promise<boolean>} whether the editor took it: only a change of its text shows that, and it may come late
 */
export async function paste(text) {
  const field = focusedElement();
  const editor = currentWatch?.target;
  if (!editor || !field || !isWithin(field, editor)) return false;
  const box = inPass(drawnEditorOf)(editor) ?? editor;
  const [before, timers] = [box.textContent, pageTimers()];
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const claimed = !field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }));
  const deadline = performance.now() + (claimed || pageTimers() > timers ? LATE_PASTE : 0);
  do await nextFrame();
  while (box.textContent === before && box.isConnected && performance.now() < deadline);
  // An editor may first put it in a box of its own, and move it a moment later.
  for (let seen; seen !== box.innerHTML && performance.now() < deadline; await pause(40)) seen = box.innerHTML;
  return box.textContent !== before || !box.isConnected || (claimed && box !== editor);
}

/** How many milliseconds an editor may take over a paste. */
const LATE_PASTE = 700;
