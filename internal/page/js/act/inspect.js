// What an action needs to know of its element before it touches it.

import {
  attribute,
  boxOf,
  closest,
  isWithin,
  lineage,
  originOf,
  own,
  parentOf,
  queryAll,
  referredBy,
} from "../base/dom.js";
import { LONGEST_NAME, TALLEST } from "../base/limits.js";
import { documentKey, elementsById } from "../base/registry.js";
import {
  VALUE_ROLES,
  checkedOf,
  isDisabled,
  isField,
  isReadOnly,
  roleOf,
  sectionsOf,
  usableOptions,
} from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { squeeze } from "../base/text.js";
import { nextTask } from "../base/time.js";
import { SEARCH_WORDS } from "../base/vocabulary.js";
import { drawnEditorOf, editorText } from "../see/editors.js";
import { hoverRowOf } from "../see/hover.js";
import { visibleText } from "../see/lines.js";
import { inPass } from "../see/pass.js";
import { labelsOf, surfacesOf } from "../see/surfaces.js";
import { describeFields, valueOf } from "../read/fields.js";
import { elementOf, idOf, identities, isSwapped } from "../read/identity.js";
import { nameOf } from "../read/names.js";
import { isStill } from "../read/sameness.js";
import { drawnStatesOf } from "../read/states.js";
import { switchStateOf } from "../read/switches.js";
import { isEchoedInPopup } from "./echoes.js";
import { gate, lowerGate } from "./gate.js";
import { kindOf } from "./kinds.js";
import { piecesOf } from "./pieces.js";

/** @typedef {{document: string, id: number}} NodeName an element, and the key of the document that it was seen in */

/**
 * Why an element cannot be used just now.
 * @param {Element | undefined} element
 * @returns {"" | "gone" | "hidden" | "inert" | "disabled"}
 */
export function obstacleOf(element) {
  if (!element || !own(element, "isConnected")) return "gone";
  const modal = everywhere("dialog:modal").pop();
  if (modal ? !isWithin(element, modal) : closest(element, "[inert]")) return "inert";
  if (!surfacesOf(element).length && !hoverRowOf(element)) return "hidden";
  return isDisabled(element) ? "disabled" : "";
}

/**
 * The element of an id, if it still stands for what it did.
 * @param {number} id
 * @param {boolean} exact false once the call's own input may have changed the words around it
 */
export function currentElement(id, exact = true) {
  const element = elementOf(id);
  const was = element && identities.get(element);
  return was && (exact ? isStill(element, was) : !isSwapped(element)) ? element : undefined;
}

/**
 * The other end of a range: the one other field of its kind in the smallest box that has any.
 * @param {Element} element
 */
function partnerOf(element) {
  const isSlider = roleOf(element) === "slider";
  const selector = isSlider
    ? "[role=slider], input[type=range]"
    : sectionsOf(element).length
      ? "[role=group]"
      : "input:not([type=hidden]), select, textarea";
  for (const box of lineage(element).slice(1, 6)) {
    const ends = queryAll(box, selector).filter((other) => roleOf(other) && surfacesOf(other).length);
    if (ends.length < 2) continue;
    const [one, two] = ends.map(boxOf);
    const inLine = Math.abs(one.top - two.top) < 8 || (isSlider && boxOf(box).width < TALLEST.line);
    if (ends.length !== 2 || !inLine || !ends.includes(element) || roleOf(ends[0]) !== roleOf(ends[1])) break;
    return { id: idOf(ends[ends[0] === element ? 1 : 0]), first: ends[1] === element };
  }
  return undefined;
}

/** @param {Element} slider a wheel has no ends, and may give the same number for them and for its value */
function isEndless(slider) {
  return slider.ariaValueMin !== null && slider.ariaValueMin === slider.ariaValueMax && !!slider.ariaValueText;
}

/** @param {Element} slider */
function positionOf(slider) {
  if (isEndless(slider)) return slider.ariaValueText;
  if (slider instanceof HTMLInputElement && slider.type === "range" && !slider.readOnly) return slider.value;
  return slider.ariaValueNow ?? attribute(slider, "value") ?? slider.ariaValueText ?? parentOf(slider)?.ariaValueText;
}

/** @param {Element} icon */
const looksOn = (icon) => switchStateOf(icon) ?? !!drawnStatesOf(icon, roleOf(icon) || "button", true).pressed;

/**
 * Where none of its kind looks switched on, nothing tells that an icon is off.
 * @param {Element} element
 */
function isDrawnToggle(element) {
  if (switchStateOf(element) !== undefined) return true;
  const [look] = own(element, "classList");
  if (!look || own(element, "textContent")?.trim()) return false;
  const nameOfIcon = (/** @type {Element} */ icon) => nameOf(icon, roleOf(icon) || "button");
  return everywhere(`.${CSS.escape(look)}`).some((icon) => looksOn(icon) && nameOfIcon(icon) === nameOfIcon(element));
}

/**
 * What a control holds.
 * @param {Element} element
 */
export function contentOf(element, kind = kindOf(element), withPieces = false) {
  const chosen =
    element instanceof HTMLSelectElement ? [...element.selectedOptions].map((option) => option.label) : undefined;
  const read = () => {
    if (kind === "slider") return positionOf(element);
    if (kind === "rich" || kind === "code") return editorText(element);
    return isField(element) ? valueOf(element) : element.role === "listbox" ? "" : visibleText(element, LONGEST_NAME);
  };
  const checked = checkedOf(element);
  const open = [element, closest(element, "[role=combobox]")].some((box) => box?.ariaExpanded === "true");
  return {
    value: read(),
    chosen,
    spoken: attribute(element, "aria-valuetext") ?? undefined,
    checked: checked === true || (!kind && looksOn(element)),
    mixed: checked === "mixed",
    echoed: false,
    redrawn: false,
    expanded: open,
    pieces: withPieces ? piecesOf(element) : undefined,
  };
}

