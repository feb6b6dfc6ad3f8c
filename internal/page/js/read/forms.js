// Which form each field is in, so that a form is listed whole or is marked where it is cut: see snapshot/forms.go.

import { closest, own, parentOf, queryAll } from "../base/dom.js";
import { DIALOGS, TOGGLE_ROLES, VALUE_ROLES } from "../base/roles.js";
import { pass } from "../see/pass.js";
/** @import { Candidate } from "./candidates.js" */

const NATIVE_FIELDS = "input:not([type=hidden], [type=submit], [type=button]), select, textarea";

/** All the fields of a document that has no more than this are read, wherever they stand. */
const FEW_FIELDS = 100;

/** @type {(control: Candidate) => boolean} */
export const takesValue = ({ role }) => VALUE_ROLES.has(role) || TOGGLE_ROLES.has(role);

/** @param {Element} field those that no markup groups count as one form */
const formOf = (field) => closest(field, `form, ${DIALOGS}`) ?? document.documentElement;

/** @param {Candidate} control a box that starts a table's row only picks that row */
function picksRow({ element, role }) {
  const cell = role === "checkbox" && closest(element, "td, th, [role=gridcell], [role=cell]");
  return !!cell && !own(cell, "previousElementSibling") && !!own(cell, "nextElementSibling");
}

/** The fields, with their ancestors, which a walk must not skip. */
export function fewFields() {
  const fields = document.querySelectorAll(NATIVE_FIELDS);
  /** @type {Set<Element>} */
  const wanted = new Set();
  for (const field of fields.length <= FEW_FIELDS ? fields : []) {
    for (let at = /** @type {Element | null} */ (field); at && !wanted.has(at); at = parentOf(at)) wanted.add(at);
  }
  return wanted;
}

/**
 * Groups the fields by their forms, and adds to those that are kept the rest of each form that a reply could hold.
 * @param {Candidate[]} candidates
 * @param {Set<Candidate>} kept
 * @param {number} budget
 * @returns {Map<Element, {form: number, cut?: boolean}>} cut tells that the form's next field is not kept
 */
export function keepForms(candidates, kept, budget) {
  const fields = candidates.filter((one) => takesValue(one) && !one.inMenu && !picksRow(one));
  const places = new Map();
  [...Map.groupBy(fields, ({ element }) => formOf(element))].forEach(([form, group], n) => {
    if (!group.some((field) => kept.has(field))) return;
    if (group.length <= budget) group.forEach((field) => kept.add(field));
    group.forEach((field, i) => {
      const cut = i + 1 < group.length ? !kept.has(group[i + 1]) : endWasSkipped(form);
      places.set(field.element, { form: n + 1, cut: cut || undefined });
    });
  });
  return places;
}

/** @param {Element} form */
function endWasSkipped(form) {
  const last = queryAll(form, NATIVE_FIELDS).at(-1);
  return !!last && !pass.scopes.has(last) && formOf(last) === form && last.checkVisibility();
}
