// A folder that the user picked, through the File System Access API.
import { checkExpected, checkOffset, isAllowedName, MAX_ENTRIES, missing } from "./backend";
import { randomKey, type Volume } from "./backend";
import type { Bytes, Entry, Expected, Stamp, Workspace } from "./storage";

/** `move` is not standard. */
type Movable = FileSystemFileHandle & {
  move?(folder: FileSystemDirectoryHandle, name: string): Promise<void>;
};

/** Our own drafts, named as in src/native/fs/files.c, and Chromium's. */
const DRAFT = /^\.firefly-.*\.tmp$|\.crswap$/;
const ABANDONED_DRAFT_MS = 24 * 60 * 60 * 1000;
const FILE_CLOCK_TICK_MS = 20;

const stampOf = (file: File): Stamp => `${file.size}-${file.lastModified}`;
const leafOf = (name: string): string => name.slice(name.lastIndexOf("/") + 1);
const foldersAbove = (name: string): string[] =>
  Array.from(name.matchAll(/\//g), (slash) => name.slice(0, slash.index));

function nullIfMissing(error: unknown): null {
  if (error instanceof DOMException && error.name === "NotFoundError") return null;
  throw error;
}

/** False if the browser lacks `move`, or will not do this one. */
async function tryMove(file: Movable, folder: FileSystemDirectoryHandle, leaf: string) {
  try {
    await file.move?.(folder, leaf);
    return file.move !== undefined;
  } catch {
    return false;
  }
}

/** While a file of this name is there, an empty `leaf` is one that was never finished. */
const markerOf = (leaf: string): string => `.firefly-new-${leaf.slice(-200)}.tmp`;

async function isUnfinished(folder: FileSystemDirectoryHandle, file: File): Promise<boolean> {
  return (
    file.size === 0 &&
    (await folder.getFileHandle(markerOf(file.name)).catch(nullIfMissing)) !== null
  );
}

/** The browser writes to a swap file, which replaces the real one only at `close`. */
async function fillBySwap(
  file: FileSystemFileHandle,
  offset: number,
  content: Blob,
): Promise<void> {
  const stream = await file.createWritable({ keepExistingData: offset > 0 });
  try {
    // Claim the room first: in mid-write, Chromium reports a full quota as some other failure.
    await stream.truncate(offset + content.size);
    await stream.write({ type: "write", position: offset, data: content });
    await stream.close();
  } catch (error) {
    await stream.abort().catch(() => undefined);
    throw error;
  }
}

export class DirectoryVolume implements Volume {
  constructor(
    readonly workspace: Workspace,
    protected readonly root: FileSystemDirectoryHandle,
  ) {}

  async list(): Promise<Entry[]> {
    const entries: Entry[] = [];
    const folders: [string, FileSystemDirectoryHandle][] = [];
    let visited = 0;
    const visit = async (prefix: string, folder: FileSystemDirectoryHandle): Promise<void> => {
      const files: Promise<unknown>[] = [];
      for await (const [leaf, child] of folder.entries()) {
        if (++visited > MAX_ENTRIES)
          throw new Error(`more than ${MAX_ENTRIES} files, too many for a workspace`);
        const name = prefix + leaf;
        if (!isAllowedName(name) || leaf === "node_modules") continue;
        if (child.kind === "directory") folders.push([`${name}/`, child]);
        else files.push(listFile(folder, child, name, entries).catch(() => null)); // it just went
      }
      await Promise.all(files);
    };
    await visit("", this.root);
    for (const [prefix, folder] of folders) await visit(prefix, folder).catch(nullIfMissing);
    return entries;
  }

  read(name: string): Promise<{ bytes: Bytes; stamp: Stamp }> {
    return this.locked([name], async () => {
      const file = await (await this.find(name))?.getFile();
      if (!file) throw missing(name);
      return { bytes: new Uint8Array(await file.arrayBuffer()), stamp: stampOf(file) };
    });
  }

  write(name: string, content: Blob, expected: Expected): Promise<Stamp> {
    return this.locked([name], async () => {
      const handle = await this.find(name);
      const old = await handle?.getFile();
      checkExpected(name, old ? stampOf(old) : null, expected);
      if (!handle || !old) return stampOf(await this.writeNew(name, content));

      // Two versions of one size must not share a time.
      if (Math.abs(Date.now() - old.lastModified) < FILE_CLOCK_TICK_MS)
        await new Promise((resolve) => setTimeout(resolve, FILE_CLOCK_TICK_MS));
      return stampOf(await this.replace(name, handle, content));
    });
  }

  append(name: string, offset: number, content: Blob): Promise<void> {
    return this.locked([name], async () => {
      const handle = await this.find(name);
      checkOffset(name, (await handle?.getFile())?.size ?? 0, offset);
      if (handle) await this.fill(handle, offset, content);
      else await this.writeNew(name, content);
    });
  }

  async move(from: string, to: string, expected: Expected): Promise<Stamp> {
    const stamp = await this.locked([from, to], async () => {
      const handle = await this.find(from);
      if (!handle) throw missing(from);
      const old = await this.find(to);
      checkExpected(to, old && stampOf(await old.getFile()), expected);
      const folder = await this.parent(to, true);
      if (!(await tryMove(handle, folder, leafOf(to)))) {
        await this.writeInPlace(folder, leafOf(to), await handle.getFile());
        await (await this.parent(from, false)).removeEntry(leafOf(from));
      }
      return stampOf(await (await folder.getFileHandle(leafOf(to))).getFile());
    });
    if (!from.startsWith(".firefly/")) await this.removeEmptiedFolders(from).catch(() => null);
    return stamp;
  }

  remove(name: string): Promise<void> {
    return this.locked([name], async () => {
      if (await this.find(name)) await (await this.parent(name, false)).removeEntry(leafOf(name));
    });
  }

  /** Keeps `offset` bytes, and adds `content`. Outside its private storage, a browser can do that
   * only by copying the whole file. */
  protected fill(file: FileSystemFileHandle, offset: number, content: Blob): Promise<void> {
    return fillBySwap(file, offset, content);
  }

  protected async replace(_name: string, file: FileSystemFileHandle, content: Blob): Promise<File> {
    await fillBySwap(file, 0, content);
    return file.getFile();
  }

  /** A renamed folder must not stay behind. */
  private async removeEmptiedFolders(name: string): Promise<void> {
    for (const folder of foldersAbove(name).reverse()) {
      const [parent, leaf] = [await this.parent(folder, false), leafOf(folder)];
      // Look first, so as not to wait for a long write in a folder that stays anyway.
      if (!(await (await parent.getDirectoryHandle(leaf)).keys().next()).done) return;
      await this.locked([folder], () => parent.removeEntry(leaf));
    }
  }

  /** Creating the file under its own name would leave it empty if the tab closed meanwhile. */
  protected async writeNew(name: string, content: Blob): Promise<File> {
    const folder = await this.parent(name, true);
    const draftName = `.firefly-${randomKey()}.tmp`;
    const draft = await folder.getFileHandle(draftName, { create: true });
    let isMoved = false;
    try {
      if ("move" in draft) {
        await this.fill(draft, 0, content);
        isMoved = await tryMove(draft as Movable, folder, leafOf(name));
      }
    } finally {
      if (!isMoved) await folder.removeEntry(draftName).catch(() => undefined);
    }
    if (!isMoved) await this.writeInPlace(folder, leafOf(name), content);
    return (await folder.getFileHandle(leafOf(name))).getFile();
  }

  private async writeInPlace(folder: FileSystemDirectoryHandle, leaf: string, content: Blob) {
    const old = await folder.getFileHandle(leaf).catch(nullIfMissing);
    if (!old) await folder.getFileHandle(markerOf(leaf), { create: true });
    await this.fill(old ?? (await folder.getFileHandle(leaf, { create: true })), 0, content);
    await folder.removeEntry(markerOf(leaf)).catch(nullIfMissing);
  }

  /**
   * `createWritable` does not keep out another tab; a Web Lock does. The folders above are locked
   * too, shared, because calls in a folder fail while the browser is trying to remove it. All take
   * their locks in one order, so none waits for another in a circle.
   */
  private locked<T>(names: string[], work: () => Promise<T>): Promise<T> {
    const paths = [...new Set([...names, ...names.flatMap(foldersAbove)])].sort();
    const take = async ([path, ...rest]: string[]): Promise<T> => {
      if (path === undefined) return work();
      const mode = names.includes(path) ? "exclusive" : "shared";
      const lock = `firefly file ${this.workspace.id}/${path}`;
      return navigator.locks.request(lock, { mode }, () => take(rest));
    };
    return take(paths);
  }

  private async parent(name: string, create: boolean): Promise<FileSystemDirectoryHandle> {
    let folder = this.root;
    for (const part of name.split("/").slice(0, -1))
      folder = await folder.getDirectoryHandle(part, { create });
    return folder;
  }

  private find(name: string): Promise<FileSystemFileHandle | null> {
    const findIn = async (folder: FileSystemDirectoryHandle) => {
      const handle = await folder.getFileHandle(leafOf(name));
      return (await isUnfinished(folder, await handle.getFile())) ? null : handle;
    };
    return this.parent(name, false).then(findIn).catch(nullIfMissing);
  }
}

async function listFile(
  folder: FileSystemDirectoryHandle,
  handle: FileSystemFileHandle,
  name: string,
  entries: Entry[],
): Promise<void> {
  const file = await handle.getFile();
  if (await isUnfinished(folder, file)) return;
  if (!DRAFT.test(file.name)) entries.push({ name, size: file.size, stamp: stampOf(file) });
  else if (
    Date.now() - file.lastModified > ABANDONED_DRAFT_MS &&
    /^\.firefly-(?!new-)/.test(file.name)
  )
    await folder.removeEntry(file.name);
}
