// The options of a custom list.

import {
  attribute,
  boxOf,
  closest,
  focusedElement,
  isDisplayed,
  isWithin,
  matches,
  partsOf,
  queryAll,
} from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { isField, isReadOnly } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { CONFIRM_WORDS, CREATE_WORDS } from "../base/vocabulary.js";
import { floatingAround, isShown, scopeOf } from "../see/scope.js";
import { popupsOf, surfacesOf } from "../see/surfaces.js";
import { displayOf } from "../read/display.js";
import { elementOf, idOf } from "../read/identity.js";
import { isMarked, looksDisabled } from "../read/states.js";
import { Walk } from "../read/walk.js";
import { contentOf, destinationOf } from "./inspect.js";
import { optionText } from "./pieces.js";
import { confirmerIn, isOverhung, popupAround } from "./popups.js";

/**
 * The options that a list shows now: those that its markup ties to it, or else those of the popup that has appeared.
 * @param {Element} list
 * @param {Walk} walk
 */
function optionsOf(list, walk) {
  const controls = walk.controls.list.filter(({ element }) => element !== list);
  const tied = [list, closest(list, "[role=combobox]") ?? list].flatMap(popupsOf);
  /** @type {((element: Element) => unknown)[]} the surest place first */
  const places = [
    (element) => tied.some((box) => isWithin(element, box)) || (list.role === "listbox" && isWithin(element, list)),
    (element) => !tied.length && element.role === "option" && popupAround(element, list),
    (element) => popupAround(element, list) && !overlaps(boxOf(element), boxOf(displayOf(list)), 8),
  ];
  for (const isThere of places) {
    for (const roles of [/^(option|menuitem|treeitem)/, /^(checkbox|radio)$/, /^(button|link)$/]) {
      const ofRole = controls.filter(({ role }) => roles.test(role)).map(({ element }) => element);
      const options = ofRole.filter(isThere).filter(optionText);
      if (options.length) return options;
    }
  }
  // Items that only a listener far above answers.
  return everywhere("li, [data-value]:not(input)").filter(
    (item) => isDisplayed(item) && popupAround(item, list) && isShown(scopeOf(item)) && optionText(item),
  );
}

/**
 * The field in which a list is searched: its own, or one that has come with its options.
 * @param {Element} list
 * @param {Element | null} popup
 */
function searchOf(list, popup) {
  const focused = focusedElement();
  // A popup may have nothing in it but its search, until that is used.
  const box = focused && list.ariaExpanded === "true" && floatingAround(scopeOf(focused), 12);
  const isNear = focused && (isWithin(focused, displayOf(list)) || popupAround(focused, list));
  const near = focused && (isNear || (box && !isWithin(list, box))) ? [focused] : [];
  return [
    ...near,
    list,
    ...(popup ? queryAll(popup, "input") : []),
    ...queryAll(displayOf(list), "input, textarea"),
  ].find(
    (field) =>
      matches(field, "input, textarea, [contenteditable]") &&
      isField(field) &&
      !isReadOnly(field) &&
      attribute(field, "inputmode") !== "none" &&
      surfacesOf(field).length,
  );
}

/** @param {Element} option */
function isOneOfSeveral(option) {
  const isCheckbox = (/** @type {Element} */ part) => matches(part, "[type=checkbox], [role*=checkbox]");
  return closest(option, "[aria-multiselectable=true]") || [option, ...partsOf(option)].some(isCheckbox);
}

/** @param {number} id */
export function readMenu(id) {
  const list = elementOf(id);
  if (!list) return {};
  const walk = new Walk({ characters: 4000, elements: 400 }).run();
  const all = optionsOf(list, walk);
  const names = new Map(all.map((option) => [option, optionText(option)]));
  const nameOf = (/** @type {Element} */ option) => names.get(option) ?? "";
  const options = all.filter(
    (option) =>
      !looksDisabled(option) && !matches(option, "[aria-live], [role=alert]") && !CONFIRM_WORDS.test(nameOf(option)),
  );
  const popup = all.length ? popupAround(all[0], list) : null;
  const search = searchOf(list, popup);
  const said = walk.lines.some(
    ({ node }) =>
      node.parentElement && !closest(node.parentElement, "label, legend") && popupAround(node.parentElement, list),
  );
  return {
    options: options.map((option) => ({
      id: idOf(option),
      name: nameOf(option),
      destination: destinationOf(option),
      marked: isMarked(option),
      creates: CREATE_WORDS.test(nameOf(option)),
    })),
    multiple: options.filter(isMarked).length > 1 || options.some(isOneOfSeveral),
    open: all.length > 0 || said || contentOf(list).expanded,
    floats: !!popup || said,
    overhung: isOverhung(list),
    busy: walk.placeholders.busy,
    search: search && idOf(search),
    confirmer: confirmerIn(popup),
  };
}
