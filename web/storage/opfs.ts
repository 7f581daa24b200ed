// A workspace in the origin-private file system, which the browser keeps out of the user's sight.
import type { AppendRequest, AppendResult } from "./append.worker";
import { checkWorkspaceName, noSuchWorkspace } from "./backend";
import { DirectoryVolume } from "./directory";

const hasSwapFiles = (): boolean => "createWritable" in FileSystemFileHandle.prototype;

export class OpfsVolume extends DirectoryVolume {
  private worker: Worker | null = null;

  static async open(name: string, create: boolean): Promise<OpfsVolume> {
    checkWorkspaceName(name);
    const origin = await navigator.storage.getDirectory();
    const workspaces = await origin.getDirectoryHandle("firefly", { create: true });
    const root = await workspaces.getDirectoryHandle(name, { create }).catch((error: unknown) => {
      throw create ? error : noSuchWorkspace();
    });
    return new OpfsVolume({ id: `browser:${name}`, name, location: "In this browser" }, root);
  }

  async persist(): Promise<boolean> {
    const { storage } = navigator;
    return (await storage.persisted()) || storage.persist();
  }

  /** Safari before 26 has no `createWritable`, so there a new version is moved over the old. */
  protected override replace(name: string, file: FileSystemFileHandle, content: Blob) {
    return hasSwapFiles() ? super.replace(name, file, content) : this.writeNew(name, content);
  }

  /** In place, so that an append costs what it adds. Only a worker may do that. */
  protected override async fill(
    file: FileSystemFileHandle,
    offset: number,
    content: Blob,
  ): Promise<void> {
    if (!offset && hasSwapFiles()) return super.fill(file, offset, content);
    const path = (await (await navigator.storage.getDirectory()).resolve(file)) ?? [];
    const worker = (this.worker ??= new Worker(new URL("append.worker.js", import.meta.url), {
      type: "module",
    }));
    const { port1: replies, port2 } = new MessageChannel();
    const done = new AbortController();
    const failure = await new Promise<AppendResult | "no worker">((resolve) => {
      replies.onmessage = (event: MessageEvent<AppendResult>) => resolve(event.data);
      worker.addEventListener("error", () => resolve("no worker"), { signal: done.signal });
      worker.postMessage({ path, offset, content } satisfies AppendRequest, [port2]);
    });
    done.abort();
    replies.close();

    if (failure === "no worker") {
      this.worker = null; // its script is gone if the site was updated under this page
      await super.fill(file, offset, content);
    } else if (failure) {
      throw new DOMException(failure.message, failure.name);
    }
  }
}
