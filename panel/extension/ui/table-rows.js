// A table's rows: from the host while it keeps them, and after that from the conversation's own copy.

import * as session from './session.js';
import * as store from './store.js';

/** A request's params may have 256 KiB, and a character takes up to three bytes. */
const CHARACTERS_PER_PUT = 60_000;
/** Each panel has its own: only one is linked to the host, and one that is replaced never ends its export. */
const EXPORT_LOCK = `table.file ${crypto.randomUUID()}`;

/** @typedef {{cells: string[], link?: string}} Row */

/**
 * The host's description of a table: see the notification `table` in docs/protocol.md.
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} [of]
 * @property {string} [choice]
 * @property {string} title
 * @property {string} url
 * @property {string[]} columns
 * @property {number} rows
 * @property {number} pages
 * @property {'gathering' | 'paused' | 'complete' | 'partial'} state
 * @property {string} [note]
 */

/** @typedef {Summary & {copy?: string}} Table `copy` names its rows in the store, once they are there */
/** @typedef {{table: Summary, rows: Row[]}} Content */

/** @type {WeakSet<Table>} those that the present host has told of: another host gives the same ids to others */
let live = new WeakSet();

session.on('lost', () => (live = new WeakSet()));

/** @param {Table} table */
export function noteLive(table) {
  live.add(table);
}

/**
 * @param {Table} table
 * @returns {Promise<Content | undefined>} nothing if neither the host nor the store has it
 */
export async function contentOf(table) {
  return (await fromHost(table)) ?? (table.copy ? store.loadTable(table.copy) : undefined);
}

/**
 * It makes no request while the link is closing: that would join the host which is being left, or start another.
 * @param {Table} table
 * @returns {Promise<Content | undefined>}
 */
export async function fromHost(table) {
  /** @type {Row[]} */
  let rows = [];
  while (session.linked() && live.has(table)) {
    const { result } = await session.request('table.rows', { table: table.id, offset: rows.length });
    if (!result) break;
    rows = rows.concat(result.rows);
    if (rows.length >= result.table.rows) return { table: result.table, rows };
  }
  return undefined;
}

/**
 * The host writes the file, so that there is one writer of each format. It holds one table for that at a time.
 * @param {Content} content
 * @param {'xlsx' | 'csv'} format
 * @returns {Promise<File>}
 */
export function fileOf({ table, rows }, format) {
  return navigator.locks.request(EXPORT_LOCK, async () => {
    let offset = 0;
    do {
      const part = leading(rows, offset);
      await demand('table.put', { table, rows: part, offset });
      offset += part.length;
    } while (offset < rows.length);
    const parts = [];
    for (offset = 0; ;) {
      const { name, size, data } = await demand('table.file', { format, offset });
      parts.push(Uint8Array.from(atob(data), (character) => character.charCodeAt(0)));
      offset += parts[parts.length - 1].length;
      if (offset >= size) return new File(parts, name);
    }
  });
}

/**
 * As many rows from one on as fit a request, and at least one.
 * @param {Row[]} rows
 * @param {number} from
 */
function leading(rows, from) {
  let [to, room] = [from, CHARACTERS_PER_PUT];
  while (to < rows.length && (room -= JSON.stringify(rows[to]).length) > 0) to++;
  return rows.slice(from, Math.max(to, from + 1));
}

/**
 * @param {string} method
 * @param {Record<string, unknown>} params
 */
async function demand(method, params) {
  const { result, error } = await session.request(method, params);
  if (error) throw new Error(error.message);
  return result;
}
