// Storage over any Host: handles, and which workspace is open.
import { checkName, explain, type Host, type Volume } from "./backend";
import { CommitLocks } from "./commit-locks";
import { Outbox } from "./outbox";
import { StorageError } from "./storage";
import type { Bytes, Capabilities, Entry, Expected, Handle, Stamp } from "./storage";
import type { Storage, Workspace } from "./storage";
import { StoredFile, UNSENT } from "./stored-file";

/** The history entry is the one thing that belongs to this tab and this launch of the server. */
const tab = {
  workspaceId: (): string | null =>
    (history.state as { workspace?: string } | null)?.workspace ?? null,
  remember: (workspace: Workspace): void => history.replaceState({ workspace: workspace.id }, ""),
};

export class HostedStorage implements Storage {
  private readonly files: StoredFile[] = []; // a handle is an index
  private readonly handles = new Map<string, Handle>();
  private readonly outbox: Outbox;
  private readonly locks: CommitLocks;

  static async start(host: Host): Promise<Storage> {
    const volume = await host.start(tab.workspaceId());
    const storage = new HostedStorage(host, volume);
    await storage.enter(volume);
    return storage;
  }

  private constructor(
    private readonly host: Host,
    private volume: Volume,
  ) {
    this.locks = new CommitLocks(host.capabilities.overwriteInPlace);
    this.outbox = new Outbox(host.capabilities.overwriteInPlace, () => {
      for (const file of this.files) file.flush().catch(() => undefined);
    });
  }

  get capabilities(): Capabilities {
    return this.host.capabilities;
  }

  get workspace(): Workspace {
    return this.volume.workspace;
  }

  open(text: string): Promise<Workspace | null> {
    return this.choose(text, false);
  }

  create(text: string): Promise<Workspace | null> {
    return this.choose(text, true);
  }

  async openRecent(id: string): Promise<Workspace> {
    return this.enter(await explained("Workspace", this.host.openRecent(id)));
  }

  async persist(): Promise<boolean> {
    return (await this.volume.persist?.().catch(() => false)) ?? true;
  }

  recent(): Promise<Workspace[]> {
    return explained("Recent workspaces", this.host.recent());
  }

  async list(): Promise<Entry[]> {
    const { volume } = this;
    const listing = this.locks.between(volume.workspace.id, () => volume.list());
    const entries = await explained(volume.workspace.name, listing);
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    for (const { name, stuckSize: size, volume: its } of this.files)
      if (size !== null && its.workspace.id === volume.workspace.id)
        byName.set(name, { name, size, stamp: byName.get(name)?.stamp ?? UNSENT });
    return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  handle(name: string): Handle {
    return this.handleIn(this.volume, name);
  }

  async read(file: Handle): Promise<{ bytes: Bytes; stamp: Stamp }> {
    return this.file(file).read();
  }

  // Both copy `bytes` at once, so it may be a view of the engine's memory.
  async write(file: Handle, bytes: Bytes | Blob, expected: Expected): Promise<Stamp> {
    return this.file(file).write(bytes instanceof Blob ? bytes : new Blob([bytes]), expected);
  }

  async append(file: Handle, offset: number, bytes: Bytes): Promise<void> {
    return this.file(file).append(offset, bytes.slice());
  }

  async move(from: Handle, to: Handle, expected: Expected = "absent"): Promise<Stamp> {
    const [source, target] = [this.file(from), this.file(to)];
    if (source.volume.workspace.id !== target.volume.workspace.id)
      throw new StorageError("failed", "A file can move only within its workspace.");
    return source.moveTo(target, expected);
  }

  async remove(file: Handle): Promise<void> {
    return this.file(file).remove();
  }

  lock(name = ""): Promise<void> {
    return explained(this.workspace.name, this.locks.take(this.workspace.id, name));
  }

  unlock(name = ""): void {
    this.locks.release(name);
  }

  unlockAll(): void {
    this.locks.releaseAll();
  }

  getSetting(key: string): Promise<unknown> {
    return explained("Settings", this.host.getSetting(key));
  }

  setSetting(key: string, value: unknown): Promise<void> {
    return explained("Settings", this.host.setSetting(key, value ?? null));
  }

  private async choose(text: string, create: boolean): Promise<Workspace | null> {
    const volume = await explained(text || "Workspace", this.host.open(text.trim(), create));
    return volume && this.enter(volume);
  }

  private async enter(volume: Volume): Promise<Workspace> {
    await this.outbox.recover(volume.workspace.id, async (appends) => {
      for (const name of new Set(appends.map((append) => append.name))) {
        const file = this.file(this.handleIn(volume, name));
        const own = appends.filter((append) => append.name === name);
        await file.recover(own).catch(() => undefined); // they stay held
      }
    });
    this.volume = volume;
    tab.remember(volume.workspace);
    return volume.workspace;
  }

  private handleIn(volume: Volume, name: string): Handle {
    checkName(name);
    const place = `${volume.workspace.id}/${name}`;
    let handle = this.handles.get(place);
    if (handle === undefined) {
      handle = (this.files.push(new StoredFile(volume, name, this.outbox)) - 1) as Handle;
      this.handles.set(place, handle);
    }
    return handle;
  }

  private file(handle: Handle): StoredFile {
    const file = this.files[handle];
    if (!file) throw new StorageError("denied", "That is not the handle of a file.");
    return file;
  }
}

function explained<T>(name: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw explain(name, error);
  });
}
