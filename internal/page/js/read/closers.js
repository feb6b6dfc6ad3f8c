// The buttons that end a form or a panel, such as Send and Apply. They come last, where a cut would take them first.

import {
  attribute,
  closest,
  focusedElement,
  isWithin,
  lineage,
  matches,
  own,
  parentOf,
  queryAll,
} from "../base/dom.js";
import { DIALOGS, isField } from "../base/roles.js";
import { currentWatch } from "../base/watch.js";
import { pass } from "../see/pass.js";
import { floatingAround } from "../see/scope.js";
import { takesValue } from "./forms.js";
import { RANK, best } from "./ranks.js";
/** @import { Candidate } from "./candidates.js" */

const BUTTONS = "button, input:is([type=submit], [type=button], [type=image]), [role=button]";

/** How many buttons end one form, for how many forms they are kept, and in how many they are looked for. */
const MOST = { buttons: 3, kept: 2, sought: 10 };

/** More buttons of one kind than this are the days of a month, the icons of a toolbar or what every row has. */
const CROWD = 5;

/** How far above a control its form or panel is looked for, where no markup calls it one. */
const PANEL_DEPTH = 10;

const actedOn = () => currentWatch?.target ?? focusedElement();

/** The last buttons of the forms, with their ancestors, which a walk must not skip. */
export function lastButtons() {
  const forms = queryAll(document.documentElement, "form").slice(0, MOST.sought);
  const acted = actedOn();
  const around = acted && (closest(acted, "form") ?? (isField(acted) ? boxWithButtonAfter(acted) : null));
  return [...forms, ...(around ? [around] : [])]
    .flatMap((form) => queryAll(form, BUTTONS).slice(-MOST.buttons))
    .flatMap(lineage);
}

/** @param {Element} field */
function boxWithButtonAfter(field) {
  return nearestBox(field, (box) => {
    const last = queryAll(box, BUTTONS).pop();
    return !!last && !!(field.compareDocumentPosition(last) & Node.DOCUMENT_POSITION_FOLLOWING);
  });
}

/**
 * The buttons that end the form of the last action, and those of the forms and panels that the budget cuts short.
 * @param {Candidate[]} candidates
 * @param {number} budget
 * @returns {Set<Candidate>}
 */
export function closersOf(candidates, budget) {
  const fitting = best(candidates, budget, () => 1);
  const beforeCuts = candidates
    .filter((one, i) => fitting.has(one) && i + 1 < candidates.length && !fitting.has(candidates[i + 1]))
    .filter((one) => !one.inMenu && (one.rank <= RANK.screen || takesValue(one)))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST.kept);
  const target = actedOn();
  const acted = candidates.filter((one) => one.element === target && (takesValue(one) || panelOf(one.element)));
  const anchors = [...acted, ...beforeCuts];
  const buttons = anchors.length ? singularButtons(candidates) : new Set();
  return new Set(
    anchors.flatMap((anchor) => {
      const after = candidates.slice(candidates.indexOf(anchor) + 1).filter((one) => buttons.has(one));
      const holdsNext = (/** @type {Element} */ box) => isWithin(after[0].element, box);
      const box = after.length && (panelOf(anchor.element) ?? nearestBox(anchor.element, holdsNext));
      return box ? after.filter(({ element }) => isWithin(element, box)).slice(-MOST.buttons) : [];
    }),
  );
}

/** @param {Element} control */
function panelOf(control) {
  const parent = pass.scopes.get(control)?.parent ?? null;
  return closest(control, `form, ${DIALOGS}`) ?? floatingAround(parent, PANEL_DEPTH);
}

/** @type {(element: Element, suits: (box: Element) => boolean) => Element | null} */
function nearestBox(element, suits) {
  for (let box = parentOf(element), depth = 0; box && depth < PANEL_DEPTH; box = parentOf(box), depth++) {
    if (suits(box)) return box;
  }
  return null;
}

/**
 * The buttons that show words or send a form, and are not one of a crowd.
 * @param {Candidate[]} candidates
 */
function singularButtons(candidates) {
  const hasPurpose = (/** @type {Element} */ button) =>
    matches(button, "input, [type=submit]") || /\p{L}{2}/u.test(own(button, "textContent") ?? "");
  const buttons = candidates.filter(({ element, role, inMenu }) => role === "button" && !inMenu && hasPurpose(element));
  const kinds = Map.groupBy(buttons, ({ element }) => kindOf(element));
  return new Set([...kinds.values()].filter((kind) => kind.length <= CROWD).flat());
}

/** @param {Element} button */
function kindOf(button) {
  const boxes = [button, parentOf(button) ?? button];
  const marks = boxes.map((box) => `${own(box, "localName")}.${attribute(box, "class")}`);
  return `${marks} ${attribute(button, "type")} ${lineage(button).length}`;
}
