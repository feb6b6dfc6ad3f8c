// Text that the person has typed and not yet sent, which leaving the page would lose.

import { focusedElement, matches, own } from "../base/dom.js";
import { everywhere, survey } from "../base/survey.js";
import { isShown, scopeOf } from "../see/scope.js";
import { valueOf } from "../read/fields.js";

/** @type {WeakSet<Element>} the fields whose whole text is the agent's */
export const agentsOwn = new WeakSet();

const TEXTS = "textarea, [contenteditable], input:is(:not([type]), [type=text], [type=email], [type=tel], [type=url])";
const SEARCHES = "search *, [role=search] *, [role=searchbox], [role=combobox], [name=q]";

/**
 * The browser knows which fields were edited, once they have lost the focus. Of a rich editor it does not.
 * @param {Element} field
 */
function wasEdited(field) {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement))
    return own(field, "isContentEditable");
  return !field.readOnly && (matches(field, ":user-valid, :user-invalid") || field === focusedElement());
}

export function holdsDraft() {
  if (!navigator.userActivation.hasBeenActive) return false;
  survey();
  return everywhere(TEXTS).some(
    (field) =>
      !agentsOwn.has(field) &&
      wasEdited(field) &&
      !matches(field, SEARCHES) &&
      isShown(scopeOf(field)) &&
      valueOf(field).trim(),
  );
}
