// The options of a custom list: see `menu` in actions/choose.go.

import {
  attribute, boxOf, closest, focusedElement, isDisplayed, isWithin, matches, parentOf, query, queryAll,
} from "../base/dom.js";
import { isDisabled, isReadOnly, roleOf, surfacesOf } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { CONFIRM_WORDS, CREATE_WORDS, DISABLED_CLASS, SELECTED_CLASS, TICKS } from "../base/vocabulary.js";
import { visibleLines } from "../see/lines.js";
import { isShown, overlaps, scopeOf } from "../see/scope.js";
import { isField } from "../read/fields.js";
import { elementOf, enrol } from "../read/identity.js";
import { LONGEST_NAME, nameOf, withoutGlyphs } from "../read/names.js";
import { popupsOf } from "../read/ranks.js";
import { Walk } from "../read/walk.js";
import { confirmerIn, displayOf, popupAround } from "../read/widget.js";
import { contentOf, destinationOf } from "./inspect.js";

/**
 * The options that a list shows now: those that its markup ties to it, or else those of the popup that has appeared.
 * @param {Element} list
 * @param {Walk} walk
 */
function optionsOf(list, walk) {
  const candidates = walk.candidates.filter((candidate) => candidate !== null).filter(({ element }) => element !== list);
  const tied = [list, closest(list, "[role=combobox]") ?? list].flatMap(popupsOf);
  const inTied = ({ element } = candidates[0]) => tied.some((box) => isWithin(element, box)) || (list.role === "listbox" && isWithin(element, list));
  const appeared = ({ element } = candidates[0]) => !!popupAround(element, list) && !overlaps(boxOf(element), boxOf(displayOf(list)), 8);
  const kinds = [/^(option|menuitem|treeitem)/, /^(checkbox|radio)$/, /^(button|link)$/];
  for (const where of [inTied, ({ element } = candidates[0]) => !!popupAround(element, list) && element.role === "option" && !tied.length, appeared]) {
    for (const kind of kinds) {
      const options = candidates.filter((candidate) => kind.test(candidate.role) && where(candidate)).map(({ element }) => element).filter(optionText);
      if (options.length) return options;
    }
  }
  // Items that only a listener far above answers.
  return everywhere("li, [data-value]:not(input)").filter((item) => isDisplayed(item) && popupAround(item, list) && isShown(scopeOf(item)) && optionText(item));
}

/** @param {Element} option */
export function optionText(option) {
  const skip = (/** @type {Element} */ part) => part !== option && matches(part, "[role=group], [role=option], [role=treeitem], [role=menu], ul");
  const lines = visibleLines([option], LONGEST_NAME, { skip }).map(withoutGlyphs).filter((line) => /[\p{L}\d]/u.test(line));
  return lines.join("\n") || (roleOf(option) && roleOf(option) !== "button" ? nameOf(option, roleOf(option)) : "");
}

/** @param {Element} option */
export function isMarked(option) {
  const state = attribute(option, "aria-checked") ?? (matches(option, "input") ? null : query(option, "[aria-checked]")?.ariaChecked);
  const box = /** @type {HTMLInputElement | null} */ (matches(option, "input") ? option : query(option, "input[type=checkbox], input[type=radio]"));
  if (state || box) return state === "true" || !!box?.checked;
  return tickOf(option) ?? (attribute(option, "aria-selected") === "true" || SELECTED_CLASS.test(attribute(option, "class") ?? ""));
}

/**
 * Where a list draws ticks, they alone tell a choice: a class may only mark the row under the arrow keys.
 * @param {Element} option
 */
export function tickOf(option) {
  const tick = query(option, TICKS);
  const hasHiddenTick = (/** @type {Element} */ box) => queryAll(box, TICKS).slice(0, 30).some((other) => !isShown(scopeOf(other)));
  const list = closest(option, "[role=listbox], [role=menu]") ?? parentOf(option);
  return list && hasHiddenTick(list) ? !!tick && isShown(scopeOf(tick)) : undefined;
}

/** @param {Element} element */
export function looksDisabled(element) {
  return isDisabled(element) || DISABLED_CLASS.test(attribute(element, "class") ?? "");
}

/**
 * The field in which a list is searched: its own, or one that has come with its options.
 * @param {Element} list
 * @param {Element | null} popup
 */
function searchOf(list, popup) {
  const focused = focusedElement();
  const near = focused && (isWithin(focused, displayOf(list)) || popupAround(focused, list)) ? [focused] : [];
  return [...near, list, ...(popup ? queryAll(popup, "input") : []), ...queryAll(displayOf(list), "input, textarea")].find((field) =>
    matches(field, "input, textarea, [contenteditable]") && isField(field) && !isReadOnly(field) && attribute(field, "inputmode") !== "none" && surfacesOf(field).length);
}

/** @param {number} id */
export function choices(id) {
  const list = elementOf(id);
  if (!list) return {};
  const walk = new Walk({ characters: 4000, elements: 400 }).run();
  const all = optionsOf(list, walk);
  const options = all.filter((option) => !looksDisabled(option) && !matches(option, "[aria-live], [role=alert]") && !CONFIRM_WORDS.test(optionText(option)));
  const popup = all.length ? popupAround(all[0], list) : null;
  const search = searchOf(list, popup);
  const said = walk.lines.some(({ node }) => node.parentElement && !closest(node.parentElement, "label, legend") && popupAround(node.parentElement, list));
  return {
    options: options.map((option) => ({
      id: enrol(option), name: optionText(option), destination: destinationOf(option), marked: isMarked(option),
      creates: CREATE_WORDS.test(optionText(option)),
    })),
    multiple: options.filter(isMarked).length > 1 ||
      options.some((option) => closest(option, "[aria-multiselectable=true]") || matches(option, "[type=checkbox], [role*=checkbox], :has([type=checkbox], [role=checkbox])")),
    open: all.length > 0 || said || contentOf(list).expanded, floats: !!popup || said, busy: walk.placeholders.busy,
    search: search && enrol(search), confirmer: confirmerIn(popup),
  };
}
