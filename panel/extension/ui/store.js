// The conversations that are kept in the browser's profile.

const VERSION = 2;
const STORE = 'conversations';

/** @typedef {'pay' | 'erase' | 'access' | 'share' | 'send' | 'site'} Risk */
/** @typedef {{kind: 'typed' | 'sent' | 'asked', site: string, text: string, field?: string, outcome?: string}} Line */

/**
 * @typedef {object} Entry
 * @property {'person' | 'remark' | 'step' | 'answer' | 'note' | 'failure' | 'question'} kind
 * @property {string} [text]
 * @property {import('./words.js').Word} [word] in place of text, for what the panel itself says
 * @property {string | number | null} [ask] the request's id, on the words that began an errand
 * @property {boolean} [failed] of a step
 * @property {string} [code] of a failure
 * @property {'goOn' | 'doneGoOn'} [offer] the button that an answer calls for
 * @property {'read'} [may] of an answer, if its errand could only read
 * @property {Line[]} [receipt] on the words that began an errand
 * @property {Risk} [about] of a question, as are all below
 * @property {string} [site]
 * @property {string} [total]
 * @property {string} [words]
 * @property {string} [from]
 * @property {string} [to]
 * @property {'allowed' | 'allowedAlways' | 'declined' | 'unanswered'} [verdict]
 */

/** @typedef {{version: number, id: string, updated: number, entries: Entry[]}} Conversation */

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Conversation} */
export function newConversation() {
  return { version: VERSION, id: crypto.randomUUID(), updated: Date.now(), entries: [] };
}

/** @returns {Promise<Conversation[]>} the newest first */
export async function list() {
  const all = await transact('readonly', (store) => store.getAll());
  return all.flatMap((record) => migrate(record) ?? []).sort((a, b) => b.updated - a.updated);
}

/**
 * @param {string} id
 * @returns {Promise<Conversation | undefined>}
 */
export async function load(id) {
  return migrate(await transact('readonly', (store) => store.get(id)));
}

/**
 * Version 1 lacks only questions and receipts. A record of a later version is left alone, and not listed.
 * @param {Conversation | undefined} record
 */
function migrate(record) {
  return record?.version === 1 || record?.version === VERSION ? { ...record, version: VERSION } : undefined;
}

/** @param {Conversation} conversation */
export function save(conversation) {
  return transact('readwrite', (store) => store.put(conversation));
}

/** @param {string} id */
export function remove(id) {
  return transact('readwrite', (store) => store.delete(id));
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
async function transact(mode, use) {
  const transaction = (await (opened ??= open())).transaction(STORE, mode);
  const request = use(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('schai');
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: 'id' });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
