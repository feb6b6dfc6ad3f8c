// What a person would read before using a control, for Go to judge whether to ask them: see `stakes` in actions/consent.go.

import {
  OPAQUE, attribute, childrenOf, closest, lineage, matches, own, parentOf, query, queryAll, referredBy, tagOf,
} from "../base/dom.js";
import { LONGEST_NAME } from "../base/limits.js";
import { documentKey, listening } from "../base/registry.js";
import {
  DIALOGS, FIELDS, HEADINGS, TOGGLE_ROLES, VALUE_ROLES, checkedOf, isField, roleOf, usableOptions,
} from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { squeeze } from "../base/text.js";
import { readableLength } from "../see/legible.js";
import { visibleText } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { describeFields, valueOf } from "../read/fields.js";
import { elementOf } from "../read/identity.js";
import { accessibleName, nameOf } from "../read/names.js";
import { currentElement } from "./inspect.js";
/** @import { Scope } from "../see/scope.js" */

/** How many characters before and after a control are read, and how many nodes are looked at for them. */
const SURROUNDINGS = { before: 500, after: 200, nodes: 250 };

const BOXES = `${DIALOGS}, form, fieldset, section, article, tr, li, [role=row]`;
const BUTTONS = "button, [role=button], [type=submit], [type=button], [type=image]";

/**
 * The words on one side of a control, as far as a heading or the edge of its box.
 * @param {Element} control
 * @param {boolean} forwards
 */
function wordsBeside(control, forwards) {
  const said = { heading: "", texts: /** @type {string[]} */ ([]) };
  let [room, nodes] = [forwards ? SURROUNDINGS.after : SURROUNDINGS.before, SURROUNDINGS.nodes];
  /** @type {(node: Node, scope: Scope | null) => boolean} whether to go on */
  const read = (node, scope) => {
    if (node instanceof Text && room > 0 && scope && node.data.trim() && readableLength(node, scope)) {
      said.texts.push(forwards ? node.data.slice(0, room) : node.data.slice(-room));
      room -= node.length;
    }
    const inner = node instanceof Element && !OPAQUE.has(tagOf(node)) && !isField(node) && scopeOf(node);
    if (!inner || matches(node, `${BUTTONS}, nav`)) return nodes-- > 0;
    if (matches(node, `${HEADINGS}, legend`)) {
      said.heading = visibleText(node, 200);
      return false;
    }
    if (matches(node, BOXES) && query(node, BUTTONS)) return nodes-- > 0; // it is about its own button
    return nodes-- > 0 && (forwards ? childrenOf(node) : childrenOf(node).reverse()).every((child) => read(child, inner));
  };
  for (let at = control, parent; (parent = parentOf(at)); at = parent) {
    const siblings = childrenOf(parent);
    const index = siblings.indexOf(at);
    const scope = scopeOf(parent);
    if (!(forwards ? siblings.slice(index + 1, index + 30) : siblings.slice(Math.max(index - 30, 0), index).reverse()).every((node) => read(node, scope))) break;
    if (matches(parent, DIALOGS)) break;
    if (matches(parent, "tr, li, article, [role=row]") && said.texts.length) room = 0;
    if (forwards && matches(parent, BOXES)) break;
  }
  return { heading: said.heading, text: squeeze((forwards ? said.texts : said.texts.reverse()).join(" ")) };
}

/** @param {Element} control */
function surroundingsOfControl(control) {
  const [before, after] = [wordsBeside(control, false), wordsBeside(control, true)];
  const dialog = closest(control, DIALOGS);
  return { heading: before.heading || (dialog ? accessibleName(dialog, "listbox") : ""), text: `${before.text} ${attribute(control, "title") ?? ""} ${after.text}`.trim() };
}

/**
 * @param {number[]} ids
 * @returns {({heading: string, text: string} | undefined)[]} the words around each control, unless it has gone
 */
export function surroundings(ids) {
  return ids.map(elementOf).map((control) => control && surroundingsOfControl(control));
}

