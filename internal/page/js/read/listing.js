// Why an element is listed, or is not. The walk (walk.js) meets every element that is drawn, except the boxes that it
// skips once the budget is full (skipping.js). It takes each through these lists, from the top of the file down:
//
//   1. CLICKABLE  An element with no role of a control: does it look clickable all the same?
//   2. USABLE     Could a person use it now?
//   3. RANKING    Should it give way when not everything fits?
//   4. MARKED     Once its content is known: is a control with a role only a copy of another?
//      UNMARKED   And is one without a role a control, or only a box around others?
//   5. NAMED      Once it has a name: does its neighbour say the same?
//
// In each list the first rule that applies decides. What then fits a reply is decided in snapshot/fit.go and news.go.
// A rule's case is a folder of testdata/cases that fails without it.

import { closest, matches } from "../base/dom.js";
import { pointsOfLine } from "../base/measure.js";
import { listening } from "../base/registry.js";
import { roleOf } from "../base/roles.js";
import { hoverRowOf } from "../see/hover.js";
import { isHiddenWording } from "../see/legible.js";
import { pass } from "../see/pass.js";
import { surfacesOf } from "../see/surfaces.js";
import {
  DELEGATES,
  LARGEST_BUTTON,
  ONE_PIECE,
  hasRovingTabindex,
  holdsDraggable,
  invitesClick,
  isBackgroundShape,
  isCaption,
  isCard,
  isDropZone,
  isFieldDecoration,
  isHuge,
  isIconSized,
  isItem,
  isLargeCanvas,
  isListeningIcon,
  isListeningLine,
  isOverlayHolder,
  isScrollBar,
  isTitleInRow,
  startsHand,
} from "./clickable.js";
import { isDraggable, takesDrop } from "./draggable.js";
import {
  FIELD_CONTENT,
  TELLING_WRAPPERS,
  isBesideHoveredRow,
  isDrawnChoice,
  isInForm,
  isInput,
  isOneOfCrowd,
  isPictureOf,
  onlyHoldsControls,
  ownInputOf,
  wrappedBy,
} from "./duplicates.js";
import { RANK } from "./ranks.js";
/** @import { Rule } from "../base/decide.js" */
/** @import { Scope } from "../see/scope.js" */
/** @import { Candidate, Candidates } from "./candidates.js" */
/** @import { Named } from "./controls.js" */
/** @import { Setting } from "./landmarks.js" */

/**
 * @typedef {object} Met an element as the walk meets it
 * @property {Scope} scope
 * @property {Setting} outer what it inherits
 */

