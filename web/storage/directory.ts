// A folder that the user picked, through the File System Access API.
import { checkExpected, checkOffset, isAllowedName, MAX_ENTRIES, missing } from "./backend";
import { randomKey, type Volume } from "./backend";
import type { Bytes, Entry, Expected, Stamp, Workspace } from "./storage";

type Movable = FileSystemFileHandle & {
  move(folder: FileSystemDirectoryHandle, name: string): Promise<void>;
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

/** The browser writes to a swap file, which replaces the real one only at `close`. */
async function fill(file: FileSystemFileHandle, offset: number, content: Blob): Promise<void> {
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
      await fill(handle, 0, content);
      return stampOf(await handle.getFile());
    });
  }

  append(name: string, offset: number, content: Blob): Promise<void> {
    return this.locked([name], async () => {
      const handle = await this.find(name);
      checkOffset(name, (await handle?.getFile())?.size ?? 0, offset);
      if (handle) await this.appendTo(handle, offset, content);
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
      try {
        await (handle as Movable).move(folder, leafOf(to));
      } catch (error) {
        if (!old) throw error;
        // Not every browser moves one file over another.
        await fill(old, 0, await handle.getFile());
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

  /** This copies the whole file: outside its private storage, the browser has no other way. */
  protected appendTo(file: FileSystemFileHandle, offset: number, content: Blob): Promise<void> {
    return fill(file, offset, content);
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
  private async writeNew(name: string, content: Blob): Promise<File> {
    const folder = await this.parent(name, true);
    const draftName = `.firefly-${randomKey()}.tmp`;
    const draft = await folder.getFileHandle(draftName, { create: true });
    try {
      await fill(draft, 0, content);
      await (draft as Movable).move(folder, leafOf(name));
    } catch (error) {
      await folder.removeEntry(draftName).catch(() => undefined);
      throw error;
    }
    return (await folder.getFileHandle(leafOf(name))).getFile();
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
    return this.parent(name, false)
      .then((folder) => folder.getFileHandle(leafOf(name)))
      .catch(nullIfMissing);
  }
}

async function listFile(
  folder: FileSystemDirectoryHandle,
  handle: FileSystemFileHandle,
  name: string,
  entries: Entry[],
): Promise<void> {
  const file = await handle.getFile();
  if (!DRAFT.test(file.name)) entries.push({ name, size: file.size, stamp: stampOf(file) });
  else if (Date.now() - file.lastModified > ABANDONED_DRAFT_MS && file.name.endsWith(".tmp"))
    await folder.removeEntry(file.name);
}
