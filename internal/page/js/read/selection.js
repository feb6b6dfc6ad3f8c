// What the person has selected.

import { childrenOf, closest, focusedElement, parentOf } from "../base/dom.js";
import { FIELDS, isField } from "../base/roles.js";
import { visibleLines } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";

/** A selection is sent this long, so that Go can redact it before it cuts it. */
const LONGEST_SELECTION = 3000;

/** @returns {{text: string, field: Element | null}} what the person has selected, and in which field */
export function selectionOf() {
  const focused = focusedElement();
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    const text = focused.value.slice(focused.selectionStart ?? 0, focused.selectionEnd ?? 0);
    if (text && isShown(scopeOf(focused))) return { text: text.slice(0, LONGEST_SELECTION), field: focused };
  }
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return { text: "", field: null };
  const range = selection.getRangeAt(0);
  const top = range.commonAncestorContainer;
  const around = top instanceof Element ? top : parentOf(top);
  const field = closest(around, FIELDS);
  const lines = visibleLines(
    top instanceof Text ? [top] : childrenOf(around ?? document.documentElement),
    LONGEST_SELECTION,
    { range },
  );
  return { text: lines.join("\n"), field: field && isField(field) ? field : null };
}
