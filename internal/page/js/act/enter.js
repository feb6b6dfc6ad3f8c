// Getting a field ready for keys, and setting those that keys do not fill alike in every locale.

import { attribute, boxOf, closest, focusedElement, isWithin, lineage, matches, parentOf, query } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { elementsById } from "../base/registry.js";
import { sectionsOf, usableOptions } from "../base/roles.js";
import { nextTask } from "../base/time.js";
import { actOn, currentWatch } from "../base/watch.js";
import { drawnEditorOf } from "../see/editors.js";
import { inPass } from "../see/pass.js";
import { valueOf } from "../read/fields.js";
import { elementOf, identities } from "../read/identity.js";
import { agentsOwn } from "./drafts.js";
import { guardKeys } from "./gate.js";
import { currentElement } from "./inspect.js";
import { claimField } from "./keyboard.js";

/**
 * Gives an element the focus, as Tab would.
 * @param {{id: number, selectAll: boolean, listensToKeys: boolean, unsent?: boolean}} request
 * @returns {Promise<{focused: boolean, empty?: boolean}>}
 */
export async function focusOn({ id, selectAll, listensToKeys, unsent }) {
  const element = /** @type {HTMLElement | undefined} */ (inPass(currentElement)(id, false));
  if (!element) return { focused: false };
  // An open list may hold the focus on behalf of its button.
  const option =
    element.ariaExpanded === "true" && !selectAll && closest(focusedElement(), "[role=listbox], [role=menu]");
  const thumb = /** @type {HTMLElement | null} */ (
    matches(element, "[tabindex='0'] > [type=range][tabindex='-1']") ? parentOf(element) : null
  );
  const target = option || thumb || element;
  const hasFocus = (parent === window || document.hasFocus()) && isWithin(focusedElement(), target);
  const firstSection = /** @type {HTMLElement | undefined} */ (sectionsOf(element)[0]);
  claimField(element);
  if (selectAll || !hasFocus) (firstSection ?? thumb ?? element).focus({ preventScroll: true });
  if (listensToKeys) await nextTask(); // a mask puts in its prefix, a framework its focus ring
  if (!isWithin(focusedElement(), target)) return { focused: false };
  actOn(element);
  guardKeys(target, unsent);
  Object.assign(identities.get(element) ?? {}, { typed: true });
  if (selectAll || !inPass(valueOf)(element)) agentsOwn.add(element);
  if (inPass(drawnEditorOf)(element)) return { focused: true };
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) {
    const hasText = !!element.textContent?.replace(/[\u200B\uFEFF]/g, "");
    return { focused: true, empty: !hasText && element.childElementCount < 2 && !query(element, "img") };
  }
  if (selectAll) element.select();
  return { focused: true, empty: !element.value && !element.validity.badInput };
}

/** @param {number} id */
export function leave(id) {
  const focused = /** @type {HTMLElement | null} */ (focusedElement());
  const element = elementsById.get(id);
  if (element && isWithin(focused, element)) focused?.blur();
}

/**
 * Sets a native list, date or range. Our world has the browser's own setters, so a framework sees a real change.
 * @param {{id: number, value: string, options: number[]}} request options index the usable ones
 * @returns {boolean} whether the element was still there
 */
export function setNative({ id, value, options }) {
  const element = inPass(currentElement)(id, false);
  if (!(element instanceof HTMLSelectElement || element instanceof HTMLInputElement) || !currentWatch) return false;
  const state = () =>
    element instanceof HTMLSelectElement
      ? String([...element.selectedOptions].map((option) => option.index))
      : element.value;
  actOn(element);
  claimField(element);
  element.focus({ preventScroll: true });
  const release = element.type === "range" ? takeHoldOf(element, Number(value)) : null;
  const before = state();
  if (element instanceof HTMLSelectElement) {
    const chosen = usableOptions(element).filter((_, i) => options.includes(i));
    if (element.multiple) for (const option of element.options) option.selected = chosen.includes(option);
    else element.selectedIndex = chosen[0]?.index ?? element.selectedIndex;
  } else {
    element.value = value;
  }
  if (state() !== before) {
    element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }
  release?.();
  return true;
}

/**
 * A page may show each move of a range, and take its value only when the pointer or the key is let go.
 * @param {HTMLInputElement} range
 * @param {number} value that it is about to get
 * @returns {() => void} lets go of it
 */
function takeHoldOf(range, value) {
  const [min, max] = [Number(range.min), Number(range.max || 100)];
  const { left, top, width, height } = boxOf(range);
  const share = (value - min) / (max - min) || 0;
  const common = { bubbles: true, composed: true, cancelable: true, view: window };
  const at = { ...common, clientX: left + width * share, clientY: top + height / 2, pointerId: 1, isPrimary: true };
  const key = value < range.valueAsNumber ? "ArrowLeft" : "ArrowRight";
  /** @type {(phase: string, buttons: number) => void} */
  const point = (phase, buttons) => {
    if (width < TALLEST.line) return; // it hides in a custom thumb, whose track would go by the pointer's place
    range.dispatchEvent(new PointerEvent(`pointer${phase}`, { ...at, buttons, pointerType: "mouse" }));
    range.dispatchEvent(new MouseEvent(`mouse${phase}`, { ...at, buttons }));
  };
  point("down", 1);
  return () => {
    point("up", 0);
    range.dispatchEvent(new KeyboardEvent("keyup", { ...common, key, code: key }));
  };
}

/**
 * Puts many lines in at the caret. As typed text, each line would cost a layout of all before it.
 * @param {string} text
 */
export function insertLines(text) {
  const field = currentWatch?.target;
  const fits =
    field instanceof HTMLTextAreaElement &&
    field === focusedElement() &&
    (field.maxLength < 0 || text.length < field.maxLength);
  if (fits) field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  return fits;
}

/**
 * How far the pointer goes from one end of a slider to the other, and whether the element is the track and not its
 * thumb.
 * @param {number} id
 */
export function measureTrack(id) {
  const thumb = elementOf(id);
  if (!thumb) return null;
  const upright = attribute(thumb, "aria-orientation") === "vertical";
  const length = (/** @type {Element} */ box) => boxOf(box)[upright ? "height" : "width"];
  const track = lineage(thumb).find((box) => length(box) > TALLEST.line) ?? thumb;
  return { across: upright ? 0 : length(track), down: upright ? -length(track) : 0, whole: track === thumb };
}

/** Whether a key would arrive in this document, and not in some frame within it or beside it. */
export function hasKeys() {
  return document.hasFocus() && !focusedElement()?.matches("iframe, frame, object, embed, fencedframe");
}