/** @param {Element} field the buttons that Enter in it may press */
function defaultButtonsOf(field) {
  const { form } = /** @type {HTMLInputElement} */ (field);
  const submit = form && queryAll(form, "button, input").concat(form.id ? everywhere(`[form="${CSS.escape(form.id)}"]`) : []).find((button) => /^(submit|image)$/.test(Reflect.get(button, "type")));
  if (submit) return [submit];
  const follows = (/** @type {Element} */ button) => field.compareDocumentPosition(button) === Node.DOCUMENT_POSITION_FOLLOWING && isShown(scopeOf(button));
  return lineage(field).slice(1, 5).filter((box) => box !== document.body || !matches(field, "[type=search], textarea")).map((box) => queryAll(box, BUTTONS).filter(follows)).find((some) => some.length)?.slice(0, 3) ?? [];
}

/**
 * The controls that an input to an element may commit.
 * @param {Element} element
 * @param {string} input "click", "point" for a click at a given point, or a key's name
 * @returns {Element[]}
 */
function committedBy(element, input) {
  const role = roleOf(element);
  const label = closest(element, "label");
  if (input === "click") return label instanceof HTMLLabelElement && label.control && !role ? [label.control] : VALUE_ROLES.has(role) ? [] : [element];
  if (input === "point") return [element, ...queryAll(element, "*").filter((part) => listening.has(part)).slice(0, 20)];
  const presses = input === "Enter" || input === " ";
  if (element instanceof HTMLSelectElement) return [...usableOptions(element).filter((option) => !option.selected).slice(0, 50), ...(presses ? defaultButtonsOf(element) : [])];
  if (role === "radio" && !presses) return queryAll(closest(element, `[role=radiogroup], ${BOXES}, body`) ?? element, "[type=radio], [role=radio]").slice(0, 20);
  if (!presses) return [];
  const active = referredBy(element, "aria-activedescendant");
  if (isField(element) || matches(element, "[type=checkbox], [type=radio], [type=range]")) return input === " " ? (isField(element) ? [] : [element]) : [...active, ...defaultButtonsOf(element)];
  const dialog = role ? null : everywhere(DIALOGS).findLast((box) => isShown(scopeOf(box)));
  return [...active, element, ...(dialog ? queryAll(dialog, BUTTONS).slice(-6) : [])];
}

/** @param {{id: number, input: string, options?: number[]}} request options are those that a native list is to be given */
export function stakes({ id, input, options }) {
  const element = currentElement(id, false);
  if (!element) return null;
  const controls = options && element instanceof HTMLSelectElement ? usableOptions(element).filter((option, i) => options.includes(i) && !option.selected) : committedBy(element, input);
  const box = closest(element, `form, ${DIALOGS}`) ?? closest(element, BOXES);
  const filled = (box ? queryAll(box, FIELDS) : [element]).filter((field) => isField(field) && isShown(scopeOf(field)) && valueOf(field)).slice(0, 8);
  const { fields, indexOf } = describeFields(new Set(filled));
  const hasSubmit = !!(/** @type {HTMLInputElement} */ (element).form && defaultButtonsOf(element).length);
  const ticked = box ? queryAll(box, "input:checked").slice(0, 8).map((input) => nameOf(input, roleOf(input))) : [];
  return {
    key: documentKey, fields,
    values: filled.map((field) => ({ name: nameOf(field, roleOf(field)), value: valueOf(field).slice(0, LONGEST_NAME), field: indexOf.get(field) })),
    selected: selectedLength(element), ticked,
    // A tick in a form commits nothing until the form is sent.
    controls: controls.filter((control) => !TOGGLE_ROLES.has(roleOf(control)) || !(hasSubmit && control === element)).flatMap((control) => {
      const list = control instanceof HTMLOptionElement ? element : null;
      const role = list ? "option" : roleOf(control) || "button";
      const name = list ? `${control.textContent}` : roleOf(control) || (own(control, "textContent")?.length ?? 0) < LONGEST_NAME ? nameOf(control, role) : "";
      const step = { role, on: TOGGLE_ROLES.has(role) && checkedOf(control) === true, ...surroundingsOfControl(list ?? control) };
      // A label or an aria-label may call a button one thing while it says another, and either may tell of the risk.
      const drawn = matches(control, BUTTONS) && (control instanceof HTMLInputElement ? control.value : visibleText(control, LONGEST_NAME));
      return [...new Set([drawn || name, name])].map((said) => ({ ...step, name: said }));
    }),
  };
}

/** @param {Element} field */
function selectedLength(field) {
  if (field instanceof HTMLTextAreaElement) return field.selectionEnd - field.selectionStart;
  return own(field, "isContentEditable") ? String(getSelection()).length : 0;
}
