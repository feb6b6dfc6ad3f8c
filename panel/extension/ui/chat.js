// The chat. What the person types starts an errand or, while one runs, reaches the model as an instruction.

import { byId, make } from './dom.js';
import { append } from './log.js';
import * as session from './session.js';
import { openSettings } from './setup.js';
import { translate, worded } from './words.js';

/** @typedef {{tool?: string, summary: string, text?: string, error?: session.Failure}} Step */

const composer = byId('composer', HTMLFormElement);
const message = byId('message', HTMLTextAreaElement);

let running = false;

export function startChat() {
  setRunning(false);
  session.on('frame', ({ method, params }) => {
    if (method === 'step') showStep(params);
  });
  composer.addEventListener('submit', (event) => {
    event.preventDefault();
    const text = message.value.trim();
    message.value = '';
    message.focus();
    if (text) submit(text);
  });
  message.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    composer.requestSubmit();
  });
  for (const example of document.querySelectorAll('.example')) {
    example.addEventListener('click', () => {
      message.value = example.textContent;
      message.focus();
    });
  }
}

/** @param {string} text */
async function submit(text) {
  append(make('p', 'person', text));
  const { error } = await (running ? session.request('say', { text }) : ask(text));
  if (error?.code === 'stopped') {
    append(worded(make('p', 'note'), 'stopped'));
  } else if (error) {
    append(make('p', 'failure', error.message));
    if (error.code === 'model_failed') {
      const offer = worded(make('button', ''), 'settings');
      offer.addEventListener('click', openSettings);
      append(make('div', 'answers', offer));
    }
    // The words come back, to be mended or sent again.
    message.value ||= text;
  }
}

/** @param {string} task */
async function ask(task) {
  setRunning(true);
  const reply = await session.request('ask', { task });
  setRunning(false);
  if (reply.result) append(make('p', 'answer', reply.result.answer));
  return reply;
}

/** @param {Step} step */
function showStep({ tool, summary, text, error }) {
  // The step that answers has no tool, and the reply shows its words.
  if (!tool) return;
  if (text) append(make('p', 'note', text));
  // A refusal's message is worded for the model. The person gets a card, or the model's answer.
  const why = error && error.code !== 'denied' && error.code !== 'declined' ? `. ${error.message}` : '';
  append(make('p', error ? 'step failed' : 'step', summary + why));
}

/** @param {boolean} now */
function setRunning(now) {
  running = now;
  document.body.classList.toggle('running', now);
  byId('look', HTMLButtonElement).disabled = now;
  message.dataset.placeholder = message.dataset.label = now ? 'sayHint' : 'askHint';
  translate();
}
