// What Go needs to know of each field to tell whether it holds a secret; see Field in internal/secret.

import { OPAQUE, attribute, boxOf, childrenOf, closest, own, parentOf, referredBy } from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { serialOf } from "../base/registry.js";
import { FIELDS, isEditor, isField, isReadOnly, roleOf, sectionsOf } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { squeeze } from "../base/text.js";
import { FLOATING_LABELS, MASKING_FONT } from "../base/vocabulary.js";
import { drawnEditorOf, editorLines } from "../see/editors.js";
import { readableLength } from "../see/legible.js";
import { visibleLines } from "../see/lines.js";
import { scopeOf } from "../see/scope.js";
import { displayOf, textsIn } from "./display.js";
import { accessibleName } from "./names.js";

/** How many empty fields that are not listed are described: they matter only as the neighbours of others. */
const MAX_IDLE_FIELDS = 200;

/** How much of a field's content is sent. */
const LONGEST_VALUE = 20_000;

/** @type {WeakSet<Element>} */
const oncePasswords = new WeakSet();

/**
 * What a field holds, as a person reads it.
 * @param {Element} element
 */
export function valueOf(element) {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => squeeze(option.label)).join(", ");
  if (drawnEditorOf(element)) return editorLines(element, LONGEST_VALUE).join("\n");
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLInputElement) {
    // A custom list draws its choice beside an input that stays empty.
    if (element.value || element.role !== "combobox") return element.value;
    return element.ariaAutoComplete === "none" && !element.readOnly
      ? ""
      : textsIn(displayOf(element), element)
          .map(([, text]) => text)
          .join(", ");
  }
  const sections = sectionsOf(element);
  if (sections.length) {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const last = sections[sections.length - 1];
    let shown = "";
    texts.currentNode = sections[0];
    for (
      let node;
      (node = /** @type {Text | null} */ (texts.nextNode())) &&
      node.compareDocumentPosition(last) !== Node.DOCUMENT_POSITION_PRECEDING;
    ) {
      const scope = node.parentElement && scopeOf(node.parentElement);
      if (scope && (!node.data.trim() || readableLength(node, scope))) shown += node.data;
    }
    return /\d/.test(shown) ? squeeze(shown) : "";
  }
  const hangs = (/** @type {Element} */ part) =>
    roleOf(element) === "combobox" && boxOf(part).height > 0 && !overlaps(boxOf(part), boxOf(element), 4);
  return visibleLines(childrenOf(element), LONGEST_VALUE, { skip: hangs }).join("\n");
}

/**
 * Describes the document's fields, wherever they are: a secret far below may be repeated above.
 * @param {Set<Element>} listed those that must be among them
 */
export function describeFields(listed) {
  /** @type {Map<Element, number>} */
  const indexOf = new Map();
  /** @type {Map<Element | null, number>} */
  const forms = new Map([[null, 0]]);
  const fields = [];
  const all = [...new Set([...everywhere(FIELDS), ...listed])].filter(isField);
  const groups = groupsOf(all);
  const wrappers = wrapperFinder(all);
  let idle = 0;
  for (const element of all) {
    const input = /** @type {HTMLInputElement} */ (element);
    const native = /^(input|select|textarea)$/.test(element.localName);
    const type =
      element instanceof HTMLInputElement
        ? element.type
        : native
          ? element.localName
          : roleOf(element) === "combobox" && !isEditor(element)
            ? "select"
            : "editable";
    const value = valueOf(element).slice(0, LONGEST_VALUE);
    if (type === "password") oncePasswords.add(element);
    if (!value && !listed.has(element) && (type === "hidden" || idle++ >= MAX_IDLE_FIELDS)) continue;
    const form = (native ? input.form : null) ?? closest(element, "form");
    if (!forms.has(form)) forms.set(form, forms.size);
    const get = (/** @type {string} */ name) => attribute(element, name)?.slice(0, 200) || undefined;
    indexOf.set(element, fields.length);
    fields.push({
      key: serialOf(element),
      site: location.host,
      type,
      value: value || undefined,
      form: forms.get(form),
      group: groups.get(element),
      autocomplete: get("autocomplete"),
      name: get("name"),
      id: get("id"),
      class: get("class"),
      placeholder: get("placeholder"),
      inputMode: get("inputmode"),
      maxLength: input.maxLength > 0 ? input.maxLength : undefined,
      readOnly: isReadOnly(element) || undefined,
      wasPassword: oncePasswords.has(element) || undefined,
      ...(type === "hidden" ? {} : surroundingsOf(element, form, wrappers(element))),
    });
  }
  return { fields, indexOf };
}

/**
 * @param {Element} element
 * @param {Element | null} form
 * @param {Element[]} wrappers
 */
