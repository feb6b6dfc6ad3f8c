// Names, by the W3C accessible-name computation. Where it gives nothing, hints.js guesses.
// Two departures: a field's content is never part of a name, since it may be a secret. And what an icon or a second
// label only repeats is said once.

import { OPAQUE, attribute, childrenOf, isDisplayed, referredBy } from "../base/dom.js";
import { FAINTEST, LONGEST_NAME } from "../base/limits.js";
import { VALUE_ROLES, isField, roleOf } from "../base/roles.js";
import { squeeze, withoutGlyphs } from "../base/text.js";
import { hoverRowOf } from "../see/hover.js";
import { isMasked, visibleLines } from "../see/lines.js";
import { signBetween } from "../see/marks.js";
import { pass } from "../see/pass.js";
import { labelsOf } from "../see/surfaces.js";
import { takesDrop } from "./draggable.js";
import { guessName } from "./hints.js";

/**
 * @typedef {object} Naming
 * @property {Element} subject the element that is being named
 * @property {boolean} referred within the target of an aria-labelledby, which is not followed twice
 * @property {boolean} hiddenToo that target is hidden, so what is hidden in it counts
 * @property {boolean} plain generated content counts only where there is no other: asking for it is slow, and links are
 *   many
 * @property {Text | null} lastText
 * @property {{left: number}} budget how many more nodes may be visited
 */

/**
 * @param {Element} element
 * @param {string} role
 */
export function accessibleName(element, role) {
  if (!VALUE_ROLES.has(role)) return computeName(element, role);
  if (!pass.fieldNames.has(element)) pass.fieldNames.set(element, computeName(element, role));
  return /** @type {string} */ (pass.fieldNames.get(element));
}

/** @type {(element: Element, role: string) => string} */
function computeName(element, role) {
  /** @type {Naming} */
  const naming = {
    subject: element,
    referred: false,
    hiddenToo: !VALUE_ROLES.has(role) && !isDisplayed(element) && !!hoverRowOf(element),
    plain: role === "link",
    lastText: null,
    budget: { left: 300 },
  };
  const fromContent = !VALUE_ROLES.has(role) && !OPAQUE.has(element.localName);
  const name =
    squeeze(givenName(element, naming)) ||
    (fromContent && squeeze(contentName(element, naming))) ||
    squeeze(
      attribute(element, "title") || attribute(element, "placeholder") || attribute(element, "aria-placeholder") || "",
    );
  return name.slice(0, LONGEST_NAME).replace(/(\d) (?=[,^]\d)/g, "$1"); // raised digits may be in a box of their own
}

/** @type {(text: string, words: string) => boolean} */
const holdsWords = (text, words) => ` ${squeeze(text)} `.includes(` ${squeeze(words)} `);

/**
 * The name that the markup gives outright.
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function givenName(element, naming) {
  const referred = naming.referred ? "" : namesOf(referredBy(element, "aria-labelledby"), element, naming);
  const labelled = referred || attribute(element, "aria-label")?.trim();
  if (labelled) return labelled;
  if (
    element === naming.subject &&
    !(element instanceof HTMLFormElement) &&
    ("labels" in element || VALUE_ROLES.has(attribute(element, "role") ?? ""))
  ) {
    const label = namesOf(
      labelsOf(element).filter((other) => isExposed(other) || labelsOf(element).length === 1),
      element,
      naming,
    );
    if (label) return label;
  }
  if (element instanceof HTMLInputElement) {
    if (element.type === "image") return element.alt || element.getAttribute("value") || "";
    const unnamed = { submit: "Submit", reset: "Reset", button: "" }[element.type];
    if (unnamed !== undefined) return element.getAttribute("value") ?? unnamed;
  }
  if (element instanceof HTMLImageElement) {
    return element.role === "presentation" || element.role === "none"
      ? ""
      : (element.getAttribute("alt") ?? element.title);
  }
  return element instanceof SVGElement ? (element.querySelector(":scope > title")?.textContent ?? "") : "";
}

/** @param {Element} element */
function isExposed(element) {
  return isDisplayed(element) && attribute(element, "aria-hidden") !== "true";
}

/**
 * The words of the elements that label another, which may be among them.
 * @param {Element[]} labels
 * @param {Element} element
 * @param {Naming} naming
 */
