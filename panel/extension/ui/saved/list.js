// The list that is pasted for an errand, as the host reads it: which column goes into which blank, and the first rows.

import { gatheredTables } from '../conversation.js';
import { make } from '../dom.js';
import * as session from '../session.js';
import { showToast } from '../sight.js';
import { contentOf } from '../table-rows.js';
import { t, worded } from '../words.js';
import { sentence } from './errands.js';

/** @typedef {import('../../../electron/protocol.js').List} List */
/** @typedef {import('./draft.js').Pasted} Pasted */
/** @typedef {Pasted['chosen']} Choices */

const SHOWN_ROWS = 4;

/**
 * @param {import('./errands.js').Errand} errand
 * @param {Pasted} pasted fills the field, and follows what is entered there
 * @param {(list: List | undefined, ready: boolean) => void} changed an unread or unreadable text is not ready
 */
export function listField(errand, pasted, changed) {
  const text = make('textarea', 'pasted');
  const header = Object.assign(make('input', ''), { type: 'checkbox' });
  const preview = make('div', 'preview');
  const field = make('details', 'for-list', worded(make('summary', ''), 'forList'));
  field.append(...gatheredTables().map(tableButton), text, preview);
  text.placeholder = text.ariaLabel = t('pasteList');
  text.wrap = 'off';
  text.value = pasted.text;
  let readings = 0;

  /**
   * A table's rows go into the field, where the person can take some out.
   * @param {import('../table-rows.js').Table} gathered
   */
  function tableButton(gathered) {
    const take = worded(make('button', 'takeTable'), 'takeTable', gathered.choice ?? gathered.title, gathered.rows);
    take.type = 'button';
    take.addEventListener('click', async () => {
      const content = await contentOf(gathered);
      if (!content) return showToast(t('tableGone'));
      const rows = [content.table.columns, ...content.rows.map(({ cells }) => cells)];
      pasted.text = text.value = rows.map(asLine).join('\n');
      pasted.fromPage = true;
      pasted.chosen = { hasHeader: true };
      read();
    });
    return take;
  }

  async function read() {
    const reading = ++readings;
    pasted.open = field.open;
    const isUsed = field.open && text.value.trim() !== '';
    changed(undefined, !isUsed);
    if (!isUsed) return preview.replaceChildren();
    const { result, error } = await session.request('saved.rows', {
      id: errand.id,
      text: text.value,
      header: pasted.chosen.hasHeader,
    });
    if (reading !== readings) return;
    if (error) {
      const why = error.code === 'too_large' ? t('longList') : sentence(error.message);
      return preview.replaceChildren(make('p', 'failure', why));
    }
    const { fromPage, chosen } = pasted;
    result.from_page = fromPage;
    if (chosen.columns?.length === result.columns.length) result.columns = chosen.columns;
    const tell = () => changed(result, result.columns.some(Boolean));
    header.checked = Boolean(result.header);
    preview.replaceChildren(
      make('label', 'toggle', header, worded(make('span', ''), 'hasHeader')),
      ...table(errand, result, () => {
        pasted.chosen.columns = result.columns;
        tell();
      }),
    );
    tell();
  }

  text.addEventListener('input', () => {
    pasted.fromPage &&= text.value !== '';
    pasted.chosen = stillChosen(pasted.chosen, linesOf(pasted.text), linesOf(text.value));
    pasted.text = text.value;
    read();
  });
  field.addEventListener('toggle', () => read());
  header.addEventListener('change', () => {
    pasted.chosen.hasHeader = header.checked;
    read().then(() => header.focus());
  });
  field.open = pasted.open;
  if (field.open) read(); // Run must not take the blanks alone before the list is read
  return field;
}

/** @param {string} text */
function linesOf(text) {
  return text.split('\n').filter((line) => line.trim());
}

/**
 * Choices hold while a list is corrected, and not for another list. That of a header goes with the first line.
 * @param {Choices} chosen
 * @param {string[]} before the lines of the list
 * @param {string[]} after
 * @returns {Choices}
 */
function stillChosen({ hasHeader, columns }, before, after) {
  const old = new Set(before);
  const onlyFirstChanged = before.length === after.length && after.every((line, n) => n === 0 || line === before[n]);
  return {
    hasHeader: onlyFirstChanged || after[0] === before[0] ? hasHeader : undefined,
    columns: onlyFirstChanged || after.some((line) => old.has(line)) ? columns : undefined,
  };
}

/**
 * A lone cell gets a tab after it. With no tab in a list, the host would look for another separator within the cells.
 * @param {string[]} cells
 */
function asLine(cells) {
  return cells.map(asCell).join('\t') + (cells.length === 1 ? '\t' : '');
}

/** @param {string} cell is written as a spreadsheet would paste it */
function asCell(cell) {
  return /["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/**
 * @param {import('./errands.js').Errand} errand
 * @param {List} list whose columns the person may change
 * @param {() => void} changed
 */
function table({ blanks }, { columns, rows }, changed) {
  const choices = columns.map((name, column) => {
    const choice = make(
      'select',
      '',
      new Option(t('skipColumn'), ''),
      ...blanks.map((b) => new Option(b.name, b.name)),
    );
    choice.value = name;
    choice.ariaLabel = t('columnBlank', column + 1);
    choice.addEventListener('change', () => {
      for (const other of choices) if (other !== choice && other.value === choice.value) other.value = '';
      columns.splice(0, columns.length, ...choices.map(({ value }) => value));
      changed();
    });
    return choice;
  });
  const head = make('tr', '', ...choices.map((choice) => make('th', '', choice)));
  const body = rows.slice(0, SHOWN_ROWS).map((row) => make('tr', '', ...row.map((cell) => make('td', '', cell))));
  const more = rows.length > SHOWN_ROWS ? [worded(make('p', 'hint'), 'moreRows', rows.length - SHOWN_ROWS)] : [];
  return [make('div', 'table', make('table', '', head, ...body)), ...more];
}
