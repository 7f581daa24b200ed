// Bundled into a page in place of the editor, as the global `harness`.
import { openStorage } from "../../web/storage/open";
import type { Storage, StorageError } from "../../web/storage/storage";
import { bytes, contract, text } from "./contract";

/** No test can work the browser's dialog, so this answers for it with a real directory handle. */
async function pickNext(name: string): Promise<void> {
  const origin = await navigator.storage.getDirectory();
  const folder = await origin.getDirectoryHandle(name, { create: true });
  Object.assign(globalThis, { showDirectoryPicker: () => Promise.resolve(folder) });
}

export const harness = {
  storage: undefined as unknown as Storage,
  bytes,
  pickNext,

  async start() {
    harness.storage = await openStorage();
    const { capabilities, workspace } = harness.storage;
    return { ...capabilities, ...workspace };
  },

  read: (name: string) => text(harness.storage, harness.storage.handle(name)),

  append: (name: string, offset: number, content: string) =>
    harness.storage.append(harness.storage.handle(name), offset, bytes(content)),

  /** "ok", or the kind and message of the failure. */
  outcome: (work: Promise<unknown>) =>
    work.then(
      () => "ok",
      (error: StorageError) => `${error.kind}: ${error.message}`,
    ),

  /** Each case's outcome. `parent` is the folder for workspaces that are chosen by path. */
  async runContract(parent: string) {
    const { storage } = harness;
    const create = async (name: string) => {
      if (storage.capabilities.chooseBy === "picker") await harness.pickNext(name);
      await storage.create(storage.capabilities.chooseBy === "path" ? `${parent}/${name}` : name);
    };
    const outcomes: Record<string, string> = {};
    for (const [name, run] of Object.entries(contract)) {
      await create(name);
      outcomes[name] = await harness.outcome(run(storage, create));
    }
    return outcomes;
  },
};

Object.assign(globalThis, { harness });
