// The panel's only ways to reach and make elements. Text goes in as text, so a page's words never become markup.

import { worded } from './words.js';

/** A button that does lasting things wakes this much later, so that a click meant for something else misses it. */
export const WAKE_MS = 700;

/**
 * Returns the element of panel.html with this id.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`panel.html has no ${kind.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} listener
 */
export function onClick(id, listener) {
  byId(id, HTMLElement).addEventListener('click', () => listener());
}

/**
 * Makes a button that follows the language. Its class is its word.
 * @param {import('./words.js').Word} word
 * @param {() => unknown} pressed
 */
export function button(word, pressed) {
  const made = worded(make('button', word), word);
  made.addEventListener('click', () => pressed());
  return made;
}

/**
 * Makes a button for what cannot be undone: it asks "Sure?", and takes a second press. Neither a double click nor a key
 * that is held down counts as two.
 * @param {import('./words.js').Word} word
 * @param {() => unknown} confirmed
 */
export function confirmedButton(word, confirmed) {
  const made = worded(make('button', `${word} link`), word);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let waking;
  made.addEventListener('click', ({ detail: clicks }) => {
    if (made.dataset.text === word) {
      worded(made, 'sure').ariaDisabled = 'true';
      waking = setTimeout(() => (made.ariaDisabled = null), WAKE_MS);
    } else if (!made.ariaDisabled && clicks < 2) {
      confirmed();
    }
  });
  made.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
  made.addEventListener('blur', () => {
    clearTimeout(waking);
    worded(made, word).ariaDisabled = null;
  });
  return made;
}

/** Puts the keyboard in the message field, as when the control that had it has gone. */
export function focusMessage() {
  byId('message', HTMLElement).focus();
}
