// What an action needs to know of its element before it touches it: see `facts` in actions/target.go.

import { usableOptions } from "./controls.js";
import { attribute, closest, documentKey, elementsById, isWithin, own } from "./dom.js";
import { describeFields, isField, valueOf } from "./fields.js";
import { gate } from "./gate.js";
import { identities, isSame } from "./identity.js";
import { visibleText } from "./lines.js";
import { LONGEST_NAME, nameOf } from "./names.js";
import { TOGGLE_ROLES, checkedOf, isDisabled, isReadOnly, roleOf, sectionsOf, surfacesOf } from "./roles.js";
import { inPass } from "./scope.js";
import { everywhere } from "./survey.js";
import { nextTask } from "./watch.js";

/**
 * Why an element cannot be used just now.
 * @param {Element | undefined} element
 * @returns {"" | "gone" | "hidden" | "inert" | "disabled"}
 */
export function obstacleOf(element) {
  if (!element || !own(element, "isConnected")) return "gone";
  const modal = everywhere("dialog:modal").pop();
  if (modal ? !isWithin(element, modal) : closest(element, "[inert]")) return "inert";
  if (!surfacesOf(element).length) return "hidden";
  return isDisabled(element) ? "disabled" : "";
}

/**
 * The element of an id, if it still stands for what it did.
 * @param {number} id
 */
export function currentElement(id) {
  const element = elementsById.get(id);
  const was = element && identities.get(element);
  if (!element || !was || !own(element, "isConnected")) return undefined;
  const role = roleOf(element) || "button";
  const hidden = !surfacesOf(element).length; // then it has no name to compare
  return isSame(element, was, role, hidden ? was.name : nameOf(element, role)) ? element : undefined;
}

/**
 * How a value gets into an element.
 * @param {Element} element
 */
function kindOf(element) {
  const role = roleOf(element);
  if (element instanceof HTMLSelectElement) return "select";
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return "file";
    if (/^(date|time|month|week|datetime-local|range|color)$/.test(element.type)) return "picker";
    if (role === "combobox" && !element.list) return element.readOnly ? "list" : "suggest";
    if (isField(element)) return "text";
  }
  if (TOGGLE_ROLES.has(role) || element.hasAttribute("aria-pressed")) return "toggle";
  if (sectionsOf(element).length) return "sections";
  if (element instanceof HTMLTextAreaElement) return "text";
  if (own(element, "isContentEditable")) return "rich";
  if (role === "combobox" || role === "listbox" || attribute(element, "aria-haspopup") === "listbox") return "list";
  return role === "slider" || role === "spinbutton" ? "slider" : "";
}

/**
 * What a control holds.
 * @param {Element} element
 */
function contentOf(element) {
  const chosen = element instanceof HTMLSelectElement ? [...element.selectedOptions].map((option) => option.label) : [...element.querySelectorAll("[aria-selected=true]")].map((option) => visibleText(option, LONGEST_NAME));
  const value = kindOf(element) === "slider" ? attribute(element, "aria-valuenow") : isField(element) ? valueOf(element) : element.role === "listbox" ? "" : visibleText(element, LONGEST_NAME);
  return { value, chosen, checked: checkedOf(element) === true, expanded: attribute(element, "aria-expanded") === "true" };
}

/**
 * Where a click on the element would take the tab, if its markup says.
 * @param {Element} element
 */
export function destinationOf(element) {
  const link = closest(element, "a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.protocol === "javascript:" || (link !== element && roleOf(element))) return undefined;
  const leavesTab = /^_(top|blank)$/.test(link.target) || (parent === window && /^(_self|_parent|)$/.test(link.target));
  const saves = link.hasAttribute("download") && /^(blob|data):$/.test(link.protocol);
  return (leavesTab || !link.protocol.startsWith("http")) && !saves ? link.href : undefined;
}

/** @param {Element} element */
function factsOf(element) {
  const get = (/** @type {string} */ name) => attribute(element, name) ?? undefined;
  const select = element instanceof HTMLSelectElement ? element : null;
  return {
    ...contentOf(element), obstacle: obstacleOf(element), kind: kindOf(element), destination: destinationOf(element),
    type: element instanceof HTMLInputElement ? element.type : element.localName,
    radio: /radio/.test(roleOf(element)), readOnly: isReadOnly(element), multiple: select?.multiple,
    maxLength: Math.max(/** @type {HTMLInputElement} */ (element).maxLength ?? 0, 0), placeholder: get("placeholder"),
    min: get("min") ?? get("aria-valuemin"), max: get("max") ?? get("aria-valuemax"),
    options: select ? usableOptions(select).map((option) => option.label) : undefined,
    sections: sectionsOf(element).map((section) => Number(attribute(section, "aria-valuemax"))),
  };
}

/**
 * The fields come too, so that Go knows what the page holds before an action can make it show elsewhere.
 * @param {{document: string, id: number}[]} nodes
 */
export function inspect(nodes) {
  const elements = nodes.map((node) => (node.document === documentKey ? currentElement(node.id) : undefined));
  const { fields, indexOf } = describeFields(new Set(elements.filter((element) => element !== undefined)));
  return { key: documentKey, fields, targets: elements.map((element) => (element ? { ...factsOf(element), field: indexOf.get(element) } : { obstacle: "gone" })) };
}

/** @param {{document: string, id: number}[]} nodes */
function contents(nodes) {
  return nodes.map((node) => {
    const element = node.document === documentKey && elementsById.get(node.id);
    return element && own(element, "isConnected") ? contentOf(element) : null;
  });
}

/** @param {{nodes: {document: string, id: number}[], listensToKeys: boolean}} request */
export async function readBack({ nodes, listensToKeys }) {
  if (listensToKeys) await nextTask(); // a framework may undo the input in a task of its own
  return inPass(contents)(nodes);
}

/**
 * Lowers the gate after typing, and reads the field back.
 * @param {{node: {document: string, id: number}, listensToKeys: boolean}} request
 */
export async function typed({ node, listensToKeys }) {
  const missed = gate.verdict === "missed";
  gate.lower();
  const [holds] = await readBack({ nodes: [node], listensToKeys });
  return { missed, holds };
}