/** @type {Rule<Met, "clickable" | "plain">[]} an element to which none applies is plain */
export const CLICKABLE = [
  // These listen on behalf of all that is in them.
  // Case: seeing/unmarked-controls
  { name: "the page itself", verdict: "plain", applies: ({ scope }) => !scope.parent || scope.tag === "body" },

  // A click on it is a click on its field, which is listed.
  // Case: seeing/unmarked-controls
  {
    name: "a field's label",
    verdict: "plain",
    applies: ({ scope: { tag, element } }) => tag === "label" && element instanceof HTMLLabelElement && element.control,
  },

  // The cross on a tab, or on a list's chosen tag, does something other than the control around it.
  // Case: seeing/unmarked-controls
  {
    name: "an icon within a control",
    verdict: "clickable",
    applies: ({ scope, outer }) => outer.control && !ONE_PIECE.test(outer.control) && isListeningIcon(scope),
  },

  // Anything else within a control is how that control is drawn.
  // Case: seeing/unmarked-controls
  { name: "a part of a control", verdict: "plain", applies: ({ outer }) => outer.control },

  // The debugger has seen a listener for a click or a press on it.
  // Case: seeing/delegated-clicks
  { name: "listens", verdict: "clickable", applies: ({ scope }) => listening.has(scope.element) },

  // A drag needs a label for each of its ends.
  // Case: seeing/unmarked-controls
  {
    name: "is dragged or takes a drop",
    verdict: "clickable",
    applies: ({ scope }) => takesDrop(scope.element) || isDraggable(scope),
  },

  // A diagram draws one connection as a group of paths, and only the first of them listens.
  // Case: seeing/unmarked-controls
  {
    name: "a group around a line that listens",
    verdict: "clickable",
    applies: ({ scope }) => scope.tag === "g" && isListeningLine(scope.element),
  },

  // A map or a board is clicked at a point, and its listener is often further up.
  // Case: seeing/unmarked-controls
  {
    name: "a large canvas under a listener",
    verdict: "clickable",
    applies: ({ scope, outer }) => outer.delegated && isLargeCanvas(scope),
  },

  // A small one is an icon or a sparkline.
  // Case: seeing/unmarked-controls
  {
    name: "a small canvas under a listener",
    verdict: "plain",
    applies: ({ scope, outer }) => outer.delegated && scope.tag === "canvas",
  },

  // The picture of a styled checkbox shows a hand, but the checkbox is what is listed.
  // Case: seeing/unmarked-controls
  {
    name: "a hand within a label",
    verdict: "plain",
    applies: ({ scope }) => startsHand(scope) && closest(scope.element, "label"),
  },

  // The cursor is inherited, so only the outermost element that shows a hand is the control.
  // A hand that comes only under the pointer counts, or a row would be listed on one read and not on the next.
  // Case: seeing/listener-div
  { name: "shows a hand", verdict: "clickable", applies: ({ scope }) => startsHand(scope) },

  // The whole row shows a hand, but the listener may answer to its title alone.
  // Case: reading/row-with-live-title
  { name: "a link with no address in a row", verdict: "clickable", applies: ({ scope }) => isTitleInRow(scope) },

  // The rules below find the targets of a listener further up.
  // Case: seeing/unmarked-controls
  { name: "nothing around it listens", verdict: "plain", applies: ({ outer }) => !outer.delegated },

  // A list often has one listener for all its items.
  // Case: seeing/delegated-clicks
  { name: "an item of a list that listens", verdict: "clickable", applies: ({ scope }) => isItem(scope) },

  // Such a listener tells its targets by attributes like data-action.
  // Case: seeing/delegated-clicks
  { name: "marked for a listener", verdict: "clickable", applies: ({ scope }) => matches(scope.element, DELEGATES) },

  // Of the like items of a list only one takes Tab, and the arrow keys lead to the rest.
  // Case: apps/files-and-editor
  { name: "a roving tabindex", verdict: "clickable", applies: ({ scope }) => hasRovingTabindex(scope.element) },
];

/**
 * @typedef {object} Offered an element that has a role, or looks clickable and so counts as a button
 * @property {Element} element
 * @property {string} role
 * @property {Setting} outer what it inherits
 * @property {Setting} setting that, and what it adds itself
 */

/** @type {Rule<Offered, "listed" | "listedOnHover" | "leftOut">[]} an element to which none applies is left out */
export const USABLE = [
  // The browser gives it no input: it is under a modal dialog, or marked inert.
  // Case: seeing/modal-dialog
  { name: "inert", verdict: "leftOut", applies: ({ setting }) => setting.inert },

  // The links in an editor's text, and the day and month of a date, are the value of the field around them.
  // Case: seeing/nested-controls
  {
    name: "a field's content",
    verdict: "leftOut",
    applies: ({ role, outer }) => outer.field && outer.control !== "combobox" && FIELD_CONTENT.test(role),
  },

  // A closed custom list may draw its choice as a read-only box or as an option.
  // Case: apps/listed-once
  {
    name: "a list's face",
    verdict: "leftOut",
    applies: ({ element, role, outer }) => outer.control === "combobox" && isDrawnChoice(element, role),
  },

  // It shows, or its label or its picture does: see surfacesOf.
  // Case: seeing/aria-switches
  { name: "visible", verdict: "listed", applies: ({ element }) => surfacesOf(element).length },

  // When an action has left the pointer on one row, that row's buttons are the ones that are meant.
  // Case: acting/row-hover-actions
  { name: "another row is hovered", verdict: "leftOut", applies: ({ element }) => isBesideHoveredRow(element) },

  // A style sheet shows it when the pointer is over its row, and a click will bring the pointer there.
  // Case: apps/hover-only-action
  {
    name: "shows on hover",
    verdict: "listedOnHover",
    applies: ({ element }) => roleOf(element) && hoverRowOf(element),
  },
];

/**
 * @typedef {object} Ranked a control whose place would rank it with the ordinary content or after it
 * @property {Element} element
 * @property {string} role
 * @property {Setting} setting
 * @property {number} rank what its place gives it: see ranks.js
 * @property {boolean} onHover
 * @property {Candidates} before the controls that the walk has found so far
 */

