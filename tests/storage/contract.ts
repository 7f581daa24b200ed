// What every back end must do. This runs in the page; each case gets an empty workspace.
import type { Failure, Handle, Storage } from "../../web/storage/storage";
import { StorageError } from "../../web/storage/storage";

/** Creates and opens a workspace, by whatever means the back end asks for. */
type Create = (name: string) => Promise<unknown>;

export const bytes = (text: string) => new TextEncoder().encode(text);

export async function text(storage: Storage, file: Handle): Promise<string> {
  return new TextDecoder().decode((await storage.read(file)).bytes);
}

function same(actual: unknown, expected: unknown): void {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error(`got ${got}, expected ${wanted}`);
}

async function fails(kind: Failure, work: () => unknown, naming = ""): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof StorageError && error.kind === kind && error.message.includes(naming))
      return;
    throw error;
  }
  throw new Error(`expected a failure of kind ${kind}`);
}

const names = async (storage: Storage) => (await storage.list()).map((entry) => entry.name);

export const contract: Record<string, (storage: Storage, create: Create) => Promise<void>> = {
  async "a file reads and lists as it was written"(s) {
    same(await s.list(), []);
    const every = Uint8Array.from({ length: 256 }, (_, i) => i);
    const stamp = await s.write(s.handle("a/b/c.bin"), every, "absent");
    const file = await s.read(s.handle("a/b/c.bin"));
    same([[...file.bytes], file.stamp], [[...every], stamp]);
    same(await s.list(), [{ name: "a/b/c.bin", size: 256, stamp }]);
  },

  async "empty, shorter and large files keep their size"(s) {
    const file = s.handle("a");
    const large = new Uint8Array(9_000_001).map((_, i) => i % 251);
    await s.write(file, new Blob([large]), "any");
    const { bytes: read } = await s.read(file);
    same([read.length, read.every((byte, i) => byte === large[i])], [large.length, true]);
    for (const content of ["short", ""]) {
      await s.write(file, bytes(content), "any");
      same(await text(s, file), content);
    }
  },

  async "a missing file is named"(s) {
    await fails("missing", () => s.read(s.handle("none.txt")), "none.txt");
    await fails("missing", () => s.read(s.handle("no/folder")), "no/folder");
    same(await s.list(), []);
  },

  async "a write replaces only what it expects"(s) {
    const file = s.handle("a.txt");
    const first = await s.write(file, bytes("one"), "absent");
    await fails("conflict", () => s.write(file, bytes("two"), "absent"), "a.txt");
    const second = await s.write(file, bytes("two"), { stamp: first });
    await fails("conflict", () => s.write(file, bytes("six"), { stamp: first }), "a.txt");
    same(await text(s, file), "two");
    await s.remove(file);
    await fails("conflict", () => s.write(file, bytes("six"), { stamp: second }));
    same(await s.list(), []);
  },

  async "quick writes of one size each get a new stamp"(s) {
    const writes = [..."01234567"].map((digit) => s.write(s.handle("a"), bytes(digit), "any"));
    same(new Set(await Promise.all(writes)).size, 8);
  },

  async "calls take effect in order, on the bytes as they were"(s) {
    const [log, moved, buffer] = [s.handle("log"), s.handle("moved"), bytes("ab")];
    const calls = [
      s.append(log, 0, bytes("lost")),
      s.write(log, buffer, "any"),
      s.append(log, 2, buffer),
      s.move(log, moved),
      s.append(moved, 4, bytes("!")),
      s.append(log, 0, bytes("new")),
    ];
    buffer.fill(0);
    same(await Promise.all([text(s, moved), text(s, log)]), ["abab!", "new"]);
    await Promise.all(calls);
  },

  async "append extends, cuts and restarts"(s) {
    const log = s.handle(".firefly/journal");
    await fails("conflict", () => s.append(log, 1, bytes("x")));
    await Promise.all(Array.from({ length: 200 }, (_, i) => s.append(log, i, bytes(`${i % 10}`))));
    const { stamp } = await s.read(log);
    same(await text(s, log), "0123456789".repeat(20));
    await s.append(log, 3, bytes("x"));
    await fails("conflict", () => s.append(log, 5, bytes("gap")), "journal");
    await fails("conflict", () => s.write(log, bytes(""), { stamp }));
    same(await text(s, log), "012x");
    await s.append(log, 0, bytes(""));
    same(await text(s, log), "");
  },

  async "move never overwrites, and remove can be repeated"(s) {
    const [a, b, c] = ["a", "b", "x/y/c"].map((name) => s.handle(name)) as [Handle, Handle, Handle];
    await s.write(a, bytes("a"), "any");
    await s.write(b, bytes("b"), "any");
    await fails("conflict", () => s.move(a, b));
    await fails("conflict", () => s.move(a, a));
    await fails("missing", () => s.move(s.handle("none"), c), "none");
    await s.move(a, c);
    same([await text(s, b), await text(s, c)], ["b", "a"]);
    await s.remove(b);
    await s.remove(b);
    await s.remove(s.handle("no/folder"));
    same(await names(s), ["x/y/c"]);
  },

  async "a move replaces only the version that it expects, and gives the new stamp"(s) {
    const [a, b] = [s.handle("held/a"), s.handle("b")];
    await s.write(a, bytes("new"), "any");
    const stale = await s.write(b, bytes("first"), "any");
    const current = await s.write(b, bytes("second"), "any");
    await fails("conflict", () => s.move(a, b, { stamp: stale }));
    const stamp = await s.move(a, b, { stamp: current });
    same(await s.list(), [{ name: "b", size: 3, stamp }]);
    same(await text(s, b), "new");
  },

  async "moves that empty a folder do not disturb other calls in it"(s) {
    const leaves = Array.from({ length: 12 }, (_, i) => `${10 + i}`);
    for (const leaf of leaves) await s.write(s.handle(`a/b/${leaf}`), bytes(leaf), "any");
    const shuttle = async (leaf: string) => {
      const [here, there] = [s.handle(`a/b/${leaf}`), s.handle(`c/d/${leaf}`)];
      for (let trip = 0; trip < 3; trip++) {
        await s.move(here, there);
        await s.list();
        await s.move(there, here);
      }
    };
    await Promise.all(leaves.map(shuttle));
    same(
      (await names(s)).sort(),
      leaves.map((leaf) => `a/b/${leaf}`),
    );
  },

  async "a named lock has one holder"(s) {
    await s.lock("commit");
    await fails("conflict", () => s.lock("commit"));
    await s.lock();
    same(await s.list(), []);
    s.unlockAll();
    await s.lock();
    s.unlock();
  },

  async "a listing is sorted, with .firefly and without node_modules"(s) {
    for (const name of ["z", "a/node_modules/x", ".firefly/j", "a/b"])
      await s.write(s.handle(name), bytes(""), "any");
    same(await names(s), [".firefly/j", "a/b", "z"]);
  },

  async "names are only text"(s) {
    const odd = ["%2e%2e/a+b&c=d#e.txt", "__proto__", "it's; ..fine", "Größe/椅子 🪑.glb"].sort();
    for (const name of odd) await s.write(s.handle(name), bytes(name), "absent");
    same(await names(s), odd);
    for (const name of odd) same(await text(s, s.handle(name)), name);
  },

  async "no name or made-up handle leads outside"(s) {
    for (const name of ["", "..", "../a", "a/../../b", "/a", "a//b", "a/", ".git/config", "a\0b"])
      await fails("denied", () => s.handle(name));
    await fails("denied", () => s.read(1e9 as Handle));
  },

  async "workspaces are separate, and recent ones open again"(s, create) {
    const [first, file] = [s.workspace, s.handle("a")];
    await create("Second one");
    const second = s.workspace;
    same(second.name, "Second one");
    await s.write(file, bytes("first"), "absent");
    same(await s.list(), []);
    await fails("failed", () => s.move(file, s.handle("a")));
    same((await s.recent()).slice(0, 2), [second, first]);

    same(await s.openRecent(first.id), first);
    same([s.workspace, await text(s, s.handle("a"))], [first, "first"]);
    await create("Second one");
    same(s.workspace.id, second.id);
    await fails("missing", () => s.openRecent("unknown"));
    same(s.workspace, second);
  },

  async "settings hold any JSON value"(s) {
    same(await s.getSetting("constructor"), null);
    const layout = { 'a "b"\n': [1.5, true, null, "é🪑"] };
    void s.setSetting("layout", "replaced");
    void s.setSetting("layout", layout);
    void s.setSetting("other", 0);
    same([await s.getSetting("layout"), await s.getSetting("other")], [layout, 0]);
    await s.setSetting("layout", null);
    same([await s.getSetting("layout"), await s.getSetting("other")], [null, 0]);
  },
};
