// Follows the host's tables. An errand's are stored with it, and shown once it has ended; an MCP client's show at once.

import { conversationId, isDeleted, save, typedPasswords, withoutPasswords } from './conversation.js';
import { make } from './dom.js';
import { append, appendUnder } from './log.js';
import * as session from './session.js';
import { showToast } from './sight.js';
import * as store from './store.js';
import { tableCard } from './table-card.js';
import { fromHost, noteLive } from './table-rows.js';
import { t, worded } from './words.js';

/** @import {Table} from './table-rows.js' */

const progress = Object.assign(make('p', 'note gathering'), { role: 'status' });

/** @type {store.Entry | undefined} the words that began the running errand */
let errand;
/** @type {Map<string, HTMLElement>} the cards of MCP clients' tables, by their places */
const guestCards = new Map();
/** @type {Map<string, Table>} the table that each copy is for. A long one may arrive after the one that replaced it. */
const wanted = new Map();

export function startTables() {
  session.on('frame', ({ method, params }) => method === 'table' && take({ ...params }));
  session.on('lost', () => {
    progress.remove();
    guestCards.clear();
  });
}

/** @param {store.Entry} opening */
export function beginTables(opening) {
  errand = opening;
}

/** The copies are made again, since the host may have learnt more secrets since. */
export function endTables() {
  const ended = errand;
  errand = undefined;
  progress.remove();
  for (const table of ended?.tables ?? []) {
    appendUnder(tableCard(table));
    keepCopy(table);
  }
}

/**
 * A model may try many choices on its way to an answer, so only the last from each table is shown.
 * @param {Table} table
 */
const placeOf = ({ id, of }) => (of ? `of-${of}` : id);

/** @param {Table} table */
function take(table) {
  if (table.state === 'gathering') {
    worded(progress, table.pages > 1 ? 'gatheringPages' : 'gathering', table.rows, table.pages);
    if (!progress.isConnected) append(progress);
    return;
  }
  progress.remove();
  noteLive(table);
  if (!errand) {
    guestCards.get(placeOf(table))?.remove();
    const card = tableCard(table);
    guestCards.set(placeOf(table), card);
    append(card);
    return;
  }
  table.copy = store.tableName(conversationId(), `${errand.ask}-${placeOf(table)}`);
  errand.tables = [...(errand.tables ?? []).filter((other) => placeOf(other) !== placeOf(table)), table];
  save();
  keepCopy(table);
}

/** @param {Table} table */
async function keepCopy(table) {
  const { copy } = table;
  if (!copy) return;
  const conversation = conversationId();
  const passwords = typedPasswords();
  wanted.set(copy, table);
  const content = await fromHost(table);
  if (!content || wanted.get(copy) !== table || isDeleted(conversation)) return;
  await store.saveTable(copy, withoutPasswords(content, passwords)).catch(() => showToast(t('unsaved')));
}
