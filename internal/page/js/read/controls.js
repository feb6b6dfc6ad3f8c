// Describes the controls that a walk has found: see `rawElement` in snapshot/collect.go.

import { attribute, boxOf, closest, matches, own, parentOf } from "../base/dom.js";
import { LONGEST_ADDRESS, LONGEST_NAME, TALLEST } from "../base/limits.js";
import { VALUE_ROLES, isEditor, isField, usableOptions } from "../base/roles.js";
import { drawnEditorOf } from "../see/editors.js";
import { visibleLines } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { widgetOf } from "../see/surfaces.js";
import { dateAround, dayOf } from "./days.js";
import { takesDrop } from "./draggable.js";
import { colourWordOf, endsOfLine } from "./drawn.js";
import { identify } from "./identity.js";
import { accessibleName, nameOf } from "./names.js";
import { chipOf, rowsOf } from "./rows.js";
import { drawnStatesOf, statesOf } from "./states.js";
/** @import { Candidate } from "./walk.js" */

/** @typedef {Candidate & {name: string, href: string | undefined, row?: Node[] | null, context?: string[], looks?: Looks}} Named */

/**
 * What only the drawing of a control shows.
 * @typedef {{colour?: string, pressed?: boolean, checked?: boolean, selected?: boolean, current?: boolean}} Looks
 */

/**
 * Names the controls, finds their rows, and gives each its id.
 * @param {Candidate[]} controls
 * @param {Map<Element, number>} fieldIndex
 * @param {number} maxOptions
 */
export function describeControls(controls, fieldIndex, maxOptions) {
  const named = withoutTwins(controls.map((control) => ({ ...control, name: nameOf(control.element, control.role), href: hrefOf(control.element) })));
  /** @type {Map<string, Named[]>} */
  const namesakes = new Map();
  for (const control of named) {
    const key = `${control.role} ${control.name}`;
    namesakes.get(key)?.push(control) ?? namesakes.set(key, [control]);
  }
  namesakes.forEach(placeInRows);
  namesakes.forEach(tellByLooks);
  return named.map(({ element, role, name, href, rank, at, heading, row, context, leads, draggable, onHover, looks }) => ({
    id: identify(element, role, name, row ?? null, heading), rank, at, role, name, href, row: context, leads: leads || undefined,
    draggable: draggable || undefined, droppable: (takesDrop(element) && !VALUE_ROLES.has(role)) || undefined,
    on_hover: onHover || undefined, multiline: (role === "textbox" && isMultiline(element)) || undefined,
    input: element instanceof HTMLInputElement ? inputKindOf(element, role) : undefined,
    field: fieldIndex.get(element),
    value: fieldIndex.has(element) && role !== "slider" ? drawnChoice(element, role) : statedValue(element),
    ...(element instanceof HTMLSelectElement && describeOptions(element, maxOptions)),
    ...statesOf(element, role), ...withoutUndefined(looks ?? {}),
  }));
}

/**
 * @param {Looks} looks
 * @returns {Looks} only the states that it tells, so that it hides none which the markup gives
 */
function withoutUndefined(looks) {
  return Object.fromEntries(Object.entries(looks).filter(([, state]) => state !== undefined));
}

/** @param {Element} field */
function isMultiline(field) {
  return field instanceof HTMLTextAreaElement || (attribute(field, "aria-multiline") ?? String(isEditor(field) || !!drawnEditorOf(field))) === "true";
}

/**
 * Gives controls of one name the states and the colours that are only drawn.
 * @param {Named[]} namesakes
 */
function tellByLooks(namesakes) {
  const bare = namesakes.filter(({ element, role }) => !VALUE_ROLES.has(role) && !own(element, "textContent")?.trim() && boxOf(element).height <= 2 * TALLEST.line);
  const isBare = new Set(bare);
  for (const control of namesakes) control.looks = drawnStatesOf(control.element, control.role, isBare.has(control));
  if (bare.some(({ looks }) => looks?.pressed) && namesakes[0].name) for (const { looks } of bare) Object.assign(looks ?? {}, { pressed: !!looks?.pressed });
  const sideBySide = bare.length > 1 && bare.length < 100 && new Set(bare.map(({ context }) => String(context))).size < bare.length;
  const words = sideBySide ? bare.map(({ element }) => colourWordOf(element)) : [];
  if (new Set(words.filter(Boolean)).size > 1) bare.forEach(({ looks }, i) => Object.assign(looks ?? {}, { colour: words[i] }));
}

