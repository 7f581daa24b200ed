// Answers the engine's requests with the browser's means. It decides nothing.
import { download } from "../files/transfer";
import {
  decodeImage,
  exportModel,
  importModel,
  outlineText,
  simplifyModel,
  unzip,
  zip,
} from "../jobs/client";
import type { ExportedFiles, FileSource, JobOptions } from "../jobs/client";
import { Lanes } from "../jobs/lanes";
import { pause } from "../jobs/pause";
import { messageOf } from "../jobs/protocol";
import { StorageError, type Entry, type Expected, type Storage } from "../storage/storage";
import type { Answer, Request } from "./core";
import { openTabs } from "./tab";
import type { DroppedFile, Notice } from "./types";
import { Work, type Progress } from "./work";

export interface Reporter {
  notify(notice: Notice): void;
  showProgress(progress: Progress | null): void;
}

const ignore = (): void => undefined;

const blame = (name: string) => (error: unknown) => {
  throw new Error(`${name}: ${messageOf(error)}`);
};

/** See src/formats/side_files/file_hints.h. Sending a worker all names for each model is slow. */
function namesToOffer(names: string[], model: string, hints: string): string[] {
  const { links, avoid } = JSON.parse(hints) as { links: Record<string, string>; avoid?: string[] };
  const folder = model.slice(0, model.lastIndexOf("/") + 1);
  const near = () => names.filter((name) => name.startsWith(folder));
  return avoid ? names : [...new Set([...near(), ...Object.values(links)])];
}

/** Several files are downloaded as one zip. */
export async function downloadExport(
  name: string,
  files: ExportedFiles["files"],
  how?: JobOptions,
): Promise<void> {
  const [only] = files;
  if (only && files.length === 1) download(only.name, new Blob([only.bytes]));
  else download(`${name}.zip`, new Blob([await zip(files, how)]));
}

export class Host {
  /** Sets of dropped files, by the number that requests name them with. 0 is the workspace. */
  readonly sources = new Map<number, Map<string, Blob>>();
  /** As of the last listing. The tabs tell which of its journals are abandoned. */
  files: Entry[] = [];
  tabs: string[] = [];
  /** How many bytes of the journal are on their way to its file. */
  unsentSize = 0;

  readonly work = new Work((progress) => this.reporter.showProgress(progress));
  /** The imports, decodes and exports under way, by their request's address. */
  readonly stoppable = new Map<number, AbortController>();

  /** Who is to get an export in place of the user, by the number that its command asked to `keep`. */
  readonly keepers = new Map<
    number,
    { signal?: AbortSignal; take(exported: ExportedFiles): void }
  >();
  /** The viewport sets it. */
  drawPoster: (request: Request, signal: AbortSignal) => Promise<Answer> = () =>
    Promise.reject(new Error("there is no viewport"));

  private readonly workspaceId: string;
  /** One at a time, since each may need most of the memory that a worker can have. The workspace's
   * files have a lane of their own, so that opening a scene never waits for an import. */
  private readonly readers = { dropped: new Lanes(1), workspace: new Lanes(1) };

  constructor(
    private readonly storage: Storage,
    private readonly reporter: Reporter,
  ) {
    this.workspaceId = storage.workspace.id;
  }

  /** A zip stands for a folder of its name. */
  async expandZips(files: DroppedFile[]): Promise<DroppedFile[]> {
    const expand = async ({ name, blob }: DroppedFile): Promise<DroppedFile[]> => {
      if (!/\.zip$/i.test(name)) return [{ name, blob }];
      const entries = await this.work.run(`Reading ${name}`, name, (options) =>
        this.readers.dropped.run(() => unzip(blob, options).catch(blame(name)), options.signal),
      );
      const folder = name.slice(0, -".zip".length);
      return entries.map((file) => ({
        name: `${folder}/${file.name}`,
        blob: new Blob([file.bytes]),
      }));
    };
    return (await Promise.all(files.map(expand))).flat();
  }

