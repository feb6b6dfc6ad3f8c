// Draws a table's card in the log, and the screen that shows its rows.

import { button, byId, make } from './dom.js';
import { showScreen } from './screens.js';
import { showToast } from './sight.js';
import { contentOf, fileOf } from './table-rows.js';
import { t, worded } from './words.js';

/** @import {Row, Table} from './table-rows.js' */

/** So many rows are drawn at a time, as the person scrolls. */
const BATCH = 200;
/** A download has begun long before this. */
const DOWNLOAD_MS = 60_000;

/** @param {Table} table */
export function tableCard(table) {
  const open = button('openTable', () => showTable(table));
  return make('section', 'card settled gathered', ...describe(table), make('div', 'answers', open, ...savers(table)));
}

/** @param {Table} table */
function describe({ title, choice, rows, state, note = '' }) {
  const size = worded(make('strong', ''), choice ? 'chosenRows' : 'tableRows', rows);
  return [
    size,
    make('p', 'about', choice ?? title),
    make('p', state === 'complete' ? 'extent' : 'extent partial', note),
  ];
}

/** @param {Table} table */
function savers(table) {
  return [button('saveXLSX', () => save(table, 'xlsx')), button('saveCSV', () => save(table, 'csv'))];
}

/**
 * @param {Table} table
 * @param {'xlsx' | 'csv'} format
 */
async function save(table, format) {
  const content = await contentOf(table);
  if (!content) return showToast(t('tableGone'));
  try {
    const file = await fileOf(content, format);
    const href = URL.createObjectURL(file);
    Object.assign(make('a', ''), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  } catch (error) {
    showToast(t('tableUnsaved', /** @type {Error} */ (error).message));
  }
}

/** @param {Table} table */
async function showTable(table) {
  const content = await contentOf(table);
  if (!content) return showToast(t('tableGone'));
  const { rows } = content;
  const hasLinks = rows.some(({ link }) => link);
  const names = content.table.columns.map((name) => make('th', '', name));
  const body = make('tbody', '');
  const end = make('div', 'end');
  const grid = make('table', '', make('thead', '', make('tr', '', make('th', 'number', '№'), ...names)), body);
  const pane = Object.assign(make('div', 'rows', grid, end), { tabIndex: 0, role: 'region', ariaLabel: t('table') });
  const drawMore = () => {
    const from = body.childElementCount;
    body.append(...rows.slice(from, from + BATCH).map((row, i) => rowOf(row, from + i + 1)));
  };
  const nearEnd = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && drawMore(), {
    root: pane,
    rootMargin: '400px',
  });
  nearEnd.observe(end);
  drawMore();
  const [size, ...about] = describe({ ...content.table, note: table.note });
  const back = button('back', () => showScreen('chat'));
  byId('table', HTMLElement).replaceChildren(
    make('div', 'heading', make('h1', '', size), back),
    ...about,
    make('div', 'answers', ...savers(table)),
    pane,
    ...(hasLinks ? [worded(make('p', 'extent'), 'rowLinks')] : []),
  );
  showScreen('table');
  back.focus();
}

/**
 * @param {Row} row
 * @param {number} number
 */
function rowOf({ cells, link }, number) {
  const label = make('th', 'number', String(number));
  // A link that has lost a secret leads nowhere.
  if (link && /^https?:\/\/[^/@]+\//.test(link) && !link.includes('•••')) {
    const props = { href: link, title: link, target: '_blank', rel: 'noreferrer' };
    label.replaceChildren(Object.assign(make('a', '', String(number)), props));
  }
  return make('tr', '', label, ...cells.map((cell) => make('td', '', cell)));
}
