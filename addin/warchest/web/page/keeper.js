// Keeping the open work in storage, without overwriting another tab's.

import { showMessage } from "#dom.js";
import { clearStorage, storage } from "#storage.js";

/** @import { Entry, Store } from "#storage.js" */
/** @import { Contents, Typing, Work } from "#work.js" */

const THIS_TAB = "warchest-open";
const LATE_TYPING = "warchest-late-typing";
const otherTabs = new BroadcastChannel("warchest");

/**
 * Call `listener` whenever another tab may have changed what is stored.
 * @param {() => void} listener
 */
export function watchOtherTabs(listener) {
  otherTabs.addEventListener("message", listener);
  document.addEventListener("visibilitychange", listener); // A sleeping tab gets no messages.
  return () => {
    otherTabs.removeEventListener("message", listener);
    document.removeEventListener("visibilitychange", listener);
  };
}

/** Return the id of the work that this tab had open before it was reloaded. */
export function openBeforeReload() {
  try {
    return sessionStorage.getItem(THIS_TAB);
  } catch {
    return null;
  }
}

/**
 * Return what this tab typed into an entry too late for the storage, before it was reloaded.
 * @param {Entry} entry
 * @returns {Typing | null}
 */
export function lateTyping(entry) {
  try {
    const late = JSON.parse(sessionStorage.getItem(LATE_TYPING) ?? "null");
    return late?.stamps.includes(entry.stamp) ? late.typing : null;
  } catch {
    return null;
  }
}

/** @param {string | null} id */
function rememberOpen(id) {
  try {
    sessionStorage.removeItem(LATE_TYPING);
    if (id) sessionStorage.setItem(THIS_TAB, id);
    else sessionStorage.removeItem(THIS_TAB);
  } catch {
    // The start screen still lists the work.
  }
}

/** @param {{ id: string, stamp: string }} entry */
export async function removeStored({ id, stamp }) {
  await (await storage)?.remove(id, stamp);
  otherTabs.postMessage(null);
}

export async function forgetAll() {
  await clearStorage();
  otherTabs.postMessage(null);
}

function unique() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export class Keeper {
  /** @type {"storing" | "stored" | "no storage" | "full" | "failed" | "removed"} */
  state = "storing";
  #work;
  #onChange;
  #id;
  #stamp;
  /** The stamp of the latest write, which may not have ended. */
  #nextStamp = "";
  /** @type {{ typing: string, contents: Contents } | null} What was last written, or tried. */
  #last = null;
  /** @type {Contents | null} */
  #storedContents = null;
  /** @type {Contents["file"] | null} The file of the entry that has `#stamp`. */
  #storedFile = null;
  #queue = Promise.resolve();
  #stops;

  /**
   * @param {Work} work
   * @param {Entry | null} from The stored entry that the work was read from.
   * @param {() => void} onChange Called when `state` changes.
   */
  constructor(work, from, onChange) {
    this.#work = work;
    this.#onChange = onChange;
    this.#id = from?.id ?? unique();
    this.#stamp = from?.stamp ?? "";
    this.#storedFile = from && work.contents.file;
    if (from && !lateTyping(from)) {
      this.#last = { typing: JSON.stringify(work.typing), contents: work.contents };
      this.state = "stored";
    }
    rememberOpen(this.#id);
    this.#stops = [
      work.subscribe(() => this.#changed()),
      watchOtherTabs(() => this.#later((store) => this.#verify(store))),
    ];
    if (this.#last) this.#later((store) => this.#verify(store));
    else this.#changed();
  }

  /**
   * Stop keeping the work, once every write has ended.
   * @param {boolean} shouldRemove
   */
  async stop(shouldRemove) {
    this.#stops.forEach((stop) => stop());
    if (shouldRemove) this.#later(() => removeStored({ id: this.#id, stamp: this.#stamp }));
    await this.#queue;
    rememberOpen(null);
  }

  /** Note the typing at once, since the page may be gone before a write to storage ends. */
  noteLateTyping() {
    if (this.#storedFile !== this.#work.contents.file) return;
    try {
      const late = { stamps: [this.#stamp, this.#nextStamp], typing: this.#work.typing };
      sessionStorage.setItem(LATE_TYPING, JSON.stringify(late));
    } catch {
      // The browser still warns of the unsaved work.
    }
  }

  #changed() {
    const now = { typing: JSON.stringify(this.#work.typing), contents: this.#work.contents };
    if (now.typing === this.#last?.typing && now.contents === this.#last.contents) return;
    this.#last = now;
    if (this.state === "stored") this.#become("storing");
    this.#later(async (store) => {
      if (this.#last === now) await this.#write(store);
    });
  }

  /** @param {Store} store */
  async #write(store) {
    const last = this.#last;
    const { typing, contents } = this.#work;
    this.#nextStamp = unique();
    const entry = { ...typing, id: this.#id, stamp: this.#nextStamp, time: Date.now() };
    if (!(await store.write(entry, contents, this.#stamp, contents === this.#storedContents)))
      return this.#part(store);
    this.#stamp = entry.stamp;
    this.#storedContents = contents;
    this.#storedFile = contents.file;
    otherTabs.postMessage(null);
    if (last === this.#last) this.#become("stored");
  }

  /** @param {Store} store */
  async #verify(store) {
    if (this.state !== "stored") return;
    const entry = (await store.list()).find(({ id }) => id === this.#id);
    if (!entry) this.#become("removed");
    else if (entry.stamp !== this.#stamp) await this.#part(store);
  }

  /**
   * Leave the entry to the tab that has changed it, and start another.
   * @param {Store} store
   * @returns {Promise<void>}
   */
  async #part(store) {
    this.#id = unique();
    rememberOpen(this.#id);
    await this.#write(store);
    showMessage(
      "warning",
      `${this.#work.name} has been changed in another tab. This tab does not have those changes. ` +
        "The two versions are kept apart, and the start screen lists both.",
    );
  }

  /** @param {(store: Store) => Promise<void>} job */
  #later(job) {
    this.#queue = this.#queue.then(async () => {
      const store = await storage;
      if (!store) return this.#become("no storage");
      try {
        await job(store);
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        this.#become(isFull ? "full" : "failed");
      }
    });
  }

  /** @param {Keeper["state"]} state */
  #become(state) {
    this.state = state;
    this.#onChange();
  }
}
