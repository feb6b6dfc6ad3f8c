// A list's rows, each with what has come of it: in the log while the list runs, and on its errand's screen.

import { make } from '../dom.js';
import { append } from '../log.js';
import * as session from '../session.js';
import { t, worded } from '../words.js';

/** @typedef {import('../../../electron/protocol.js').ListRow} Row */

const STATES = /** @type {const} */ ({
  waiting: 'rowWaiting',
  running: 'rowRunning',
  done: 'rowDone',
  failed: 'rowFailed',
  unsure: 'rowUnsure',
});

/** @type {ReturnType<typeof rowsCard> | undefined} that of the list which is running */
let live;
/** @type {session.Frame['id']} the latest errand's request */
let asked;
/** @type {(Row & {row: number}) | undefined} the row that the host last told of */
let latest;

export function startRows() {
  session.on('sent', ({ id, method }) => {
    if (method !== 'ask') return;
    asked = id;
    live = latest = undefined;
  });
  session.on('frame', ({ id, method, params }) => {
    // A host that dies in a row has stored it as unsure.
    if (asked && id === asked && latest?.state === 'running') live?.set(latest.row, { ...latest, state: 'unsure' });
    if (method !== 'row') return;
    if (!live) append((live = rowsCard(params.of)).card);
    live.set(params.row, params);
    latest = params;
  });
}

/** @param {{rows: Row[]} | undefined} list */
export function hasRowsLeft(list) {
  return Boolean(list?.rows.some(({ state }) => state === 'waiting' || state === 'failed'));
}

/** @param {number} count of all the rows */
export function rowsCard(count) {
  const [tally, bar, list] = [make('strong', ''), make('progress', ''), make('ol', '')];
  /** @type {Map<number, HTMLLIElement>} */
  const items = new Map();
  const done = new Set();
  bar.max = count;
  bar.ariaHidden = 'true';
  list.tabIndex = 0;
  // A screen reader is told the tally, and not every row.
  list.ariaLive = 'off';
  return {
    card: make('section', 'card settled rows', tally, bar, list),
    /**
     * @param {number} number
     * @param {Row} row
     */
    set(number, { values, state, text = '' }) {
      const item = make('li', state, make('span', 'values', values.join(' · ')), make('span', 'told', text));
      item.value = number;
      item.title = t(STATES[state]);
      item.prepend(worded(make('span', 'state'), STATES[state]));
      const old = items.get(number);
      if (old) old.replaceWith(item);
      else list.insertBefore(item, [...items.values()].find(({ value }) => value > number) ?? null);
      items.set(number, item);
      if (state === 'done') done.add(number);
      worded(tally, 'rowsDone', (bar.value = done.size), count);
      if (state !== 'waiting' && list.isConnected)
        list.scrollTop = item.offsetTop + item.offsetHeight - list.clientHeight;
    },
  };
}