/** For how many fields it is remembered what they held. */
const MOST_ORIGINALS = 200;

/** @type {Map<Element, string>} what each field held when the agent first came to it */
const originals = new Map();

/** @param {Element} field */
function stateOf(field) {
  const { value, chosen, checked } = contentOf(field);
  return JSON.stringify([value, chosen, checked]);
}

/** @param {Element} field */
export function noteOriginal(field) {
  if (originals.has(field) || !kindOf(field)) return;
  if (originals.size >= MOST_ORIGINALS) originals.delete([...originals.keys()][0]);
  originals.set(field, stateOf(field));
}

/** The fields that the agent has come to, and that now hold something else. */
export function changedFields() {
  for (const field of originals.keys()) if (!own(field, "isConnected")) originals.delete(field);
  return [...originals].filter(([field, was]) => stateOf(field) !== was).map(([field]) => field);
}

/**
 * Where a click on the element would take the tab, if its markup says.
 * @param {Element} element
 */
export function destinationOf(element) {
  const link = closest(element, "a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.protocol === "javascript:" || (link !== element && roleOf(element)))
    return undefined;
  const leavesTab = /^_(top|blank)$/.test(link.target) || (parent === window && /^(_self|_parent|)$/.test(link.target));
  const saves = link.hasAttribute("download") && /^(blob|data):$/.test(link.protocol);
  return (leavesTab || !link.protocol.startsWith("http")) && !saves ? link.href : undefined;
}

/** @param {Element} element */
function factsOf(element) {
  const get = (/** @type {string} */ name) => attribute(element, name) ?? undefined;
  const select = element instanceof HTMLSelectElement ? element : null;
  const kind = kindOf(element);
  const hints = [
    get("placeholder"),
    ...[...referredBy(element, "aria-describedby"), ...labelsOf(element)].map((hint) => hint.textContent),
  ];
  return {
    ...contentOf(element, kind),
    obstacle: obstacleOf(element),
    kind,
    destination: destinationOf(element),
    opensTab: Boolean(destinationOf(element) && closest(element, "a[href][target=_blank]")),
    partner: VALUE_ROLES.has(roleOf(element)) ? partnerOf(element) : undefined,
    searches:
      roleOf(element) === "searchbox" ||
      (get("type") === "search" && get("role") !== "combobox") ||
      !!closest(element, "search, [role=search]") ||
      ["name", "id", "aria-label"].some((name) => SEARCH_WORDS.test(get(name) ?? "")),
    drawnToggle: !kind && isDrawnToggle(element),
    noAutofill: get("autocomplete") === "off",
    type: element instanceof HTMLInputElement ? element.type : element.localName,
    radio: /radio/.test(roleOf(element)),
    readOnly: isReadOnly(element),
    drawn: !!drawnEditorOf(element),
    multiple: select?.multiple,
    maxLength: Math.max(/** @type {HTMLInputElement} */ (element).maxLength ?? 0, 0),
    hints: squeeze(hints.join(" ")).slice(0, LONGEST_NAME),
    min: get("min") ?? (isEndless(element) ? undefined : get("aria-valuemin")),
    max: get("max") ?? (isEndless(element) ? undefined : get("aria-valuemax")),
    options: select ? usableOptions(select).map((option) => option.label) : undefined,
    sections: sectionsOf(element).map((section) => Number(attribute(section, "aria-valuemax"))),
  };
}

/**
 * The fields come too, so that Go knows what the page holds before an action can make it show elsewhere.
 * @param {{nodes: NodeName[], exact: boolean}} request
 */
export function inspect({ nodes, exact }) {
  const elements = nodes.map((node) => (node.document === documentKey ? currentElement(node.id, exact) : undefined));
  const present = elements.filter((element) => element !== undefined);
  present.forEach(noteOriginal);
  const { fields, indexOf } = describeFields(new Set(present));
  return {
    key: documentKey,
    origin: originOf(),
    fields,
    targets: elements.map((element) =>
      element ? { ...factsOf(element), field: indexOf.get(element) } : { obstacle: "gone" },
    ),
  };
}

/** @param {(NodeName & {pieces?: boolean})[]} nodes */
function contents(nodes) {
  return nodes.map((node) => {
    const element = node.document === documentKey && currentElement(node.id, false);
    if (!element) return null;
    const kind = kindOf(element);
    return { ...contentOf(element, kind, node.pieces), echoed: kind === "text" && isEchoedInPopup(element) };
  });
}

/** @param {{nodes: (NodeName & {pieces?: boolean})[], listensToKeys: boolean}} request */
export async function readContents({ nodes, listensToKeys }) {
  if (listensToKeys) await nextTask(); // a framework may undo the input in a task of its own
  return inPass(contents)(nodes);
}

/**
 * Lowers the gate after typing, and reads the field back.
 * @param {{node: NodeName, listensToKeys: boolean}} request
 */
export async function finishTyping({ node, listensToKeys }) {
  const missed = gate.verdict === "missed";
  lowerGate();
  const typedIn = elementsById.get(node.id);
  const [holds] = await readContents({ nodes: [node], listensToKeys });
  return { missed, holds: holds && { ...holds, redrawn: typedIn !== elementsById.get(node.id) } };
}
