// One saved errand's screen: its blanks, its list, its steps, and what can be done with it.

import { button, byId, confirmedButton, make } from '../dom.js';
import { running } from '../errand.js';
import { showScreen } from '../screens.js';
import * as session from '../session.js';
import { showToast } from '../sight.js';
import { t, worded } from '../words.js';
import { keepDraft, keptDraft, newDraft } from './draft.js';
import { change, marked, runErrand, sentence, withBlanks } from './errands.js';
import { listField } from './list.js';
import { hasRowsLeft, rowsCard } from './rows.js';

/** @typedef {import('./errands.js').Errand} Errand */
/** @typedef {import('./draft.js').Draft} Draft */

/** @param {...HTMLElement} parts */
export function showPage(...parts) {
  byId('saved', HTMLElement).replaceChildren(make('div', 'settings-page', ...parts));
  showScreen('saved');
}

/**
 * @param {string} id
 * @param {Draft} [draft] fills the form, and follows what is entered there
 */
export async function showErrand(id, draft = keptDraft(id) ?? newDraft()) {
  const { result: errand, error } = await session.request('saved.get', { id });
  if (error) return showToast(sentence(error.message));
  const form = blanksForm(errand, draft);
  showPage(
    make(
      'div',
      'title',
      nameField(errand),
      button('back', () => showScreen('chat')),
    ),
    make('p', 'task', ...marked(errand.task, errand)),
    ...lastList(errand, draft),
    form,
    make('section', '', steps(errand), make('div', 'answers', exportButton(id), deleteButton(id))),
  );
  const first = form.querySelector('textarea');
  (first ?? form.querySelector('button'))?.focus();
  first?.select();
}

/**
 * The name is changed where it stands.
 * @param {Errand} errand
 */
export function nameField(errand) {
  const field = Object.assign(make('input', 'errand-name'), { value: errand.name, maxLength: 80 });
  field.ariaLabel = field.title = t('errandName');
  field.addEventListener('change', async () => {
    const old = errand.name;
    field.value = field.value.trim() || old;
    errand.name = field.value;
    const renamed = await change('saved.rename', { id: errand.id, name: errand.name });
    if (!renamed) field.value = errand.name = old;
  });
  return field;
}

/**
 * @param {Errand} errand
 * @param {Draft} draft
 */
function blanksForm(errand, draft) {
  const fields = new Map(errand.blanks.map((blank) => [blank.name, blankField(blank, draft)]));
  const start = worded(make('button', 'primary runErrand'), 'runErrand');
  // The Enter that has opened the errand may still be down, and must not run it.
  start.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
  const form = make('form', '', ...[...fields.values()].map(({ label }) => label));
  /** @type {import('./list.js').List | undefined} */
  let list;
  if (fields.size > 0) {
    form.append(
      listField(errand, draft.pasted, (read, ready) => {
        list = read;
        start.disabled = !ready;
        const rows = list?.rows.length;
        worded(start, !rows ? 'runErrand' : rows > 1 ? 'runRows' : 'runOneRow', rows ?? 0);
        for (const [name, { label, input }] of fields) label.hidden = input.disabled = !!list?.columns.includes(name);
      }),
    );
  }
  form.append(start, worded(make('p', 'hint'), errand.writes ? 'changesSite' : 'readsSite', errand.site));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (running() || start.disabled) return;
    const given = [...fields].filter(([, { input }]) => !input.disabled);
    const values = Object.fromEntries(given.map(([name, { input }]) => [name, input.value]));
    const words = withBlanks(errand.task, errand, (name) => values[name]).join('');
    keepDraft(errand.id, draft);
    runErrand(list ? t('listTask', errand.name, list.rows.length) : words, { id: errand.id, values, list });
  });
  return form;
}

/**
 * @param {Errand['blanks'][number]} blank
 * @param {Draft} draft
 */
function blankField({ name, example = '' }, { values }) {
  const value = values.get(name) ?? example;
  const input = Object.assign(make('textarea', 'blank'), { value, rows: 1, required: !example, name });
  input.addEventListener('input', () => values.set(name, input.value));
  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) input.form?.requestSubmit();
  });
  const label = make('label', 'field', make('span', 'label', name), input);
  if (!example) label.append(worded(make('span', 'hint'), 'mustBeGiven'));
  return { label, input };
}

/**
 * @param {Errand} errand
 * @param {Draft} draft
 */
function lastList({ id, name, list, problem }, draft) {
  if (!list && !problem) return [];
  const forget = confirmedButton('forgetList', () =>
    change('saved.forget_list', { id }).then(() => showErrand(id, draft)),
  );
  const choices = make('div', 'answers', forget);
  const section = make('details', 'last-list', worded(make('summary', ''), 'lastList'));
  if (list) {
    const { card, set } = rowsCard(list.rows.length);
    list.rows.forEach((row, n) => set(n + 1, row));
    section.append(card, worded(make('p', 'hint'), 'listKept'));
  } else {
    section.append(make('p', 'failure', sentence(problem ?? '')));
  }
  if (hasRowsLeft(list)) {
    choices.prepend(button('goOnList', () => runErrand(`${name} — ${t('goOnList')}`, { id, go_on: true })));
  }
  section.append(choices);
  section.open = !list?.rows.every(({ state }) => state === 'done');
  return [section];
}

/** @param {Errand} errand */
function steps(errand) {
  const items = errand.steps.map((step) => make('li', '', ...marked(step, errand)));
  const heading = worded(make('summary', ''), 'savedSteps', items.length);
  return make('details', 'saved-steps', heading, make('ol', '', ...items));
}

/** @param {string} id */
function exportButton(id) {
  const made = button('exportErrand', async () => {
    const { result, error } = await session.request('saved.get', { id });
    if (error) return showToast(sentence(error.message));
    const href = URL.createObjectURL(new Blob([result.file], { type: 'application/jsonl' }));
    Object.assign(make('a', ''), { href, download: `${result.name}.jsonl` }).click();
    URL.revokeObjectURL(href);
  });
  made.classList.add('link');
  return made;
}

/**
 * @param {string} id
 * @param {() => void} [then]
 */
export function deleteButton(id, then = () => showScreen('chat')) {
  return confirmedButton('delete', async () => (await change('saved.delete', { id })) && then());
}
