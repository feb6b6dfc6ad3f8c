// The conversations that are kept in the browser's profile. Each is a file of its own, so that deleting one, or saving
// it without a secret, leaves no earlier copy behind.

import { emptyDatabase } from './store-database.js';

const VERSION = 2;
const TABLE_VERSION = 1;
const FOLDER = 'conversations';

/** @typedef {'pay' | 'erase' | 'access' | 'share' | 'send' | 'site'} Risk */
/** @typedef {{kind: 'typed' | 'sent' | 'asked', site: string, text: string, field?: string, outcome?: string}} Line */

/**
 * @typedef {object} Entry
 * @property {'person' | 'remark' | 'step' | 'answer' | 'note' | 'failure' | 'question'} kind
 * @property {string} [text]
 * @property {import('./words.js').Word} [word] in place of text, for what the panel itself says
 * @property {string | number | null} [ask] the request's id, on the words that began an errand
 * @property {boolean} [failed] of a step
 * @property {boolean} [reads] of a step that only read the page
 * @property {string} [code] of a failure, as are the next two
 * @property {string} [remedy]
 * @property {string} [details]
 * @property {'goOn' | 'doneGoOn'} [offer] the button that an answer calls for
 * @property {number} [tokens] that the errand spent, on its answer
 * @property {{text: string}[]} [attached] the titles of the tabs that came with the words that began an errand
 * @property {'read'} [may] on the words that began an errand that could only read, and on its answer
 * @property {'run' | 'mend'} [saved] on the words that began a saved errand or its mending, and on what a run showed
 * @property {Line[]} [receipt] on the words that began an errand, as are the next two
 * @property {string[]} [sites] where it worked
 * @property {import('./tab.js').Tab} [tab] in which it worked last
 * @property {import('./table-rows.js').Table[]} [tables] that it gathered, or chose from those
 * @property {Risk} [about] of a question, as are all below
 * @property {string} [site]
 * @property {string} [total]
 * @property {string} [words]
 * @property {string} [from]
 * @property {string} [to]
 * @property {'allowed' | 'allowedAlways' | 'declined' | 'unanswered'} [verdict]
 */

/** @typedef {{version: number, id: string, updated: number, entries: Entry[]}} Conversation */

/** @type {Promise<FileSystemDirectoryHandle> | undefined} */
let opened;
/** @type {Map<string, Conversation>} the latest state of those that wait their turn to be saved */
const unsaved = new Map();

/** @returns {Conversation} */
export function newConversation() {
  return { version: VERSION, id: crypto.randomUUID(), updated: Date.now(), entries: [] };
}

/** @returns {Promise<Conversation[]>} the newest first */
export function list() {
  return inTurn(async (folder) => {
    const names = (await Array.fromAsync(folder.keys())).filter((name) => name.endsWith('.json'));
    const all = await Promise.all(names.map((name) => read(folder, name)));
    return all.filter((one) => one !== undefined).sort((a, b) => b.updated - a.updated);
  });
}

/** @param {string} id */
export function load(id) {
  return inTurn((folder) => read(folder, `${id}.json`));
}

/** @param {Conversation} conversation */
export function save(conversation) {
  unsaved.set(conversation.id, conversation);
  return inTurn(async (folder) => {
    const latest = unsaved.get(conversation.id);
    unsaved.delete(conversation.id);
    if (latest) await write(folder, latest);
  });
}

/**
 * A table's rows have a file of their own, whose name begins as that of their conversation does.
 * @param {string} id the conversation's
 * @param {string} table tells it from the conversation's others
 */
export function tableName(id, table) {
  return `${id}.json.${table}.table`;
}

/**
 * @param {string} name
 * @param {import('./table-rows.js').Content} content
 */
export function saveTable(name, content) {
  return inTurn((folder) => writeFile(folder, name, { version: TABLE_VERSION, ...content }));
}

/**
 * @param {string} name
 * @returns {Promise<import('./table-rows.js').Content | undefined>}
 */
export function loadTable(name) {
  return inTurn((folder) => readFile(folder, name, TABLE_VERSION));
}

/**
 * Its tables go with it, and so does the temporary file that a crash in the middle of a save may have left.
 * @param {string} id
 */
export function remove(id) {
  return inTurn(async (folder) => {
    const names = (await Array.fromAsync(folder.keys())).filter((name) => name.startsWith(`${id}.json`));
    for (const name of names) await folder.removeEntry(name);
  });
}

/**
 * Version 1 lacks only questions and receipts. A file of a later version is left alone, and not listed.
 * @param {FileSystemDirectoryHandle} folder
 * @param {string} name
 * @returns {Promise<Conversation | undefined>}
 */
function read(folder, name) {
  return readFile(folder, name, VERSION);
}

/**
 * @param {FileSystemDirectoryHandle} folder
 * @param {string} name
 * @param {number} version the latest that is known
 */
async function readFile(folder, name, version) {
  try {
    const file = await (await folder.getFileHandle(name)).getFile();
    const record = JSON.parse(await file.text());
    return record.version <= version ? { ...record, version } : undefined;
  } catch {
    return undefined; // there is no such file, or its first save never ended
  }
}

/**
 * @param {FileSystemDirectoryHandle} folder
 * @param {Conversation} conversation
 */
function write(folder, conversation) {
  return writeFile(folder, `${conversation.id}.json`, conversation);
}

/**
 * The browser replaces the file at one stroke, when it is closed.
 * @param {FileSystemDirectoryHandle} folder
 * @param {string} name
 * @param {object} record
 */
async function writeFile(folder, name, record) {
  const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await file.write(JSON.stringify(record));
  await file.close();
}

/**
 * Runs after all that any panel has asked of the store before.
 * @template T
 * @param {(folder: FileSystemDirectoryHandle) => Promise<T>} use
 * @returns {Promise<T>}
 */
function inTurn(use) {
  return navigator.locks.request(FOLDER, async () => use(await (opened ??= open())));
}

async function open() {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
  // A move that fails, as on a full disk, is taken up again by the next panel.
  await emptyDatabase(async (record) => {
    if (!(await read(folder, `${record.id}.json`))) await write(folder, record);
  }).catch(() => {});
  return folder;
}
