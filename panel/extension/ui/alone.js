// The line above the message field while an errand runs: its steps and tokens, and the switch that lets it go on alone.

import { byId, focusMessage, onClick } from './dom.js';
import { running } from './errand.js';
import * as session from './session.js';
import { returnToTab } from './status.js';
import { grouped, worded } from './words.js';

const bar = byId('progress', HTMLElement);
const toggle = byId('alone', HTMLInputElement);
const spent = byId('spent', HTMLElement);

export function startAlone() {
  toggle.addEventListener('change', () => setAlone(toggle.checked));
  // The worker takes its notification and its badge away.
  for (const use of ['pointerdown', 'keydown']) addEventListener(use, () => session.tell('panel.used', {}));
  onClick('to-tab', returnToTab);
  session.on('sent', ({ method, params }) => {
    if (method === 'alone') toggle.checked = params.enabled;
    show();
  });
  session.on('frame', ({ method, params }) => {
    if (method === 'progress')
      worded(spent, params.tokens ? 'spent' : 'stepOf', params.step, params.ceiling, grouped(params.tokens));
    show();
  });
}

/** @param {boolean} enabled */
export function setAlone(enabled) {
  session.request('alone', { enabled });
}

function show() {
  if (bar.hidden !== running()) return;
  if (bar.contains(document.activeElement)) focusMessage();
  bar.hidden = !running();
  if (running()) return;
  toggle.checked = false;
  delete spent.dataset.text;
  spent.textContent = '';
}
