// Controls that have no markup to say so: they only listen for a click, or show a hand.

/** The most text that something with a listener but no hand may hold and still be a button, not a wrapper. */
const LARGEST_BUTTON = { characters: 120, lines: 2 };

/** @type {(scope: Scope | null) => boolean} */
const showsHand = (scope) => scope?.style.cursor === "pointer";

/**
 * @param {Scope} scope
 * @param {string} within the role of the control that it is part of
 */
function looksClickable(scope, within) {
  const { element, parent } = scope;
  if (!parent || element === document.body || (element instanceof HTMLLabelElement && element.control)) return false;
  if (listening.has(element)) return !within || (within !== "textbox" && !/^(link|button)$/.test(within) && showsHand(scope) && !(/** @type {HTMLElement} */ (element).innerText));
  if (within) return false;
  if (showsHand(scope)) return !showsHand(parent) && !Element.prototype.closest.call(element, "label");
  // The items of a list that listens for them all.
  return /^(li|tr)$/.test(element.localName) && (listening.has(parent.element) || (!!parent.parent && element.localName === "tr" && listening.has(parent.parent.element) && !!element.querySelector("td")));
}

/**
 * Decides, once its content is known, whether such an element is a control or only a box around others.
 * @param {Scope} scope
 * @param {{controls: number, characters: number, lines: number, headed: boolean}} inside
 * @param {(Candidate | null)[]} first the first controls in it
 */
function isOwnControl(scope, inside, first) {
  const { element, box } = scope;
  if (box.width * box.height > (innerWidth * innerHeight) / 2 || element instanceof HTMLFormElement || /^i?frame$/.test(element.localName)) return false;
  if (!showsHand(scope)) {
    const isRow = /^(li|tr)$/.test(element.localName);
    if (inside.controls || (inside.headed && inside.lines > 0)) return false;
    if (!inside.characters) return box.width <= TALLEST.row && box.height <= TALLEST.row;
    return isRow || (inside.characters <= LARGEST_BUTTON.characters && inside.lines <= LARGEST_BUTTON.lines);
  }
  // A card is a control beside its own buttons, but not beside the link or the field that it merely extends.
  const extended = first.some((other) => other && (other.role === "link" || VALUE_ROLES.has(other.role) || (TOGGLE_ROLES.has(other.role) && inside.controls === 1 && inside.characters < 60)));
  const ownText = inside.characters - first.reduce((sum, other) => sum + (other?.element.textContent?.length ?? 0), 0);
  return !inside.controls || (!extended && inside.controls <= 3 && ownText > 0);
}
