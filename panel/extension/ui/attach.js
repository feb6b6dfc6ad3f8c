// The other tabs that go with the next message: the list to choose from, and those that are chosen. The list stays in
// the panel. The host learns only of the chosen ones, and only when the message is sent.

import { describe } from '../worker/tabs.js';
import { byId, focusMessage, make, onClick } from './dom.js';
import { siteOf } from './tab.js';
import { t, worded } from './words.js';

/** As many as the host takes. */
const MAX_ATTACHED = 8;
/** A longer list gets a field to search it. */
const FEW = 6;

/** @typedef {{id: string, url: string, title: string}} Attached a tab as it was when the person chose it */

const picker = byId('picker', HTMLElement);
const opener = byId('attach', HTMLElement);
const search = byId('tab-search', HTMLInputElement);
const list = byId('open-tabs', HTMLElement);
const chips = byId('attached', HTMLElement);

/** @type {Attached[]} */
let chosen = [];
/** @type {(Attached & {asleep: boolean})[]} */
let offered = [];

export function startAttaching() {
  onClick('attach', () => (picker.hidden ? openPicker() : closePicker()));
  search.addEventListener('input', showList);
  byId('message', HTMLElement).addEventListener('focus', closePicker);
}

/** Takes the chosen tabs, for a message that is being sent. */
export function takeAttached() {
  const taken = chosen;
  setAttached([]);
  closePicker();
  return taken;
}

/** @param {Attached[]} tabs */
export function setAttached(tabs) {
  chosen = tabs;
  chips.replaceChildren(...chosen.map(chip));
  const full = chosen.length >= MAX_ATTACHED;
  for (const box of list.querySelectorAll('input')) {
    box.checked = chosen.some(({ id }) => id === box.value);
    box.disabled = full && !box.checked;
  }
  worded(byId('picker-note', HTMLElement), full ? 'enoughTabs' : 'onlyRead', MAX_ATTACHED);
}

/** @returns {boolean} whether it was open */
export function closePicker() {
  if (picker.hidden) return false;
  const hadKeyboard = picker.contains(document.activeElement);
  picker.hidden = true;
  opener.ariaExpanded = 'false';
  offered = [];
  list.replaceChildren();
  if (hadKeyboard) focusMessage();
  return true;
}

async function openPicker() {
  const [all, own] = await Promise.all([chrome.tabs.query({}), describe(undefined)]);
  offered = all
    .filter(({ id, url }) => id !== own?.id && siteOf(url))
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))
    .map(({ id, url = '', title, discarded }) => ({ id: String(id), url, title: title || url, asleep: discarded }));
  search.value = '';
  search.hidden = offered.length <= FEW;
  picker.hidden = false;
  opener.ariaExpanded = 'true';
  showList();
  (search.hidden ? list.querySelector('input') : search)?.focus();
}

function showList() {
  const sought = search.value.trim().toLowerCase();
  const found = offered.filter(({ title, url }) => `${title} ${siteOf(url)}`.toLowerCase().includes(sought));
  list.replaceChildren(...found.map(row));
  if (found.length === 0) list.append(worded(make('p', 'note'), sought ? 'notFound' : 'noOtherTabs'));
  setAttached(chosen);
}

/** @param {Attached & {asleep: boolean}} tab */
function row({ asleep, ...tab }) {
  const box = Object.assign(make('input', ''), { type: 'checkbox', value: tab.id });
  box.addEventListener('change', () => setAttached(box.checked ? [...chosen, tab] : without(tab)));
  const site = siteOf(tab.url) ?? '';
  const where = asleep ? worded(make('span', 'site'), 'tabSleeps', site) : make('span', 'site', site);
  return make('label', '', box, make('span', 'title', tab.title), where);
}

/** @param {Attached} tab */
function chip(tab) {
  const remove = make('button', '', '×');
  Object.assign(remove.dataset, { label: 'detach', title: 'detach' });
  remove.ariaLabel = remove.title = t('detach');
  remove.addEventListener('click', () => {
    setAttached(without(tab));
    focusMessage();
  });
  return make('li', '', make('span', '', tab.title), remove);
}

/** @param {Attached} tab */
function without(tab) {
  return chosen.filter(({ id }) => id !== tab.id);
}
