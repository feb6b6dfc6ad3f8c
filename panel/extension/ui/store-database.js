// Earlier versions kept conversations in IndexedDB, whose files hold a record's text long after it is deleted.

const DATABASE = 'schai';
const STORE = 'conversations';

/**
 * Hands each record over, and deletes the database once all have been taken.
 * @param {(record: import('./store.js').Conversation) => Promise<void>} take
 */
export async function emptyDatabase(take) {
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return;
  const database = await resultOf(indexedDB.open(DATABASE));
  try {
    for (const record of await resultOf(database.transaction(STORE).objectStore(STORE).getAll())) await take(record);
  } finally {
    database.close();
  }
  // indexedDB.deleteDatabase would leave those files. This removes them, for the extension's own origin alone.
  await chrome.browsingData.removeIndexedDB({ origins: [location.origin], originTypes: { extension: true } });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