  /** Calls the storage before it first waits, so that an append outlasts an instant reload. */
  async answer(request: Request): Promise<Answer> {
    // The page is about to reload into another workspace, which must get none of this one's files.
    if (this.storage.workspace.id !== this.workspaceId) return new Promise(ignore);
    try {
      return (await this.serve(request)) ?? {};
    } catch (error) {
      return {
        failure: error instanceof StorageError ? error.kind : "failed",
        message: messageOf(error),
      };
    } finally {
      this.stoppable.delete(request.address);
    }
  }

  private async serve(request: Request): Promise<Answer | undefined> {
    const { storage } = this;
    const { name, bytes } = request;
    switch (request.kind) {
      case "list":
        [this.files, this.tabs] = [await storage.list(), await openTabs()];
        return { entries: this.files };
      case "read":
        if (!request.source) return storage.read(storage.handle(name));
        return { bytes: new Uint8Array(await this.dropped(request.source, name).arrayBuffer()) };
      case "write": {
        const expected: Expected =
          request.expected === "absent" || request.expected === "any"
            ? request.expected
            : { stamp: request.expected };
        return { stamp: await storage.write(storage.handle(name), bytes, expected) };
      }
      case "append":
        this.unsentSize += bytes.length;
        await storage
          .append(storage.handle(name), request.offset, bytes)
          .finally(() => (this.unsentSize -= bytes.length));
        return;
      case "move": {
        const expected = request.expected ? { stamp: request.expected } : "absent";
        const [from, to] = [storage.handle(name), storage.handle(request.to)];
        return { stamp: await storage.move(from, to, expected) };
      }
      case "lock":
        await storage.lock(name);
        return;
      case "unlock":
        storage.unlock(name);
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
        const { signal } = this.controllerFor(request);
        const { data, ...shape } = await decodeImage(
          bytes,
          request.format,
          { signal },
          request.offset,
        ).catch(blame(name));
        return { ...shape, bytes: data };
      }
      case "outline":
        return { bytes: await outlineText(name, { signal: this.controllerFor(request).signal }) };
      case "simplify": {
        const { signal } = this.controllerFor(request);
        return { bytes: await simplifyModel(bytes, name, request.share, { signal }) };
      }
      case "poster": {
        const draw = ({ signal }: Required<JobOptions>) => this.drawPoster(request, signal);
        return this.work.run(`Lighting ${name}`, name, draw, this.controllerFor(request));
      }
      case "pause":
        await pause();
        return;
      default:
        return this.work.run(
          `Exporting ${name}`,
          name,
          (options) => this.export(request, options),
          this.controllerFor(request),
        );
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
        names: this.files.map(({ name }) => name).filter((name) => !name.startsWith(".firefly/")),
        read: async (name) => (await storage.read(storage.handle(name))).bytes,
      };
    return {
      names: [...(this.sources.get(source)?.keys() ?? [])],
      read: (name) => Promise.resolve(this.dropped(source, name)),
    };
  }

  private controllerFor({ address, kind, source }: Request): AbortController {
    const controller = new AbortController();
    const unwanted = kind === "export" ? this.keepers.get(source)?.signal : undefined;
    unwanted?.throwIfAborted();
    unwanted?.addEventListener("abort", () => controller.abort());
    this.stoppable.set(address, controller);
    return controller;
  }

  private import(request: Request): Promise<Uint8Array> {
    const { name } = request;
    const hints = new TextDecoder().decode(request.bytes);
    const source = { ...this.fileSource(request.source), hints };
    if (hints && !request.source) source.names = namesToOffer(source.names, name, hints);
    const controller = this.controllerFor(request);
    const read = (options: JobOptions) => importModel(source, name, options);
    const lane = request.source ? this.readers.dropped : this.readers.workspace;
    return lane.run(
      () => this.work.run(`Reading ${name}`, name, read, controller),
      controller.signal,
    );
  }

  private async export(
    { name, bytes, options, source, to }: Request,
    how: JobOptions,
  ): Promise<Answer> {
    const exported = await exportModel(bytes, name, options, how);
    if (source) {
      exported.warnings.unshift(...(JSON.parse(to) as string[]));
      this.keepers.get(source)?.take(exported);
    } else {
      await downloadExport(name, exported.files, how);
      for (const text of exported.warnings) this.reporter.notify({ level: "warning", text });
    }
    return { bytes: exported.report };
  }
}
