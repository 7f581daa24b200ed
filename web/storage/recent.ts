// A static site's recent workspaces. They are in IndexedDB, which alone can hold a folder's handle.
import type { Workspace } from "./storage";

export interface Recent {
  workspace: Workspace;
  /** A picked folder. A workspace in the browser's private storage is found by its name. */
  folder?: FileSystemDirectoryHandle;
  openedAt: number;
}

const STORE = "recent";

async function withStore<T>(work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const opening = indexedDB.open("firefly", 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(STORE, { keyPath: "workspace.id" });
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error ?? new Error("IndexedDB failed"));
  });
  try {
    const transaction = database.transaction(STORE, "readwrite");
    const request = work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("IndexedDB failed"));
    });
    return request.result;
  } finally {
    database.close();
  }
}

/** Newest first. None ever drops out, since this list is the only way to some. */
export async function loadRecent(): Promise<Recent[]> {
  const all = await withStore((store) => store.getAll() as IDBRequest<Recent[]>);
  return all.sort((a, b) => b.openedAt - a.openedAt);
}

export async function addRecent(
  workspace: Workspace,
  folder?: FileSystemDirectoryHandle,
): Promise<void> {
  await withStore((store) =>
    store.put({ workspace, folder, openedAt: Date.now() } satisfies Recent),
  );
}
