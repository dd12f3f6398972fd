// Keeps Python's home folder in IndexedDB, file by file. A tab writes only what it has changed, so
// two tabs share the folder as two windows do on the desktop.
import type { PyodideAPI } from "pyodide";
import type { Input } from "../protocol";

export const HOME = "/home/life3d";
const VERSION = 1;
const DELAY = 30; // milliseconds
const PATIENCE = 3000;

type Failure = "" | "refused" | "full";
type Work = (store: IDBObjectStore) => IDBRequest;
type Stored = { path: string; data: Uint8Array; written: number };

export class Storage {
  /** For each file as it was last stored or loaded: its inode and its time. */
  private stamps = new Map<string, string>();
  private failedStamps = "";
  private database?: IDBDatabase;
  /** The first load failed, so a write could replace work that this visit has never seen. */
  private isBlind?: boolean;
  private isStoring = false;
  private isStale = false;

  constructor(
    private files: PyodideAPI["FS"],
    private report: (failure: Failure) => void,
  ) {
    files.mkdirTree(HOME);
  }

  /** Take in what other visits have stored, except over a file that has been changed here. */
  async load() {
    const stored = await this.transact("readonly", (store) => store.getAll()).catch(() => null);
    this.isBlind ??= !stored;
    if (!stored || this.isBlind) return;
    const now = this.scan(HOME);
    for (const { path, data, written } of stored as Stored[]) {
      const stamp = this.stamps.get(path);
      if (now.get(path) !== stamp || stamp?.endsWith(` ${written}`)) continue;
      this.write(path, data);
      this.files.utime(path, written, written);
      this.stamps.set(path, this.stampOf(path));
    }
  }

  storeSoon() {
    this.isStale = true;
    if (this.isStoring) return;
    this.isStoring = true;
    setTimeout(async () => {
      this.isStale = false;
      await this.store();
      this.isStoring = false;
      if (this.isStale) this.storeSoon();
    }, DELAY);
  }

  /** Put a file of the user's where Python can read it. A teacher's is kept for later visits. */
  async receive({ name, data, isDropped }: Extract<Input, { type: "file" }>): Promise<Input> {
    const path = `${/\.toml$/i.test(name) ? HOME : "/tmp"}/opened/${name}`;
    const bytes = await data.arrayBuffer().catch(() => new ArrayBuffer(0));
    this.write(path, new Uint8Array(bytes));
    return isDropped ? { type: "drop", path } : { type: "answer", text: path };
  }

  private async store() {
    const now = this.scan(HOME);
    const paths = new Set([...now.keys(), ...this.stamps.keys()]);
    const changed = [...paths].filter((path) => now.get(path) !== this.stamps.get(path));
    const attempt = [...now].join();
    if (!changed.length || attempt === this.failedStamps) return;
    const records = changed.filter((path) => now.has(path)).map((path) => this.recordOf(path));
    try {
      if (this.isBlind) throw new Error("The stored work could not be read.");
      await this.transact("readwrite", (store) => {
        for (const path of changed) store.delete(path);
        for (const record of records) store.put(record);
        return store.count();
      });
      for (const path of changed) {
        const stamp = now.get(path);
        if (stamp) this.stamps.set(path, stamp);
        else this.stamps.delete(path);
      }
      this.report("");
    } catch (error) {
      this.failedStamps = attempt; // the next change tries again
      this.report((error as Error)?.name === "QuotaExceededError" ? "full" : "refused");
    }
  }

  /** Safari drops the connection in the background, so a failure gets a second try on a new one. */
  private transact(mode: IDBTransactionMode, work: Work) {
    return this.transactOnce(mode, work).catch(() => {
      this.database = undefined;
      return this.transactOnce(mode, work);
    });
  }

  private async transactOnce(mode: IDBTransactionMode, work: Work) {
    this.database ??= await openDatabase();
    const transaction = this.database.transaction("files", mode);
    const request = work(transaction.objectStore("files"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  private scan(folder: string, found = new Map<string, string>()) {
    for (const name of this.files.readdir(folder)) {
      const path = `${folder}/${name}`;
      if (name.startsWith(".")) continue;
      if (this.files.isDir(this.files.stat(path).mode)) this.scan(path, found);
      else found.set(path, this.stampOf(path));
    }
    return found;
  }

  private stampOf(path: string) {
    const { ino, mtime } = this.files.stat(path);
    return `${ino} ${mtime.getTime()}`;
  }

  private recordOf(path: string): Stored {
    return {
      path,
      data: this.files.readFile(path),
      written: this.files.stat(path).mtime.getTime(),
    };
  }

  private write(path: string, data: Uint8Array) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    this.files.mkdirTree(folder);
    this.files.writeFile(path, data);
    this.files.utime(folder, Date.now(), Date.now()); // by which My boards notices a change
  }
}

function openDatabase() {
  return new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open("life3d", VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE); // Safari may never answer
  });
}
