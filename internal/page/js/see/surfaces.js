// What a person sees of a control: itself, its labels, or the box that is drawn in its place.

import { attribute, boxOf, childrenOf, isWithin, matches, parentOf, queryAll, referredBy } from "../base/dom.js";
import { overlaps } from "../base/geometry.js";
import { TALLEST } from "../base/limits.js";
import { pointsOfLine, textBox } from "../base/measure.js";
import { roleOf } from "../base/roles.js";
import { everywhere } from "../base/survey.js";
import { isPaintedBelow, sheetsOver } from "./canvases.js";
import { drawnEditorOf } from "./editors.js";
import { pass } from "./pass.js";
import { floatingAround, isShown, scopeOf, takesRoom } from "./scope.js";
/** @import { Scope } from "./scope.js" */

/** @param {Element} element */
export function labelsOf(element) {
  if (!pass.labelsByControl) {
    pass.labelsByControl = new Map();
    for (const label of /** @type {HTMLLabelElement[]} */ (everywhere("label"))) {
      const control = label.control ?? referredBy(label, "for")[0]; // a custom list is captioned so too
      if (control) pass.labelsByControl.set(control, [...(pass.labelsByControl.get(control) ?? []), label]);
    }
  }
  return pass.labelsByControl.get(element) ?? [];
}

/**
 * The visible things that stand for a control: itself, or the label or the box that a styled input hides behind.
 * @param {Element} element
 * @returns {Element[]} none if a person could not use it
 */
export function surfacesOf(element) {
  const scope = scopeOf(element);
  const shown = Boolean(isShown(scope));
  const editor = drawnEditorOf(element);
  if (editor) return [editor];
  if (shown && scope?.tag === "canvas") return [element, ...sheetsOver(element)];
  if (!shown && scope && isPaintedBelow(scope)) return [element];
  const frame = !shown && scope && frameOfEmpty(scope);
  if (frame) return [frame];
  const caption = !shown && scope && captionOver(scope);
  if (caption) return [element, caption];
  if (!shown && scope && matches(element, "button[role=switch], button[role=checkbox]"))
    return labelsOf(element).filter((label) => isShown(scopeOf(label)));
  if (!(element instanceof HTMLInputElement || element instanceof HTMLSelectElement)) return shown ? [element] : [];
  const clicked = /^(checkbox|radio|file)$/.test(element.type);
  const labels = clicked ? labelsOf(element).filter((label) => isShown(scopeOf(label))) : [];
  if (shown) return [element, ...labels];
  // A transparent input lies over its own picture. An ordinary one that is transparent is a trap for robots.
  const styled = clicked || element.type === "range" || (roleOf(element) === "combobox" && !element.hidden);
  const present =
    styled &&
    scope?.style.visibility === "visible" &&
    (element.type === "range" || element.role === "combobox" || takesRoom(scope));
  let wrapper = present ? scope.parent : null;
  if (wrapper && !isShown(wrapper) && (element.role === "combobox" || element.type === "range"))
    wrapper = /** @type {Scope} */ (wrapper).parent;
  if (!scope || !isShown(wrapper) || wrapper.box.height > TALLEST.line * 2 || wrapper.tag === "body") return labels;
  return [...(takesRoom(scope) ? [element] : []), ...labels, wrapper.element];
}

/**
 * The frame around a field that is only as wide as its text, and has none: tags come before it. A trap for robots has
 * no frame of its own.
 * @param {Scope} field
 */
function frameOfEmpty({ element, tag, box, parent, opacity, style }) {
  const isEmpty =
    tag === "input" && box.width <= 1 && box.height > 10 && opacity === 1 && style.visibility === "visible";
  if (!isEmpty || !isShown(parent) || roleOf(element) !== "textbox" || matches(element, "[tabindex='-1'], [readonly]"))
    return;
  const isFramed = parseFloat(parent.style.borderBottomWidth) > 0 && parent.box.height <= TALLEST.line * 2;
  return isFramed && queryAll(parent.element, "input").length === 1 ? parent.element : undefined;
}

/**
 * What shows in the place of a text field that is transparent until it has the focus: its label, or a box of its size
 * with a text cursor. A trap for robots has neither, and a field that only stores a widget's value is out of Tab's way.
 * @param {Scope} field
 */
function captionOver(field) {
  const { element, parent, box } = field;
  if ((field.tag !== "input" && field.tag !== "textarea") || roleOf(element) !== "textbox") return undefined;
  if (box.width < TALLEST.line || !takesRoom(field) || attribute(element, "tabindex") === "-1") return undefined;
  const frame = parent?.style.cursor === "text" && parent.box.height < box.height + TALLEST.line ? [parent] : [];
  const captions = [...labelsOf(element).map(scopeOf), ...frame].filter(isShown);
  return captions.find((caption) => overlaps(caption.box, box, 4))?.element;
}

/**
 * The box that a person takes for the field: the input with its decorations, its floating label and its chosen tags.
 * @param {Element} element
 */
export function widgetOf(element) {
  let widget = element;
  for (let depth = 0, parent; depth < 5 && (parent = parentOf(widget)); depth++) {
    const style = getComputedStyle(parent);
    const others = queryAll(parent, "input:not([type=hidden], [aria-hidden=true]), select, textarea, a[href]").some(
      (other) => other !== element,
    );
    if (others || parent === document.body || boxOf(parent).height > TALLEST.line * 2) break;
    widget = parent;
    if (parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none") return widget;
  }
  return widget === element ? element : (parentOf(element) ?? element);
}

/**
 * The boxes that a control has opened. Its markup may point to a stand-in that lies beside the options that are drawn.
 * @param {Element} control
 */
export function popupsOf(control) {
  return [...referredBy(control, "aria-controls"), ...referredBy(control, "aria-owns")].map((list) => {
    const box = floatingAround(scopeOf(list));
    return box && !isWithin(control, box) ? box : list;
  });
}

/**
 * The boxes in which an element is drawn: one for each line, or those of its content if it has none of its own.
 * @param {Element} element
 * @returns {DOMRect[]}
 */
export function drawnBoxes(element) {
  const middle = element instanceof SVGElement && pointsOfLine(element)?.[1];
  if (middle) return [new DOMRect(middle.x - 2, middle.y - 2, 4, 4)];
  const boxes = [...Element.prototype.getClientRects.call(element)].filter((box) => box.width > 1 && box.height > 1);
  if (boxes.length) return boxes.slice(0, 6);
  return childrenOf(element)
    .slice(0, 6)
    .flatMap((child) => (child instanceof Element ? drawnBoxes(child) : child instanceof Text ? [textBox(child)] : []));
}
