// What an input to an element would do, for Go to judge whether to ask the person: see Step in internal/consent.

import { attribute, closest, isWithin, lineage, matches, own, queryAll, referredBy } from "../base/dom.js";
import { LONGEST_NAME } from "../base/limits.js";
import { listening } from "../base/registry.js";
import { TOGGLE_ROLES, VALUE_ROLES, checkedOf, isField, roleOf, usableOptions } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { visibleText } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { describeFields } from "../read/fields.js";
import { nameOf } from "../read/names.js";
import { changedFields, contentOf, currentElement, noteOriginal } from "./inspect.js";
import { fieldMarkupOf, markupOf } from "./markup.js";
import { dialogOf, placeOf, topDialog } from "./place.js";
import { BOXES, BUTTONS, surroundingsOf } from "./surroundings.js";

/** How many controls one input is taken to work at most, and how much of its form is told. */
const MOST = { options: 50, parts: 20, dialogButtons: 6, buttonsAfterField: 3, changes: 30, value: 1000 };

/**
 * The buttons that Enter in a field may press: its form's, or else the first few that follow it.
 * @param {Element} field
 */
function defaultButtonsOf(field) {
  const { form } = /** @type {HTMLInputElement} */ (field);
  const outside = form?.id ? everywhere(`[form="${CSS.escape(form.id)}"]`) : [];
  const submit = [...(form ? queryAll(form, "button, input") : []), ...outside].find((button) =>
    /^(submit|image)$/.test(Reflect.get(button, "type")),
  );
  if (submit) return [submit];
  const follows = (/** @type {Element} */ button) =>
    field.compareDocumentPosition(button) === Node.DOCUMENT_POSITION_FOLLOWING && isShown(scopeOf(button));
  for (const box of lineage(field).slice(1, 5)) {
    if (box === document.body && matches(field, "[type=search], textarea")) break;
    const buttons = queryAll(box, BUTTONS).filter(follows);
    if (buttons.length) return buttons.slice(0, MOST.buttonsAfterField);
  }
  return [];
}

/** @param {Element} element */
function workedByClick(element) {
  const role = roleOf(element);
  const label = closest(element, "label");
  if (label instanceof HTMLLabelElement && label.control && !role) return [label.control];
  return VALUE_ROLES.has(role) ? [] : [element];
}

/**
 * @param {Element} element
 * @param {string} key
 * @returns {Element[]}
 */
function workedByKey(element, key) {
  const role = roleOf(element);
  const presses = key === "Enter" || key === " ";
  if (element instanceof HTMLSelectElement) {
    const others = usableOptions(element).filter((option) => !option.selected);
    return [...others.slice(0, MOST.options), ...(presses ? defaultButtonsOf(element) : [])];
  }
  if (role === "radio" && !presses) {
    const group = closest(element, `[role=radiogroup], ${BOXES}, body`) ?? element;
    return queryAll(group, "[type=radio], [role=radio]").slice(0, MOST.parts);
  }
  if (!presses) return [];
  const active = referredBy(element, "aria-activedescendant");
  if (isField(element)) return key === " " ? [] : [...active, ...defaultButtonsOf(element)];
  if (matches(element, "[type=checkbox], [type=radio], [type=range]")) {
    return key === " " ? [element] : [...active, ...defaultButtonsOf(element)];
  }
  const dialog = role ? null : topDialog();
  return [...active, element, ...(dialog ? queryAll(dialog, BUTTONS).slice(-MOST.dialogButtons) : [])];
}

/**
 * The controls that an input to an element may work.
 * @param {Element} element
 * @param {{key?: string, atPoint?: boolean, options?: number[]}} input
 */
function workedBy(element, { key, atPoint, options }) {
  if (options && element instanceof HTMLSelectElement) {
    return usableOptions(element).filter((option, i) => options.includes(i) && !option.selected);
  }
  if (key) return workedByKey(element, key);
  if (!atPoint) return workedByClick(element);
  return [
    element,
    ...queryAll(element, "*")
      .filter((part) => listening.has(part))
      .slice(0, MOST.parts),
  ];
}

/** @param {Element} element the form or the dialog that it belongs to */
function boxAround(element) {
  return /** @type {HTMLInputElement} */ (element).form ?? closest(element, "form") ?? dialogOf(element);
}

/**
 * A label may call a button one thing while it says another, and either may tell of the risk. So it is given twice.
 * @param {Element} control
 */
function describeControl(control) {
  const list = control instanceof HTMLOptionElement ? closest(control, "select") : null;
  const role = list ? "option" : roleOf(control) || "button";
  const hasName = roleOf(control) || (own(control, "textContent")?.length ?? 0) < LONGEST_NAME;
  const name = list ? `${control.textContent}` : hasName ? nameOf(control, role) : "";
  const face = control instanceof HTMLInputElement ? control.value : visibleText(control, LONGEST_NAME);
  const described = {
    role,
    on: TOGGLE_ROLES.has(role) && checkedOf(control) === true,
    sets: {
      label: list ? nameOf(list, roleOf(list)) : name,
      key: attribute(list ?? control, "name") ?? "",
      value: "",
      choice: true,
      ...fieldMarkupOf(list ?? control, list ? [control] : []),
    },
    markup: markupOf(control, list ? null : boxAround(control)),
    ...surroundingsOf(list ?? control),
  };
  return [...new Set([(matches(control, BUTTONS) && face) || name, name])].map((said) => ({
    ...described,
    name: said,
  }));
}

/**
 * @param {Element} field
 * @param {number | undefined} index its place among the document's fields, by which Go tells a secret one
 */
function describeChange(field, index) {
  const { value, chosen, checked } = contentOf(field);
  const role = roleOf(field);
  const tick = checked ? "✓" : "✗";
  return {
    label: nameOf(field, role),
    key: attribute(field, "name") ?? "",
    value: TOGGLE_ROLES.has(role) ? tick : (chosen?.join(", ") ?? value ?? "").slice(0, MOST.value),
    choice: !isField(field) || role === "combobox",
    ...fieldMarkupOf(field, field instanceof HTMLSelectElement ? [...field.selectedOptions] : []),
    field: index,
  };
}

/** @param {Element} field */
function selectedLength(field) {
  if (field instanceof HTMLTextAreaElement) return field.selectionEnd - field.selectionStart;
  return own(field, "isContentEditable") ? String(getSelection()).length : 0;
}

/**
 * @param {{id: number, key?: string, atPoint?: boolean, options?: number[]}} input with neither key nor options, a
 *   click
 */
export function readStep(input) {
  const element = currentElement(input.id, false);
  if (!element) return null;
  const worked = workedBy(element, input);
  worked.filter((control) => TOGGLE_ROLES.has(roleOf(control))).forEach(noteOriginal);
  const { form } = /** @type {HTMLInputElement} */ (element);
  // A tick in a form commits nothing until the form is sent.
  const waitsForItsForm = TOGGLE_ROLES.has(roleOf(element)) && !!form && defaultButtonsOf(element).length > 0;
  const box = boxAround(element) ?? document.documentElement;
  const changed = changedFields()
    .filter((field) => isWithin(field, box))
    .slice(-MOST.changes);
  const { fields, indexOf } = describeFields(new Set(changed));
  return {
    fields,
    changes: changed.map((field) => describeChange(field, indexOf.get(field))),
    controls: worked.filter((control) => control !== element || !waitsForItsForm).flatMap(describeControl),
    around: surroundingsOf(element),
    inField: isField(element) || VALUE_ROLES.has(roleOf(element)),
    selected: selectedLength(element),
    place: placeOf(element, true),
  };
}
