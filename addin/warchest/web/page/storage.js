// Where the browser keeps work: in IndexedDB, or else in localStorage.

/** @import { Contents, Typing } from "#work.js" */

/**
 * What is listed about a piece of work, and what changes with each edit.
 * @typedef {Typing & { id: string, stamp: string, time: number }} Entry
 * Each write has a new `stamp`, by which a tab knows that another has written since.
 */

/**
 * @typedef {object} Store
 * @property {() => Promise<Entry[]>} list
 * @property {(id: string) => Promise<{ entry: Entry, contents: Contents } | null>} read
 * @property {(entry: Entry, contents: Contents, stamp: string, isSame: boolean) => Promise<boolean>} write
 * Write all or nothing. Return false if the stored entry no longer has `stamp`. `isSame` says that
 * the contents are as last written.
 * @property {(id: string, stamp: string) => Promise<void>} remove Only if it still has `stamp`.
 * @property {() => Promise<void>} clear
 */

const NAME = "warchest";
const PREFIX = `${NAME}:`;

/** @type {Promise<Store | null>} Null if the browser has no storage for this page. */
export const storage = inDatabase()
  .catch(inLocalStorage)
  .catch(() => null);

/** Clear both kinds of storage, since an earlier visit may have used the other. */
export async function clearStorage() {
  await (await storage)?.clear();
  await (await inLocalStorage().catch(() => null))?.clear();
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<Store>} */
async function inDatabase() {
  const tables = ["entries", "contents"];
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => tables.forEach((name) => opening.result.createObjectStore(name));
  const database = await answer(opening);

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(entries: IDBObjectStore, contents: IDBObjectStore) => Promise<T>} job
   */
  async function transact(mode, job) {
    const transaction = database.transaction(tables, mode);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = job(transaction.objectStore("entries"), transaction.objectStore("contents"));
    return (await Promise.all([working, done]))[0];
  }

  return {
    list: () => transact("readonly", (entries) => answer(entries.getAll())),
    read: (id) =>
      transact("readonly", async (entries, contents) => {
        const entry = await answer(entries.get(id));
        return entry ? { entry, contents: await answer(contents.get(id)) } : null;
      }),
    write: (entry, files, stamp, isSame) =>
      transact("readwrite", async (entries, contents) => {
        const stored = await answer(entries.get(entry.id));
        if (stored && stored.stamp !== stamp) return false;
        if (!stored || !isSame) contents.put(files, entry.id);
        entries.put(entry, entry.id);
        return true;
      }),
    remove: (id, stamp) =>
      transact("readwrite", async (entries, contents) => {
        if ((await answer(entries.get(id)))?.stamp !== stamp) return;
        entries.delete(id);
        contents.delete(id);
      }),
    clear: () =>
      transact("readwrite", async (entries, contents) => {
        entries.clear();
        contents.clear();
      }),
  };
}

/** @returns {Promise<Store>} */
async function inLocalStorage() {
  const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  keys(); // It throws if storage is blocked.

  // An item has two lines, so that the entry can be read without the files.
  const line = (/** @type {string} */ key, /** @type {number} */ index) =>
    JSON.parse(localStorage.getItem(key)?.split("\n")[index] ?? "null", withBytes);

  return {
    list: async () => keys().map((key) => line(key, 0)),
    async read(id) {
      const entry = line(PREFIX + id, 0);
      return entry && { entry, contents: line(PREFIX + id, 1) };
    },
    async write(entry, contents, stamp) {
      const stored = line(PREFIX + entry.id, 0);
      if (stored && stored.stamp !== stamp) return false;
      const lines = [entry, contents].map((part) => JSON.stringify(part, withBase64));
      localStorage.setItem(PREFIX + entry.id, lines.join("\n"));
      return true;
    },
    async remove(id, stamp) {
      if (line(PREFIX + id, 0)?.stamp === stamp) localStorage.removeItem(PREFIX + id);
    },
    clear: async () => keys().forEach((key) => localStorage.removeItem(key)),
  };
}

/** @type {WeakMap<Uint8Array, string>} */
const encoded = new WeakMap();

/** @type {(key: string, value: unknown) => unknown} */
function withBase64(_key, value) {
  if (!(value instanceof Uint8Array)) return value;
  if (!encoded.has(value))
    encoded.set(value, btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")));
  return ["base64", { text: encoded.get(value) }];
}

/** @type {(key: string, value: unknown) => unknown} */
function withBytes(_key, value) {
  if (!Array.isArray(value) || value[0] !== "base64" || value[1]?.text === undefined) return value;
  return Uint8Array.from(atob(value[1].text), (letter) => letter.charCodeAt(0));
}