function surroundingsOf(element, form, wrappers) {
  const style = getComputedStyle(element);
  const marks = element
    .getAttributeNames()
    .filter((name) =>
      /^(title|formcontrolname|ng-model|data-(testid|test|qa|cy|name|field|type|role|id|tid|mask|stripe))$/.test(name),
    );
  const legend = closest(element, "fieldset")?.querySelector("legend")?.textContent ?? headingBefore(element);
  const described = referredBy(element, "aria-describedby").map((other) => other.textContent);
  return {
    label: accessibleName(element, "textbox") || undefined,
    marks: marks.map((name) => attribute(element, name)?.slice(0, 100)).join(" ") || undefined,
    wrapper:
      squeeze(wrappers.flatMap((wrapper) => [attribute(wrapper, "id"), attribute(wrapper, "class")]).join(" ")).slice(
        0,
        200,
      ) || undefined,
    nearby: squeeze([captionOf(element, wrappers.at(-1)), ...described].join(" ")).slice(0, 200) || undefined,
    section:
      squeeze([legend, ...["name", "id", "class"].map((name) => form && attribute(form, name))].join(" ")).slice(
        0,
        200,
      ) || undefined,
    suggests:
      element.matches("[role=combobox], [list], [aria-autocomplete=list], [aria-autocomplete=both]") || undefined,
    masked:
      style.getPropertyValue("-webkit-text-security") !== "none" || MASKING_FONT.test(style.fontFamily) || undefined,
  };
}

/**
 * Makes a function that lists the few elements around a field that hold no other field, the innermost first.
 * @param {Element[]} fields
 * @returns {(field: Element) => Element[]}
 */
function wrapperFinder(fields) {
  const typed = fields.filter((field) => !field.matches("[type=hidden]"));
  const places = new Map(typed.map((field, place) => [field, place]));
  return (field) => {
    const place = places.get(field) ?? 0;
    const wrappers = [];
    for (let at = field.parentElement; at && wrappers.length < 3; at = at.parentElement) {
      if (at instanceof HTMLFormElement || at instanceof HTMLBodyElement) break;
      if (at.contains(typed[place - 1] ?? null) || at.contains(typed[place + 1] ?? null)) break;
      wrappers.push(at);
    }
    return wrappers;
  };
}

/**
 * The text that stands for a field's label. A floating label follows its field, and then the text before the field
 * is the label of another.
 * @param {Element} element
 * @param {Element | undefined} wrapper
 */
function captionOf(element, wrapper) {
  const label = wrapper?.querySelector(FLOATING_LABELS);
  const follows =
    label &&
    element.compareDocumentPosition(label) === Node.DOCUMENT_POSITION_FOLLOWING &&
    !label.querySelector("input");
  return (follows && label.textContent?.trim().slice(0, 120)) || textBefore(element);
}

/**
 * The nearest text before a field, unless another field stands between.
 * @param {Element} element
 */
function textBefore(element) {
  /** @type {Node | null} */
  let node = element;
  for (let steps = 0; node && steps < 40; steps++) {
    const previous = /** @type {Node | null} */ (own(node, "previousSibling"));
    if (!previous) {
      node = parentOf(node);
      continue;
    }
    for (
      node = previous;
      node instanceof Element && !OPAQUE.has(node.localName) && !isField(node) && own(node, "lastChild");
    )
      node = own(node, "lastChild");
    if (node instanceof Element && isField(node) && !node.matches("[type=hidden]")) return "";
    if (node instanceof Text && /[\p{L}\d]/u.test(node.data))
      return (node.parentElement?.contains(element) ? node.data : (node.parentElement?.textContent ?? ""))
        .trim()
        .slice(-120);
  }
  return "";
}

/**
 * The text of the nearest heading above a field.
 * @param {Element} element
 */
function headingBefore(element) {
  /** @type {Element | null} */
  let at = element;
  for (let steps = 0; at && steps < 30; steps++) {
    at = own(at, "previousElementSibling") ?? parentOf(at);
    if (at && /^h[1-6]$/.test(at.localName)) return at.textContent;
  }
  return "";
}

/**
 * Numbers the runs of three or more like inputs with no words between them, such as the boxes of a code.
 * @param {Element[]} fields
 */
function groupsOf(fields) {
  /** @type {Map<Element, number>} */
  const groups = new Map();
  const inputs = fields.filter((field) => field instanceof HTMLInputElement && field.type !== "hidden");
  /** @type {(a: Element, b: Element) => boolean} */
  const adjacent = (a, b) => {
    const [one, two] = [boxOf(a), boxOf(b)];
    const alike =
      one.width < 120 &&
      Math.abs(one.width - two.width) < 8 &&
      Math.abs(one.top - two.top) < 4 &&
      two.left - one.right < 60;
    const narrow = (/** @type {Element} */ input) => attribute(input, "maxlength") === "1";
    return (alike && one.width > 0 && !textBefore(b)) || (narrow(a) && narrow(b));
  };
  for (let start = 0, end; start < inputs.length; start = end) {
    for (end = start + 1; end < inputs.length && adjacent(inputs[end - 1], inputs[end]);) end++;
    if (end - start >= 3) for (const input of inputs.slice(start, end)) groups.set(input, start + 1);
  }
  return groups;
}
