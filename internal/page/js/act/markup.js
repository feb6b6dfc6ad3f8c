// How a control or a field is built, which tells the same in every language: see Markup in internal/consent.

import { attribute, attributeNames, closest, isDisplayed, isWithin, own, query, queryAll } from "../base/dom.js";
import { LONGEST_NAME } from "../base/limits.js";
import { colourWord } from "../base/palette.js";
import { FIELDS, isField } from "../base/roles.js";
import { squeeze } from "../base/text.js";
import { colourOf } from "../see/colours.js";
import { audienceOf } from "../read/audience.js";
import { BUTTONS } from "./surroundings.js";

/** How much is read: of an attribute, of a control's icons, of the page's other controls, and of a form's words. */
const MOST = { value: 200, icons: 3, others: 60, marked: 30, text: 2000 };

/** The attributes in which developers say what a control does. */
const TELLING = /^(id|name|class|(xlink:)?href|formaction|onclick|data-(?!tooltip|title|original-title|v-).*|hx-.*)$/;

/** A colour is vivid if its channels are this far apart. */
const VIVID = 70;

/**
 * What the developers call a control and its icon. An address counts by its end alone, as its start names the thing.
 * @param {Element} control
 */
function wordsOf(control) {
  const parts = [control, ...queryAll(control, "i, svg, use, [class*=icon]").slice(0, MOST.icons)];
  const said = (/** @type {Element} */ part, /** @type {string} */ name) => {
    const value = (attribute(part, name) ?? "").slice(0, MOST.value);
    if (/\s/.test(value) && name.startsWith("data-")) return name; // it is a text for people
    return value.includes("/") && name !== "class" ? /[^/]*\/?$/.exec(value.split("?")[0])?.[0] : `${name} ${value}`;
  };
  const namesOf = (/** @type {Element} */ part) => /** @type {string[]} */ (attributeNames(part));
  return parts
    .flatMap((part) => namesOf(part).flatMap((name) => (TELLING.test(name) ? said(part, name) : [])))
    .join(" ");
}

/**
 * The word for the colour that a control is filled with or, failing that, written in. It is "" for a dull one.
 * @param {Element} control
 */
function hueOf(control) {
  const { backgroundColor, color } = getComputedStyle(control);
  const isVivid = (/** @type {number[]} */ [red, green, blue, alpha]) =>
    alpha > 0.5 && Math.max(red, green, blue) - Math.min(red, green, blue) >= VIVID;
  const colour = [backgroundColor, color].map(colourOf).find((one) => one && isVivid(one));
  return (colour && colourWord(colour)) ?? "";
}

/**
 * Whether a control is red as a warning, and not because red is the site's own colour.
 * @param {Element} control
 * @param {Element} box its form or dialog
 */
function warns(control, box) {
  if (hueOf(control) !== "red") return false;
  const huesOf = (/** @type {string} */ selector) =>
    queryAll(document.documentElement, selector)
      .filter((other) => !isWithin(other, box))
      .slice(0, MOST.others * 5)
      .filter(isDisplayed)
      .slice(0, MOST.others)
      .map(hueOf)
      .filter(Boolean);
  const isMostlyRed = (/** @type {string[]} */ hues) => hues.filter((hue) => hue === "red").length * 2 > hues.length;
  const buttons = huesOf(BUTTONS);
  const hues = buttons.length ? buttons : huesOf("a[href]");
  return hues.length > 0 && !isMostlyRed(hues);
}

/**
 * Whether a form's only field holds words that the form has marked out for copying, as in "Type DELETE to go on".
 * @param {Element} box
 * @param {HTMLInputElement[]} fields
 */
function isRetyped(box, fields) {
  const typed = fields.length === 1 && fields[0].type === "text" ? squeeze(fields[0].value) : "";
  if (!typed) return false;
  const marked = queryAll(box, "b, strong, code, kbd, em, span")
    .filter((words) => words.compareDocumentPosition(fields[0]) & Node.DOCUMENT_POSITION_FOLLOWING)
    .slice(-MOST.marked)
    .map((words) => squeeze(own(words, "textContent") ?? ""));
  const text = (own(box, "textContent") ?? "").slice(0, MOST.text);
  const quoted = [...text.matchAll(/["«“„']([^"«»“”„']+)["»”“']/g)].map((match) => match[1]);
  return [...marked, ...quoted].includes(typed);
}

/**
 * @param {Element} control
 * @param {Element | null} box its form or dialog
 */
export function markupOf(control, box) {
  const inputs = box ? queryAll(box, FIELDS).filter(isField).slice(0, MOST.others).filter(isDisplayed) : [];
  const fields = /** @type {HTMLInputElement[]} */ (inputs);
  const hasPassword = fields.some((field) => field.type === "password" && field.value !== "");
  return {
    words: wordsOf(control),
    warns: warns(control, box ?? control),
    retyped: !!box && isRetyped(box, fields),
    reauthenticates: hasPassword && audienceOf().signedIn,
  };
}

/**
 * What the developers call a field and its choice, and the caption of the group or the row that it stands in.
 * @param {Element} field
 * @param {Element[]} chosen a list's options
 */
export function fieldMarkupOf(field, chosen) {
  const isTick = field instanceof HTMLInputElement && !isField(field);
  const values = (isTick ? [field] : chosen.slice(0, MOST.icons)).map((one) => attribute(one, "value"));
  const kind = /^(email|tel)$/.exec(attribute(field, "type") ?? "")?.[0].replace("tel", "phone");
  const group = closest(field, "fieldset, [role=group], [role=radiogroup]");
  const row = closest(field, "tr");
  const captions = [group && query(group, ":scope > legend"), row && query(row, ":scope > th")];
  const texts = [group && attribute(group, "aria-label"), ...captions.map((one) => one && own(one, "textContent"))];
  return {
    code: [attribute(field, "id"), kind, ...values].join(" ").slice(0, MOST.value),
    group: squeeze(texts.map((text) => squeeze(text ?? "").slice(0, LONGEST_NAME)).join(" ")),
  };
}
