// Answers the engine's requests with the browser's means. It decides nothing.
import { decodeImage, exportModel, importModel, unzip, zip, type FileSource } from "../jobs/client";
import { messageOf } from "../jobs/protocol";
import { StorageError, type Expected, type Storage } from "../storage/storage";
import type { Answer, Request } from "./core";
import type { DroppedFile, Notice, Progress } from "./types";

export interface Reporter {
  notify(notice: Notice): void;
  showProgress(progress: Progress | null): void;
}

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A zip stands for a folder of its name. */
export async function expandZips(files: DroppedFile[]): Promise<DroppedFile[]> {
  const expanded: DroppedFile[] = [];
  for (const file of files) {
    if (!/\.zip$/i.test(file.name)) {
      expanded.push(file);
      continue;
    }
    const entries = await unzip(file.blob).catch((error: unknown) => {
      throw new Error(`${file.name}: ${messageOf(error)}`);
    });
    for (const { name, bytes } of entries)
      expanded.push({ name: `${file.name.slice(0, -4)}/${name}`, blob: new Blob([bytes]) });
  }
  return expanded;
}

export class Host {
  /** Sets of dropped files, by the number that requests name them with. 0 is the workspace. */
  readonly sources = new Map<number, Map<string, Blob>>();
  private listed: string[] = [];
  /** One at a time: each import may need most of the memory that a worker can have. */
  private imports: Promise<unknown> = Promise.resolve();
  private cancellation = new AbortController();

  constructor(
    private readonly storage: Storage,
    private readonly reporter: Reporter,
  ) {}

  /** Calls the storage before it first waits, so that an append outlasts an instant reload. */
  async answer(request: Request): Promise<Answer> {
    try {
      return (await this.serve(request)) ?? {};
    } catch (error) {
      return {
        failure: error instanceof StorageError ? error.kind : "failed",
        message: messageOf(error),
      };
    }
  }

  private async serve(request: Request): Promise<Answer | undefined> {
    const { storage } = this;
    const { name, bytes } = request;
    switch (request.kind) {
      case "list": {
        const entries = await storage.list();
        this.listed = entries
          .map((entry) => entry.name)
          .filter((file) => !file.startsWith(".firefly/"));
        return { entries };
      }
      case "read":
        return storage.read(storage.handle(name));
      case "write": {
        const expected: Expected =
          request.expected === "absent" || request.expected === "any"
            ? request.expected
            : { stamp: request.expected };
        return { stamp: await storage.write(storage.handle(name), bytes, expected) };
      }
      case "append":
        await storage.append(storage.handle(name), request.offset, bytes);
        return;
      case "move":
        await storage.move(storage.handle(name), storage.handle(request.to));
        return;
      case "remove":
        await storage.remove(storage.handle(name));
        return;
      case "copy":
        await storage.write(
          storage.handle(request.to),
          this.dropped(request.source, name),
          "absent",
        );
        return;
      case "import":
        return { bytes: await this.import(request) };
      case "decode": {
        const { data, ...shape } = await decodeImage(bytes, request.format).catch(
          (error: unknown) => {
            throw new Error(`${name}: ${messageOf(error)}`);
          },
        );
        return { ...shape, bytes: data };
      }
      default:
        await this.export(request);
        return;
    }
  }

  private dropped(source: number, name: string): Blob {
    const blob = this.sources.get(source)?.get(name);
    if (!blob) throw new Error(`${name}: it was not among the dropped files`);
    return blob;
  }

  private fileSource(source: number): FileSource {
    const { storage } = this;
    if (source === 0)
      return {
        names: this.listed,
        read: async (name) => (await storage.read(storage.handle(name))).bytes,
      };
    return {
      names: [...(this.sources.get(source)?.keys() ?? [])],
      read: (name) => Promise.resolve(this.dropped(source, name)),
    };
  }

  /** Cancel also stops the imports that are waiting their turn. */
  private import({ source, name }: Request): Promise<Uint8Array> {
    const { signal } = this.cancellation;
    const cancel = (): void => {
      this.cancellation.abort();
      this.cancellation = new AbortController();
    };
    const onProgress = (fraction: number | null): void =>
      this.reporter.showProgress({ text: `Reading ${name}`, fraction, cancel });
    const run = async (): Promise<Uint8Array> => {
      try {
        signal.throwIfAborted();
        onProgress(null);
        return await importModel(this.fileSource(source), name, { signal, onProgress });
      } catch (error) {
        throw signal.aborted ? new Error(`${name}: cancelled`) : error;
      } finally {
        this.reporter.showProgress(null);
      }
    };
    const result = this.imports.then(run);
    this.imports = result.catch(() => undefined).then(() => undefined);
    return result;
  }

  /** A model with side files is downloaded as one zip. */
  private async export({ name, bytes }: Request): Promise<void> {
    const { files, warnings } = await exportModel(bytes, name);
    const [only] = files;
    if (only && files.length === 1) download(only.name, new Blob([only.bytes]));
    else download(`${name}.zip`, new Blob([await zip(files)]));
    for (const text of warnings) this.reporter.notify({ level: "warning", text });
  }
}
