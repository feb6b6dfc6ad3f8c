// What the agent does and sees, as it goes: toasts, and the last view that the model got.

import { byId, make, onClick } from './dom.js';
import * as session from './session.js';
import { quote } from './steps.js';
import { worded } from './words.js';

const TOAST_MS = 3000;
/** Drawing a toast would slow a quick action, so it comes this much later. */
const TOAST_LAG_MS = 80;

const view = byId('view', HTMLElement);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let comingToast;

export function startSight() {
  worded(view, 'nothingSeen');
  session.on('lost', () => worded(view, 'nothingSeen'));
  session.on('frame', (frame) => {
    const seen = session.viewOf(frame);
    if (seen) showView(seen);
    if (frame.method === 'question') dropToast();
    if (frame.method !== 'toast') return;
    const { text, name } = frame.params;
    clearTimeout(comingToast);
    comingToast = setTimeout(showToast, TOAST_LAG_MS, name ? text.replace(/\be\d+$/, () => quote(name)) : text);
  });
  onClick('look', async () => {
    const { error } = await look();
    if (error && !error.data?.view) showView(error.message);
  });
}

/** Reads the visible tab as the agent would. */
export async function look() {
  await session.request('begin');
  return session.request('page_read');
}

/** @param {string} text */
export function showToast(text) {
  const toast = make('div', '', make('span', '', text));
  byId('toasts', HTMLElement).replaceChildren(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

/** A click whose request is being asked about has done nothing yet. */
function dropToast() {
  clearTimeout(comingToast);
  byId('toasts', HTMLElement).replaceChildren();
}

/** @param {string} text */
function showView(text) {
  delete view.dataset.text;
  view.textContent = text;
}
