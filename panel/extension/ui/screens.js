// Which of its screens the panel shows.

import { byId, focusMessage } from './dom.js';

const SCREENS = /** @type {const} */ (['chat', 'history', 'saved', 'settings', 'table']);

/** @typedef {typeof SCREENS[number]} Screen */

/** @param {Screen} name */
export function showing(name) {
  return !byId(name, HTMLElement).hidden;
}

/** @param {Screen} name */
export function showScreen(name) {
  if (showing(name)) return;
  // What was being typed in the settings may be a key. It leaves the page, and its rest must not run on into a message.
  const wasTyping = document.activeElement?.matches('#settings input, #settings textarea');
  if (showing('settings')) byId('settings', HTMLElement).replaceChildren();
  for (const screen of SCREENS) {
    byId(screen, HTMLElement).hidden = screen !== name;
    document.getElementById(`open-${screen}`)?.setAttribute('aria-pressed', String(screen === name));
  }
  if (name === 'chat' && !wasTyping) focusMessage();
}
