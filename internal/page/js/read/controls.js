// Describes the controls that a walk has found: see `rawElement` in snapshot/collect.go.

import { decide } from "../base/decide.js";
import { attribute, boxOf, closest, matches, own, parentOf } from "../base/dom.js";
import { LONGEST_ADDRESS, LONGEST_NAME, TALLEST } from "../base/limits.js";
import { VALUE_ROLES, isEditor, isField, usableOptions } from "../base/roles.js";
import { foldLetters } from "../base/text.js";
import { drawnEditorOf } from "../see/editors.js";
import { visibleLines } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { widgetOf } from "../see/surfaces.js";
import { dateAround, dayOf } from "./days.js";
import { takesDrop } from "./draggable.js";
import { colourWordOf, endsOfLine } from "./drawn.js";
import { identify } from "./identity.js";
import { NAMED } from "./listing.js";
import { nameOf } from "./names.js";
import { chipOf, loneRowOf, rowsOf } from "./rows.js";
import { drawnStatesOf, statesOf } from "./states.js";
import { switchStateOf } from "./switches.js";
/** @import { Candidate } from "./candidates.js" */

/**
 * @typedef {Candidate & {name: string, href: string | undefined, row?: Node[] | null, context?: string[], looks?:
 *   Looks}} Named
 */

/**
 * What only the drawing of a control shows.
 * @typedef {{role?: string, colour?: string, pressed?: boolean, checked?: boolean, selected?: boolean, current?:
 *   boolean}} Looks
 */

/**
 * Names the controls, finds their rows, and gives each its id.
 * @param {Candidate[]} controls
 * @param {Map<Element, number>} fieldIndex
 * @param {number} maxOptions
 * @param {string} [sought] a control of just this name is given its row, even if it has no namesake
 */
export function describeControls(controls, fieldIndex, maxOptions, sought) {
  /** @type {Named[]} */
  const named = controls
    .map((control) => ({ ...control, name: nameOf(control.element, control.role), href: hrefOf(control.element) }))
    .filter((control, i, all) => !decide(NAMED, { control, neighbours: [all[i - 1], all[i + 1]].filter(Boolean) }));
  const namesakes = Map.groupBy(named, ({ role, name }) => `${role} ${name}`);
  namesakes.forEach(placeInRows);
  namesakes.forEach(tellByLooks);
  for (const [control, other] of sought ? namesakes.values() : []) {
    const row = !other && !control.context && foldLetters(control.name) === sought && loneRowOf(control.element);
    if (row) control.context = linesAround(control.element, row);
  }
  return named.map(
    ({ element, role, name, href, rank, at, heading, row, context, leads, draggable, onHover, looks }) => ({
      id: identify(element, role, name, row ?? null, heading),
      rank,
      at,
      role,
      name,
      href,
      row: context,
      leads: leads || undefined,
      draggable: draggable || undefined,
      droppable: (takesDrop(element) && !VALUE_ROLES.has(role)) || undefined,
      on_hover: onHover || undefined,
      multiline: (role === "textbox" && isMultiline(element)) || undefined,
      input: element instanceof HTMLInputElement ? inputKindOf(element, role) : undefined,
      field: fieldIndex.get(element),
      value: fieldIndex.has(element) && role !== "slider" ? drawnChoice(element, role) : statedValue(element),
      ...(element instanceof HTMLSelectElement && describeOptions(element, maxOptions)),
      ...statesOf(element, role),
      ...withoutUndefined(looks ?? {}),
    }),
  );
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
  return (
    field instanceof HTMLTextAreaElement ||
    (attribute(field, "aria-multiline") ?? String(isEditor(field) || !!drawnEditorOf(field))) === "true"
  );
}

/**
 * Gives controls of one name the states and the colours that are only drawn.
 * @param {Named[]} namesakes
 */
function tellByLooks(namesakes) {
  const isIcon = (/** @type {Named} */ { element, role }) =>
    !VALUE_ROLES.has(role) && !own(element, "textContent")?.trim() && boxOf(element).height <= 2 * TALLEST.line;
  const icons = [];
  for (const control of namesakes) {
    const checked = control.role === "button" ? switchStateOf(control.element) : undefined;
    if (checked !== undefined) {
      control.looks = { role: "switch", checked };
      continue;
    }
    const iconOnly = isIcon(control);
    /** @type {Looks} */
    const looks = drawnStatesOf(control.element, control.role, iconOnly);
    control.looks = looks;
    if (iconOnly) icons.push({ element: control.element, context: control.context, looks });
  }
  // If one of them is pressed, the others are toggles too.
  if (namesakes[0].name && icons.some(({ looks }) => looks.pressed)) {
    for (const { looks } of icons) looks.pressed ??= false;
  }
  const shareRows = new Set(icons.map(({ context }) => String(context))).size < icons.length;
  const words = shareRows && icons.length < 100 ? icons.map(({ element }) => colourWordOf(element)) : [];
  if (new Set(words.filter(Boolean)).size > 1) icons.forEach(({ looks }, i) => (looks.colour = words[i]));
}

/**
 * Gives each control its row, and the row's text if its name alone does not tell it apart.
 * @param {Named[]} namesakes
 */
function placeInRows(namesakes) {
  const [{ role, name, href }] = namesakes;
  for (const control of namesakes) control.context = dateAround(control.element, name) ?? endsOfLine(control.element);
  const leadToOnePlace =
    role === "link" && href && !href.endsWith("#") && namesakes.every((other) => other.href === href);
  const knownByAddress = leadToOnePlace && name.length > 2 && !inLikeRows(namesakes);
  if (knownByAddress || namesakes.every(({ context }) => context)) return;

  const rows = rowsOf(namesakes.map(({ element }) => element));
  const isAlone = namesakes.length === 1;
  for (const [i, control] of namesakes.entries()) {
    const { element } = control;
    if (control.context && element instanceof SVGElement) continue;
    const day = dayOf(element, name);
    if (day) {
      control.context = isAlone ? undefined : [day];
      continue;
    }
    control.row = rows[i];
    const telling = isAlone && name ? role === "button" && chipOf(element) : rows[i];
    control.context = telling ? linesAround(element, telling) : undefined;
  }
}

/**
 * @param {Element} control
 * @param {Node[]} row
 */
function linesAround(control, row) {
  const skip = (/** @type {Element} */ other) => other === control || other.localName === "button" || isField(other);
  const lines = visibleLines(row, 240, { skip });
  return isPane(row[0]) ? lines.slice(0, 1) : lines;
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
  const ofTrack = element.role === "slider" ? parentOf(element)?.ariaValueText : null;
  return (attribute(element, "aria-valuetext") ?? attribute(element, "aria-valuenow") ?? ofTrack)?.slice(
    0,
    LONGEST_NAME,
  );
}

/**
 * The tags that a custom list draws over its own transparent input.
 * @param {Element} element
 * @param {string} role
 */
function drawnChoice(element, role) {
  if (role !== "combobox" || !(element instanceof HTMLInputElement) || !element.value || isShown(scopeOf(element)))
    return undefined;
  return visibleLines([widgetOf(element)], LONGEST_NAME, { skip: (other) => matches(other, "label, button") }).join(
    ", ",
  );
}

/** @param {Element} element */
function hrefOf(element) {
  const href = element instanceof HTMLAnchorElement ? element.href : "";
  return href && !href.startsWith("javascript:") && !href.startsWith("data:")
    ? href.slice(0, LONGEST_ADDRESS)
    : undefined;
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
