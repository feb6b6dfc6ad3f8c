// Keeps the person's own keys from what the agent has focused. A click takes the keyboard from their field, or from the
// address bar, and their next space would press the button again.
//
// The host announces its keys, so any other key is the person's. While the focus is the agent's, such a key goes back
// to the field that they were typing in, or else nowhere. The focus is theirs again once they click, or press Tab after
// a pause, or the agent has left it alone for a while.

import { focusedElement, matches, own } from "../base/dom.js";
import { FIELDS } from "../base/roles.js";

/** In milliseconds. */
const LASTS = {
  /** The focus as the agent's, and a field as the one that the person is typing in. */
  claim: 15_000,
  /** A gap between two keys of one run of typing. */
  theirGap: 1500,
  agentsGap: 500,
};

const EDITABLE = "textarea, [contenteditable], input:read-write";

/** @type {string[]} the names of the agent's keys that have yet to come */
let announced = [];
/** Until when the focus is the agent's, and until when it is in the middle of typing. */
const agent = { focusUntil: 0, typingUntil: 0 };
/**
 * The field that the person last typed in, with its caret if it has none of its own, and what was kept from it.
 * @type {{field: HTMLElement, caret?: Range, withheld: string} | null}
 */
let theirs = null;
let lastKeyAt = -Infinity;
/** @type {KeyboardEvent | null} the last keydown, if it was the person's */
let theirKey = null;
/** @type {Set<string>} the codes of the keys that were swallowed, and are still down */
const swallowed = new Set();
/** @type {((heard: boolean) => void) | null} */
let tellHost = null;

/** @param {string[]} keys the input that comes next; text that no key gives has no name */
export function announceKeys(keys) {
  [announced, theirKey] = [keys, null];
  agent.typingUntil = performance.now() + LASTS.agentsGap;
}

/** Call it just before the agent moves the focus. */
export function claimFocus() {
  const selection = getSelection();
  if (theirs && theirs.field === focusedElement() && selection?.rangeCount && own(theirs.field, "isContentEditable")) {
    theirs.caret = selection.getRangeAt(0).cloneRange();
  }
  agent.focusUntil = performance.now() + LASTS.claim;
}

/** @param {Element} element is about to get the agent's keys, so it is no longer a field to go back to */
export function claimField(element) {
  claimFocus();
  if (theirs?.field === element) theirs = null;
  agent.typingUntil = performance.now() + LASTS.agentsGap;
}

/** @param {Event} event */
export function isPersonsKey(event) {
  if (event instanceof InputEvent) return !!theirKey && (event.data === null || event.data === theirKey.key);
  return !!theirKey && event instanceof KeyboardEvent;
}

/** @returns {Promise<boolean>} true at the person's next key, or false when it is called again */
export function awaitPersonsKey() {
  tellHost?.(false);
  return new Promise((resolve) => (tellHost = resolve));
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  swallowed.delete(event.code);
  if (announced.length && (event.key || "Unidentified") === announced[0]) return announceKeys(announced.slice(1));
  // Escape only ever calls something off, and the agent's own may come to a document that was not told of it.
  if (/^(Escape|Shift|Control|Alt|AltGraph|Meta|CapsLock)$/.test(event.key)) return;
  const now = performance.now();
  const gap = now - lastKeyAt;
  [theirKey, lastKeyAt] = [event, now];
  tellHost?.(true);
  if (gap > LASTS.claim) theirs = null;
  const isAgentTyping = now < agent.typingUntil;
  const isStillTheirs = theirs?.field === focusedElement() && !isAgentTyping;
  const tabsIn = event.key === "Tab" && gap > LASTS.theirGap;
  if (now > agent.focusUntil || isStillTheirs || tabsIn) return leaveToPerson();

  event.stopImmediatePropagation();
  if (!isForBrowser(event)) event.preventDefault();
  swallowed.add(event.code);
  agent.focusUntil = Math.max(agent.focusUntil, now + LASTS.theirGap);
  if (theirs && event.key.length === 1 && !event.ctrlKey && !event.metaKey) theirs.withheld += event.key;
  if (!isAgentTyping) goBack();
}

/** An input method or dictation enters text that no key gives, and that cannot be called off. */
function onComposition() {
  const now = performance.now();
  if (now - lastKeyAt > LASTS.claim) theirs = null;
  lastKeyAt = now;
  tellHost?.(true);
  const focused = /** @type {HTMLElement | null} */ (focusedElement());
  if (now > agent.focusUntil || theirs?.field === focused) return leaveToPerson();
  focused?.blur();
  getSelection()?.removeAllRanges();
  goBack();
}

function leaveToPerson() {
  const field = /** @type {HTMLElement | null} */ (focusedElement());
  agent.focusUntil = 0;
  theirs = field && matches(field, EDITABLE) ? { field, withheld: "" } : null;
}

/** Gives the focus back to the person's field, with the letters that were kept from it. */
function goBack() {
  if (!theirs) return;
  const { field, caret, withheld } = theirs;
  field.focus({ preventScroll: true });
  if (focusedElement() !== field) return;
  if (caret) getSelection()?.collapse(caret.endContainer, caret.endOffset);
  if (withheld) document.execCommand("insertText", false, withheld);
  leaveToPerson();
}

/**
 * Whether a key only scrolls, or is one of the browser's shortcuts.
 * @param {KeyboardEvent} event
 */
function isForBrowser(event) {
  const focused = focusedElement();
  if (/^(Arrow|Page|Home|End)/.test(event.key)) return !focused || !matches(focused, FIELDS);
  const isShortcut = event.ctrlKey !== event.altKey || event.metaKey; // Ctrl with Alt types a letter
  return /^F\d/.test(event.key) || (isShortcut && /^(Key[^VXYZ]|Digit)/.test(event.code));
}

/**
 * The listeners stay for as long as the document, unless another session's script takes this one's place.
 * @param {() => boolean} isPressDue whether a press of the pointer would be the agent's
 */
export function listenToKeyboard(isPressDue) {
  const shared = /** @type {Record<symbol, AbortController | undefined>} */ (/** @type {unknown} */ (globalThis));
  const key = Symbol.for("schai-host keyboard");
  shared[key]?.abort();
  const { signal } = (shared[key] = new AbortController());
  /** @type {(type: string, listener: (event: any) => void) => void} */
  const on = (type, listener) => {
    addEventListener(type, (event) => event.isTrusted && listener(event), { capture: true, signal });
  };
  on("keydown", onKeyDown);
  on("compositionstart", onComposition);
  on("compositionupdate", onComposition);
  on("keyup", (event) => {
    if (!swallowed.delete(event.code)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  on("pointerdown", () => {
    if (isPressDue()) claimFocus();
    else [theirs, agent.focusUntil] = [null, 0];
  });
}