/**
 * Gives each control its row, and the row's text if its name alone does not tell it apart.
 * @param {Named[]} namesakes
 */
function placeInRows(namesakes) {
  const [{ role, name, href }] = namesakes;
  const knownByAddress = role === "link" && name.length > 2 && href && !href.endsWith("#") && namesakes.every((other) => other.href === href) && !inLikeRows(namesakes);
  for (const control of namesakes) control.context = dateAround(control.element, name) ?? endsOfLine(control.element);
  if (knownByAddress || namesakes.every(({ context }) => context)) return;
  rowsOf(namesakes.map(({ element }) => element)).forEach((row, i) => {
    const { element } = namesakes[i];
    if (namesakes[i].context && element instanceof SVGElement) return;
    const day = dayOf(element, name);
    if (day) return void Object.assign(namesakes[i], { context: namesakes.length > 1 ? [day] : undefined });
    const telling = namesakes.length > 1 || !name ? row : role === "button" && chipOf(element);
    const skip = (/** @type {Element} */ other) => other === element || other.localName === "button" || isField(other);
    Object.assign(namesakes[i], { row, context: telling ? visibleLines(telling, 240, { skip }).slice(0, isPane(telling[0]) ? 1 : undefined) : undefined });
  });
}

/** @type {(row: Node) => boolean} one as large as that is known by its first line */
const isPane = (row) => row instanceof Element && boxOf(row).height > 0.8 * innerHeight;

/** @param {Named[]} links each row of a table may have its own link to one address, for a script to tell apart */
function inLikeRows(links) {
  if (links.length < 2) return false;
  const [one, two] = links.slice(0, 2).map(({ element }) => closest(element, "tr, [role=row], li"));
  return !!one && !!two && one !== two && parentOf(one) === parentOf(two);
}

/**
 * A card often links twice in a row to one place, by its picture and by its title. The picture goes if its name adds nothing.
 * @param {Named[]} controls
 */
function withoutTwins(controls) {
  const wordless = (/** @type {Named} */ link) => !link.element.textContent?.trim();
  const letters = (/** @type {Named} */ link) => link.name.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  /** @type {(link: Named, other: Named | undefined) => boolean} */
  const yields = (link, other) => {
    if (!link.href || link.href !== other?.href || link.href.includes("#") || !wordless(link) || wordless(other)) return false;
    return letters(other).includes(letters(link)) || !accessibleName(link.element, link.role);
  };
  return controls.filter((control, i) => !yields(control, controls[i + 1]) && !yields(control, controls[i - 1]));
}

/**
 * What kind of input it is, where its role does not tell.
 * @param {HTMLInputElement} input
 * @param {string} role
 */
function inputKindOf({ type, readOnly }, role) {
  if (/^(file|date|time|datetime-local|month|week|color)$/.test(type)) return type;
  return role === "combobox" && !readOnly ? "text" : undefined;
}

/** @param {Element} element */
function statedValue(element) {
  return (attribute(element, "aria-valuetext") ?? attribute(element, "aria-valuenow"))?.slice(0, LONGEST_NAME);
}

/**
 * The tags that a custom list draws over its own transparent input.
 * @param {Element} element
 * @param {string} role
 */
function drawnChoice(element, role) {
  if (role !== "combobox" || !(element instanceof HTMLInputElement) || !element.value || isShown(scopeOf(element))) return undefined;
  return visibleLines([widgetOf(element)], LONGEST_NAME, { skip: (other) => matches(other, "label, button") }).join(", ");
}

/** @param {Element} element */
function hrefOf(element) {
  const href = element instanceof HTMLAnchorElement ? element.href : "";
  return href && !href.startsWith("javascript:") && !href.startsWith("data:") ? href.slice(0, LONGEST_ADDRESS) : undefined;
}

/**
 * @param {HTMLSelectElement} select
 * @param {number} limit
 */
function describeOptions(select, limit) {
  const all = usableOptions(select);
  const options = all.slice(0, limit).map((option) => option.label.slice(0, LONGEST_NAME));
  return { options, more_options: all.length - options.length };
}