function namesOf(labels, element, naming) {
  const names = labels.map((label) => {
    const inner = { ...naming, referred: true, hiddenToo: !isExposed(label) };
    if (label !== element) return squeeze(partName(label, inner));
    return attribute(element, "aria-label") ?? (VALUE_ROLES.has(roleOf(element)) ? "" : contentName(element, inner));
  });
  const isSaidByAnother = (/** @type {string} */ name, /** @type {number} */ i) =>
    names.some((other, j) => (other === name ? j < i : holdsWords(other, name)));
  return names
    .filter((name, i) => !isSaidByAnother(name, i))
    .join(" ")
    .trim();
}

/**
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function contentName(element, naming) {
  const style = pass.scopes.get(element)?.style ?? getComputedStyle(element);
  const speaks = (naming.hiddenToo || style.visibility === "visible") && !isMasked(style);
  let name = "";
  /** @type {string[]} */
  const iconNames = [];
  for (const child of childrenOf(element)) {
    if (naming.budget.left-- < 0 || name.length > LONGEST_NAME * 4) break;
    if (child instanceof Text) name += speaks ? textName(child, naming) : "";
    else if (child instanceof Element && child !== naming.subject) {
      const before = naming.lastText;
      const part = partName(child, naming);
      if (naming.lastText === before && part.trim()) iconNames.push(part);
      name += part;
    }
  }
  for (const icon of iconNames) {
    const others = name.replace(icon, " ");
    if (holdsWords(others, icon)) name = others;
  }
  if (!speaks || (naming.plain && name.trim())) return name;
  return generatedText(element, "::before") + name + generatedText(element, "::after");
}

/**
 * @param {Text} node
 * @param {Naming} naming
 */
function textName(node, naming) {
  const text = node.data.slice(0, LONGEST_NAME * 4);
  if (!text.trim()) return text;
  const sign = signBetween(naming.lastText, node);
  naming.lastText = node;
  return sign ? sign + text.trimStart() : text;
}

/**
 * What an element adds to the name of another.
 * @param {Element} element
 * @param {Naming} naming
 */
function partName(element, naming) {
  const tag = element.localName;
  if (tag === "br") return " ";
  const { display, visibility } = pass.scopes.get(element)?.style ?? getComputedStyle(element);
  if (!naming.hiddenToo && (display === "none" || attribute(element, "aria-hidden") === "true")) return "";
  if (!naming.hiddenToo && visibility !== "visible")
    return OPAQUE.has(tag) || isField(element) ? "" : contentName(element, naming);
  if (
    VALUE_ROLES.has(roleOf(element)) ||
    (!naming.referred && /^(group|menu|dialog)$/.test(attribute(element, "role") ?? ""))
  )
    return " ";
  const given = givenName(element, naming);
  if (given) return ` ${given} `;
  const content = OPAQUE.has(tag) ? "" : contentName(element, naming);
  const name = content.trim() || tag === "img" ? content : (attribute(element, "title") ?? content);
  return display === "inline" || (display === "contents" && tag === "slot") ? name : ` ${name} `;
}

/**
 * The words of ::before or ::after, less the glyphs of icon fonts.
 * @param {Element} element
 * @param {string} pseudo
 */
function generatedText(element, pseudo) {
  const { content } = getComputedStyle(element, pseudo);
  if (!content.endsWith('"') || getComputedStyle(element, pseudo).display === "none") return "";
  const words = /"((?:[^"\\]|\\.)*)"$/.exec(content)?.[1] ?? "";
  return words
    .replace(/\\[\da-f]{1,6} ?/g, " ")
    .replace(/\\(.)/g, "$1")
    .replace(/\p{Co}/gu, "");
}

/**
 * @param {Element} element
 * @param {string} role
 */
export function nameOf(element, role) {
  // What is only clickable has no accessible name: it goes by the words that show.
  const unmarked = role === "button" && !roleOf(element) && !attribute(element, "aria-label");
  const shown = unmarked
    ? visibleLines([element], LONGEST_NAME, { skip: (other) => other.localName === "button" })
    : [];
  if (takesDrop(element) && shown.length) return shown[0].slice(0, LONGEST_NAME);
  const unreadable = unmarked && !shown.length && parseFloat(getComputedStyle(element).fontSize) <= FAINTEST.font;
  const name = withoutGlyphs(
    shown.join(" ") || (unreadable ? (attribute(element, "title") ?? "") : accessibleName(element, role)),
  );
  return (name || guessName(element, role)).slice(0, LONGEST_NAME);
}
