// The last resort, for a browser that will store nothing: workspaces that last as long as the page.
/* eslint-disable @typescript-eslint/require-await -- `async` turns each throw into a rejection */
import { checkExpected, checkOffset, checkWorkspaceName, missing } from "./backend";
import { noSuchWorkspace, randomKey, type Host, type Volume } from "./backend";
import type { Bytes, Entry, Expected, Stamp, Workspace } from "./storage";

class MemoryVolume implements Volume {
  private readonly files = new Map<string, { pieces: Blob[]; size: number; stamp: Stamp }>();

  constructor(readonly workspace: Workspace) {}

  async list(): Promise<Entry[]> {
    return [...this.files]
      .filter(([name]) => !name.split("/").slice(0, -1).includes("node_modules"))
      .map(([name, { size, stamp }]) => ({ name, size, stamp }));
  }

  async read(name: string): Promise<{ bytes: Bytes; stamp: Stamp }> {
    const file = this.files.get(name);
    if (!file) throw missing(name);
    return { stamp: file.stamp, bytes: new Uint8Array(await new Blob(file.pieces).arrayBuffer()) };
  }

  async write(name: string, content: Blob, expected: Expected): Promise<Stamp> {
    checkExpected(name, this.files.get(name)?.stamp ?? null, expected);
    const stamp = randomKey();
    this.files.set(name, { pieces: [content], size: content.size, stamp });
    return stamp;
  }

  async append(name: string, offset: number, content: Blob): Promise<void> {
    const old = this.files.get(name) ?? { pieces: [], size: 0 };
    checkOffset(name, old.size, offset);
    const pieces = offset === old.size ? old.pieces : [new Blob(old.pieces).slice(0, offset)];
    pieces.push(content);
    this.files.set(name, { pieces, size: offset + content.size, stamp: randomKey() });
  }

  async move(from: string, to: string, expected: Expected): Promise<Stamp> {
    const file = this.files.get(from);
    if (!file) throw missing(from);
    checkExpected(to, this.files.get(to)?.stamp ?? null, expected);
    this.files.delete(from);
    this.files.set(to, file);
    return file.stamp;
  }

  async remove(name: string): Promise<void> {
    this.files.delete(name);
  }
}

export class MemoryHost implements Host {
  readonly capabilities = {
    overwriteInPlace: false,
    chooseBy: "name",
    notice: "This browser lets Firefly keep nothing. Save your work before you close or reload.",
  } as const;
  private volumes: Volume[] = []; // newest first
  private readonly settings = new Map<string, unknown>();

  start(): Promise<Volume> {
    return this.open("Firefly", true);
  }

  async open(name: string, create: boolean): Promise<Volume> {
    checkWorkspaceName(name);
    const id = `memory:${name}`;
    if (create && !this.volumes.some((volume) => volume.workspace.id === id))
      this.volumes.push(new MemoryVolume({ id, name, location: "In memory" }));
    return this.openRecent(id);
  }

  async openRecent(id: string): Promise<Volume> {
    const found = this.volumes.find((volume) => volume.workspace.id === id);
    if (!found) throw noSuchWorkspace();
    this.volumes = [found, ...this.volumes.filter((volume) => volume !== found)];
    return found;
  }

  async recent(): Promise<Workspace[]> {
    return this.volumes.map((volume) => volume.workspace);
  }

  async getSetting(key: string): Promise<unknown> {
    return structuredClone(this.settings.get(key) ?? null);
  }

  async setSetting(key: string, value: unknown): Promise<void> {
    this.settings.set(key, structuredClone(value));
  }
}
