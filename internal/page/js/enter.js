// Getting a field ready for keys, and setting those that keys do not fill alike in every locale.

import { usableOptions } from "./controls.js";
import { closest, elementsById, focusedElement, isWithin } from "./dom.js";
import { gate } from "./gate.js";
import { sectionsOf } from "./roles.js";
import { actOn, currentWatch, nextFrame, nextTask } from "./watch.js";

/**
 * Gives an element the focus, as Tab would.
 * @param {{id: number, selectAll: boolean, listensToKeys: boolean}} request
 * @returns {Promise<{focused: boolean, empty?: boolean}>}
 */
export async function focusOn({ id, selectAll, listensToKeys }) {
  const element = /** @type {HTMLElement | undefined} */ (elementsById.get(id));
  if (!element) return { focused: false };
  // An open list may hold the focus on behalf of its button.
  const option = element.ariaExpanded === "true" && !selectAll && closest(focusedElement(), "[role=listbox], [role=menu]");
  const target = option || element;
  if (selectAll || !isWithin(focusedElement(), target)) (/** @type {HTMLElement} */ (sectionsOf(element)[0]) ?? element).focus({ preventScroll: true });
  if (listensToKeys) await nextTask(); // a mask puts in its prefix, a framework its focus ring
  if (!isWithin(focusedElement(), target)) return { focused: false };
  actOn(element);
  gate.guardKeys(target);
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return { focused: true, empty: !element.textContent && element.childElementCount < 2 };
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
 * Offers text to the focused editor as a paste, without touching the clipboard.
 * @param {string} text
 * @returns {Promise<boolean>} whether the editor took it
 */
export async function paste(text) {
  const editor = currentWatch?.target;
  if (!editor || !isWithin(focusedElement(), editor)) return false;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const taken = !focusedElement()?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }));
  await nextFrame();
  return taken && !!editor.textContent?.trim();
}

/**
 * Sets a native list, date or range. Our world has the browser's own setters, so a framework sees a real change.
 * @param {{id: number, value: string, options: number[]}} request options index the usable ones
 */
export function setNative({ id, value, options }) {
  const element = elementsById.get(id);
  if (!(element instanceof HTMLSelectElement || element instanceof HTMLInputElement) || !currentWatch) return;
  const state = () => (element instanceof HTMLSelectElement ? String([...element.selectedOptions].map((option) => option.index)) : element.value);
  const before = state();
  actOn(element);
  element.focus({ preventScroll: true });
  if (element instanceof HTMLSelectElement) {
    const chosen = usableOptions(element).filter((_, i) => options.includes(i));
    if (element.multiple) for (const option of element.options) option.selected = chosen.includes(option);
    else element.selectedIndex = chosen[0]?.index ?? element.selectedIndex;
  } else {
    element.value = value;
  }
  if (state() === before) return;
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}
