/**
 * The calls that have no answer yet, in IndexedDB, which also holds their files. Where the browser refuses
 * storage, they last until the page is closed.
 */

/** @import { Call } from "./outbox.js" */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("tirada");
    opening.onupgradeneeded = () => opening.result.createObjectStore("calls", { keyPath: "key" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });

/**
 * @template T
 * @param {(calls: IDBObjectStore) => IDBRequest<T>} use
 */
async function transact(use) {
  try {
    database ??= open();
    const transaction = (await database).transaction("calls", "readwrite");
    const request = use(transaction.objectStore("calls"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } catch {
    database = undefined; // A phone closes it while the page sleeps.
    return undefined;
  }
}

/** @param {Call} call */
export const keepCall = (call) => transact((calls) => calls.put(call));

/** @param {Call} call */
export const forgetCall = ({ key }) => transact((calls) => calls.delete(key));

/** @returns {Promise<Call[]>} Oldest first. */
export const keptCalls = async () =>
  ((await transact((calls) => calls.getAll())) ?? []).sort((a, b) => a.at - b.at);