/** @type {Rule<Ranked, "late" | "last">[]} late is after what is below the screen, and last is with the menus */
export const RANKING = [
  // A form beside the main content is worth more than the links of the menus.
  // Case: seeing/form-beside-main
  {
    name: "a form outside the main content",
    verdict: "late",
    applies: (control) => isInForm(control) && (control.rank === RANK.menu || isOneOfCrowd(control)),
  },

  // These are the footer and the like, which nothing below may bring forward.
  // Case: seeing/minor-links
  { name: "already last", verdict: "last", applies: ({ rank }) => rank === RANK.menu },

  // An article has hundreds of them.
  // Case: seeing/minor-links
  {
    name: "a footnote's mark",
    verdict: "last",
    applies: ({ element, role }) => role === "link" && pass.scopes.get(element)?.parent?.tag === "sup",
  },

  // It is a menu, though no box sets it apart as one.
  // Case: seeing/minor-links
  {
    name: "one of a long run of links",
    verdict: "last",
    applies: ({ role, setting, before }) => role === "link" && setting.zone === "other" && before.menus.isInLongRun,
  },

  // Nothing tells the cells of a heat map or the points of a chart apart, so a dozen of them are enough.
  // Case: apps/crowd-of-shapes
  { name: "one of a crowd", verdict: "last", applies: isOneOfCrowd },

  // Every row has the same ones, and what shows comes first.
  // Case: seeing/minor-links
  { name: "hidden until hover", verdict: "late", applies: ({ onHover }) => onHover },

  // An author's name may stand in every row.
  // Case: seeing/minor-links
  {
    name: "a repeated link",
    verdict: "late",
    applies: ({ element, role, setting, rank, before }) =>
      role === "link" && !before.tally.isFullAt(rank) && before.repeatsLink(element, setting.zone === "menu"),
  },
];

/**
 * @typedef {object} Walked a control whose content has been walked
 * @property {Scope} scope
 * @property {string} role "" if it only looked clickable
 * @property {Setting} setting
 * @property {Candidate[]} inner the controls that are listed within it
 * @property {number} characters how much of its text can be read
 * @property {number} lines how many lines ended within it
 * @property {boolean} headed it holds a heading
 */

/**
 * A control to which none applies is listed. One with words and no control inside is listed without being asked.
 * @type {Rule<Walked, "listed" | "listedForInner" | "leftOut">[]}
 */
export const MARKED = [
  // Its options are listed, and the field that opened it stands for the list.
  // Case: seeing/nested-controls
  {
    name: "a list that has dropped down",
    verdict: "leftOut",
    applies: ({ scope, role, setting, inner }) =>
      role === "listbox" && setting.layer === "popup" && scope.tag !== "select" && inner.length,
  },

  // Both say that they are the list, and the input is the one that takes the keys.
  // Case: seeing/nested-controls
  {
    name: "a list around its own input",
    verdict: "leftOut",
    applies: ({ role, inner }) => role === "combobox" && inner.some((one) => one.role === role && isInput(one)),
  },

  // Words that a person cannot read are how a page talks to a model behind their back, even as a link's name.
  // Case: seeing/hidden-by-paint
  {
    name: "a control of unreadable words",
    verdict: "leftOut",
    applies: ({ scope, characters }) => !characters && isHiddenWording(scope),
  },

  // The outer one states whether it is on, and its input is the same toggle over again.
  // Case: apps/listed-once
  { name: "a toggle around its own input", verdict: "listedForInner", applies: ownInputOf },

  // It has no words, address or submenu of its own.
  // Case: seeing/nested-controls
  { name: "a menu item that only holds controls", verdict: "leftOut", applies: onlyHoldsControls },

  // The two are one control to a person, and the outer one tells more: it has an address or a state.
  // Case: seeing/nested-controls
  {
    name: "a telling wrapper",
    verdict: "listedForInner",
    applies: (control) => wrappedBy(control) && matches(control.scope.element, TELLING_WRAPPERS),
  },

  // The two are one control, and the inner one tells as much.
  // Case: seeing/nested-controls
  { name: "a plain wrapper", verdict: "leftOut", applies: wrappedBy },
];

