// The ways to a saved errand: the empty chat, a slash in the message field, and the screen that lists them all.

import { onConversation } from '../conversation.js';
import { button, byId, make } from '../dom.js';
import { running } from '../errand.js';
import { showScreen } from '../screens.js';
import * as session from '../session.js';
import { worded } from '../words.js';
import { change, loadErrands, onSavedErrands, reloadErrands, savedErrands, sentence } from './errands.js';
import { deleteButton, showErrand, showPage } from './form.js';
import { startOffers } from './offer.js';
import { startRows } from './rows.js';

const ON_WELCOME = 3;

const message = byId('message', HTMLTextAreaElement);
const menu = byId('slash', HTMLElement);

export function startSaved() {
  startOffers();
  startRows();
  onSavedErrands(drawWelcome);
  onSavedErrands(drawMenu);
  onConversation(drawMenu);
  session.on('frame', ({ method }) => method === 'panel.joined' && reloadErrands());
  message.addEventListener('input', () => {
    if (message.value === '/') reloadErrands();
    drawMenu();
  });
  // It comes before the field's own listener, which would send the slash to the model.
  byId('composer', HTMLElement).addEventListener('keydown', steerMenu, { capture: true });
}

/** @param {import('./errands.js').Errand} errand */
function errandButton({ id, name, site }) {
  const made = make('button', 'conversation', make('span', 'title', name), make('span', 'sites', site));
  made.addEventListener('click', () => showErrand(id));
  return made;
}

function usable() {
  return savedErrands().filter(({ problem }) => !problem);
}

function allButton() {
  const all = button('allSaved', showAll);
  all.classList.add('link');
  return all;
}

function drawWelcome() {
  const parts = savedErrands().length > 0 ? [...usable().slice(0, ON_WELCOME).map(errandButton), allButton()] : [];
  byId('welcome-saved', HTMLElement).replaceChildren(...parts);
}

/** @param {string} text */
function fold(text) {
  return text.toLowerCase().replaceAll('ё', 'е');
}

/** A message that begins with a slash and names no errand is an ordinary one. */
function drawMenu() {
  const words = fold(message.value.slice(1)).split(/\s+/).filter(Boolean);
  const found = usable().filter(({ name, site }) => words.every((word) => fold(`${name} ${site}`).includes(word)));
  menu.hidden = !message.value.startsWith('/') || running() || (found.length === 0 && words.length > 0);
  menu.replaceChildren(...(menu.hidden ? [] : [...found.map(errandButton), allButton()]));
  for (const choice of menu.children) choice.addEventListener('click', closeMenu);
  if (menu.firstElementChild) menu.firstElementChild.ariaCurrent = 'true';
}

function closeMenu() {
  message.value = '';
  drawMenu();
}

/** @param {KeyboardEvent} event */
function steerMenu(event) {
  if (menu.hidden || event.isComposing || !['Enter', 'Escape', 'ArrowUp', 'ArrowDown'].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  const choices = [...menu.querySelectorAll('button')];
  const at = choices.findIndex(({ ariaCurrent }) => ariaCurrent);
  if (event.key === 'Escape') return closeMenu();
  if (event.key === 'Enter') return choices[at].click();
  const next = choices[(at + (event.key === 'ArrowUp' ? choices.length - 1 : 1)) % choices.length];
  choices[at].ariaCurrent = null;
  next.ariaCurrent = 'true';
  next.scrollIntoView({ block: 'nearest' });
}

async function showAll() {
  const failure = await loadErrands();
  const rows = savedErrands().map((errand) => {
    const { name, problem } = errand;
    const broken = problem && make('p', 'grow', name, make('span', 'hint caution', sentence(problem)));
    return make('li', '', broken || errandButton(errand), deleteButton(errand.id, showAll));
  });
  const back = button('back', () => showScreen('chat'));
  showPage(
    make('div', 'title', worded(make('h2', ''), 'savedErrands'), back),
    make('ul', 'all-saved', ...rows),
    failure
      ? make('p', 'failure', worded(make('span', ''), 'unreadSaved'), ' ', sentence(failure.message))
      : worded(make('p', 'hint'), rows.length > 0 ? 'savedHere' : 'noneSaved'),
    importButton(),
  );
  back.focus();
}

function importButton() {
  const chooser = Object.assign(make('input', ''), { type: 'file', accept: '.jsonl', hidden: true });
  chooser.addEventListener('change', async () => {
    const file = await chooser.files?.[0]?.text();
    chooser.value = '';
    const errand = file !== undefined && (await change('saved.add', { file }));
    if (errand) showErrand(errand.id);
  });
  return make(
    'div',
    'answers',
    button('importErrand', () => chooser.click()),
    chooser,
  );
}