/** @type {Rule<Walked, "listed" | "leftOut">[]} an element to which none applies is left out */
export const UNMARKED = [
  // It has no words and almost no width, yet it can be selected.
  // Case: seeing/unmarked-controls
  {
    name: "a diagram's line",
    verdict: "listed",
    applies: ({ scope: { element }, inner }) => element instanceof SVGElement && !inner.length && pointsOfLine(element),
  },

  // It is clicked at a point, however much of the screen it takes.
  // Case: seeing/unmarked-controls
  { name: "a large canvas", verdict: "listed", applies: ({ scope }) => isLargeCanvas(scope) },

  // A box of half the screen listens for the sake of what is in it, or to close a menu.
  // Case: seeing/unmarked-controls
  { name: "half the screen", verdict: "leftOut", applies: ({ scope }) => isHuge(scope) },

  // A board's column is the goal of a drag, whatever cards it holds.
  // Case: reach/drag-to-empty-column
  { name: "a drop zone", verdict: "listed", applies: isDropZone },

  // Of a card and its handle, the handle is the one to take hold of.
  // Case: seeing/unmarked-controls
  {
    name: "the innermost thing to drag",
    verdict: "listed",
    applies: ({ scope, inner }) => isDraggable(scope) && !isScrollBar(scope) && !holdsDraggable(inner),
  },

  // Their content is what is used.
  // Case: seeing/unmarked-controls
  {
    name: "a form or a frame",
    verdict: "leftOut",
    applies: ({ scope: { tag } }) => tag === "form" || tag === "iframe" || tag === "frame",
  },

  // It listens only to pass the focus on to its field.
  // Case: seeing/delegated-clicks
  { name: "a field's caption", verdict: "leftOut", applies: ({ scope }) => isCaption(scope) },

  // A tooltip listens only so as to stay open under the pointer, and a portal for the sake of all that is in it.
  // Case: seeing/unmarked-controls
  { name: "a tooltip or a portal", verdict: "leftOut", applies: ({ scope }) => isOverlayHolder(scope) },

  // The group around it has the words, and is listed.
  // Case: seeing/unmarked-controls
  {
    name: "a shape's background",
    verdict: "leftOut",
    applies: ({ scope, characters }) => !characters && isBackgroundShape(scope),
  },

  // page_read scrolls without it.
  // Case: seeing/unmarked-controls
  {
    name: "a drawn scroll bar",
    verdict: "leftOut",
    applies: ({ scope, characters }) => !characters && isScrollBar(scope),
  },

  // As among the controls that have a role.
  // Case: seeing/unmarked-controls
  {
    name: "a box of unreadable words",
    verdict: "leftOut",
    applies: ({ scope, characters }) => !characters && isHiddenWording(scope),
  },

  // A switch's track, or a list's choice and arrow: a click on it is a click on the field, which is listed.
  // Case: seeing/unmarked-controls
  {
    name: "a field's decoration",
    verdict: "leftOut",
    applies: ({ scope, inner }) => !inner.length && isFieldDecoration(scope),
  },

  // A hand says outright that it is for clicking. So do like boxes side by side that each listen.
  // Case: seeing/unmarked-controls
  { name: "a hand or a tile", verdict: "listed", applies: (box) => !box.inner.length && invitesClick(box) },

  // It has words of its own beside a few buttons, and no link or field that it would merely extend.
  // Case: seeing/delegated-clicks
  { name: "a card", verdict: "listed", applies: (box) => invitesClick(box) && isCard(box) },

  // It listens for the sake of the controls or the section in it.
  // Case: seeing/delegated-clicks
  { name: "a container", verdict: "leftOut", applies: ({ inner, headed, lines }) => inner.length || (headed && lines) },

  // With no words it is an icon, if it is of an icon's size: a thinner one is an edge to drag.
  // Case: seeing/unmarked-controls
  { name: "an icon", verdict: "listed", applies: ({ scope, characters }) => !characters && isIconSized(scope) },

  // It opens what it names, however much it says.
  // Case: seeing/unmarked-controls
  {
    name: "a row",
    verdict: "listed",
    applies: ({ scope: { tag }, characters }) => characters && (tag === "li" || tag === "tr"),
  },

  // A few words that listen are a button. More of them are a paragraph that listens for its own reasons.
  // Case: seeing/delegated-clicks
  {
    name: "a few words",
    verdict: "listed",
    applies: ({ characters, lines }) =>
      characters && characters <= LARGEST_BUTTON.characters && lines <= LARGEST_BUTTON.lines,
  },
];

/** @type {Rule<{control: Named, neighbours: Named[]}, "leftOut">[]} a control to which none applies is listed */
export const NAMED = [
  // A card often links to one place twice in a row, by its picture and by its title.
  // Case: seeing/nested-controls
  {
    name: "a picture beside its title",
    verdict: "leftOut",
    applies: ({ control, neighbours }) => control.href && neighbours.some((other) => isPictureOf(control, other)),
  },
];
