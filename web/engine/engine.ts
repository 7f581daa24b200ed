// The page's one way to the engine: commands in, status and notices out. It holds no scene state.
import { pause } from "../jobs/pause";
import { messageOf } from "../jobs/protocol";
import { openStorage } from "../storage/open";
import type { Storage } from "../storage/storage";
import { CommandError, Core, parseJson, type EngineModule, type Request } from "./core";
import { Host } from "./host";
import {
  claimTab,
  noteFailedStarts,
  openTabs,
  recall,
  remember,
  takeFailedStarts,
  type Tab,
} from "./tab";
import type { Command, DroppedFile, Id, Notice, Status } from "./types";
import { CANCELLED, type Progress } from "./work";

export interface ImportOptions {
  position?: number[];
  /** Of a surface at `position`, on which a model is to rest. */
  normal?: number[];
  /** False only adds the files to the workspace. */
  place?: boolean;
  /** Refuses anything else. */
  pictures?: boolean;
  /** The asset that the file is a new version of. */
  replace?: Id;
}

/** See src/wasm/engine/task_exports.c. */
interface TaskExports extends EngineModule {
  _engine_cancel_count(): number;
  _engine_is_cancelled(request: number): number;
}

type Reply = { ok: true; value: unknown } | { ok: false; error: string };

const NOTICES_KEPT = 200;
const CHANGES_TOLD_AT_ONCE = 20;
/** A stop this soon after opening, with no edit in between, is blamed on what was opened. */
const PROBATION_MS = 5000;

export class Engine {
  /** These are replaced, never changed, and listeners hear of it. */
  status: Status;
  notices: readonly Notice[] = [];
  progress: Progress | null = null;

  /** Resolves once the scene is open, with any unsaved work restored. */
  readonly ready: Promise<void>;

  readonly host: Host;

  private readonly listeners = new Set<() => void>();
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private cancelCount = 0;
  private changesInTurn = 0;
  private lastNumber = 0;
  private statusText = "";
  private readonly resumeKey: string;
  /** As last remembered; null until the first scene is open. */
  private resume: string | null = null;
  private readonly failedStarts = takeFailedStarts();
  private opened: { at: number; history: number } | null = null;

  constructor(
    private readonly core: Core,
    readonly storage: Storage,
    tab: Tab,
  ) {
    this.host = new Host(storage, this);
    this.resumeKey = `scene.${storage.workspace.id}`;
    this.status = this.query({ op: "status" });
    this.ready = this.start(tab);
    // Whoever moves the pointer will soon edit. If this fails, the first edit tries again.
    for (const type of ["pointermove", "keydown"])
      addEventListener(type, () => void this.complete().catch(() => undefined), { once: true });
  }

  get module(): EngineModule {
    return this.core.module;
  }

  /** Resolves once the engine's second half is here, so that no call of it will block the page.
   * Whatever a timer starts waits for this first. */
  complete(): Promise<void> {
    return this.core.complete();
  }

  get hasStopped(): boolean {
    return this.core.hasStopped;
  }

  /** For commands that answer at once. It throws their error. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- JSON from C
  query<T = unknown>(command: Command): T {
    return this.core.run(command, ++this.lastNumber) as T;
  }

  /** Starts the command at once, and resolves when it has ended. */
  async run<T = unknown>(command: Command): Promise<T> {
    const ticket = ++this.lastNumber;
    let reply: Promise<Reply>;
    try {
      const value = this.core.run(command, ticket);
      if (command.op === "work.cancel") return this.host.work.cancel(value === true) as T;
      if (value !== undefined) return value as T;
      reply = new Promise((resolve) => this.waiting.set(ticket, resolve));
    } finally {
      this.refresh();
    }
    const outcome = await reply;
    if (!outcome.ok) throw new CommandError(command, outcome.error);
    return outcome.value as T;
  }

  /** Runs a command for the user, who sees any error. */
  act(command: Command): void {
    this.run(command).catch(this.report);
  }

  /** Gives the ids of the new objects, or of the assets where nothing is placed. */
  async importFiles(dropped: DroppedFile[], options: ImportOptions = {}): Promise<Id[]> {
    return (
      (await this.runOnFiles<Id[] | null>({ op: "import.dropped", ...options }, dropped)) ?? []
    );
  }

  /** Lends the engine files from outside for as long as the command runs. */
  async runOnFiles<T = unknown>(command: Command, dropped: DroppedFile[]): Promise<T> {
    const files = await this.host.expandZips(dropped);
    const source = ++this.lastNumber;
    const blobs = new Map(files.map(({ name, blob }) => [name, blob]));
    this.host.sources.set(source, blobs);
    try {
      const [names, sizes] = [[...blobs.keys()], [...blobs.values()].map(({ size }) => size)];
      return await this.run({ ...command, source, files: names, sizes });
    } finally {
      this.host.sources.delete(source);
    }
  }

  /** Serves what the engine has asked for, and tells the listeners. Call it after any export that
   * may have changed something; `run` does. */
  refresh(): void {
    if (this.hasStopped) return;
    for (let request; (request = this.core.nextRequest());) this.serve(request);
    this.stopCancelledWork();
    const status = this.query<Status>({ op: "status" });
    const text = JSON.stringify(status);
    if (text !== this.statusText) [this.status, this.statusText] = [status, text];
    this.rememberScene();
    this.tell();
  }

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  notify(notice: Notice): void {
    this.keepNotice(notice);
    this.tell();
  }

  readonly report = (error: unknown): void => {
    const text = error instanceof CommandError ? error.forUser : messageOf(error);
    this.notify({ level: text.endsWith(CANCELLED) ? "info" : "error", text });
  };

  showProgress(progress: Progress | null): void {
    this.progress = progress;
    this.tell();
  }

  /** No reply will come now, and no scene will open. Gives whether starting was to blame. */
  noteStop(error: string): boolean {
    const { opened, status } = this;
    const isStarting =
      !opened ||
      (opened.history === status.revisions.history && performance.now() - opened.at < PROBATION_MS);
    if (isStarting) noteFailedStarts(this.failedStarts + 1);
    for (const resolve of this.waiting.values()) resolve({ ok: false, error });
    this.waiting.clear();
    this.storage.unlockAll(); // or other tabs would wait for ever
    this.status = { ...this.status, task: null, opening: false };
    this.tell();
    return isStarting;
  }

  private stopCancelledWork(): void {
    const module = this.module as TaskExports;
    const count = module._engine_cancel_count();
    if (count === this.cancelCount) return;
    this.cancelCount = count;
    for (const [request, controller] of this.host.stoppable)
      if (module._engine_is_cancelled(request)) controller.abort();
  }

  private keepNotice(notice: Notice): void {
    this.notices = [...this.notices.slice(1 - NOTICES_KEPT), notice];
  }

  /** A script may give thousands of commands in one turn. Past the first few, listeners hear once. */
  private tell(): void {
    if (++this.changesInTurn === 1)
      void pause().then(() => {
        const isOwed = this.changesInTurn > CHANGES_TOLD_AT_ONCE;
        this.changesInTurn = 0;
        if (isOwed) this.tell();
      });
    if (this.changesInTurn <= CHANGES_TOLD_AT_ONCE)
      for (const listener of this.listeners) listener();
  }

  private serve(request: Request): void {
    if (request.kind === "notice") {
      this.keepNotice(parseJson(request.bytes) as Notice);
    } else if (request.kind === "reply") {
      this.waiting.get(request.ticket)?.(parseJson(request.bytes) as Reply);
      this.waiting.delete(request.ticket);
    } else {
      void this.host.answer(request).then(async (answer) => {
        await this.core.answer(request, answer);
        this.refresh();
      });
      return;
    }
    void this.core.answer(request, {});
  }

  private async start(tab: Tab): Promise<void> {
    const key = this.resumeKey;
    const resume = recall(key) ?? (await this.storage.getSetting(key).catch(() => null));
    await this.run({
      op: "start",
      tab: tab.name,
      reloaded: tab.reloaded && recall(key) !== null,
      other_tabs: await openTabs(),
      resume: typeof resume === "string" ? resume : "",
      failed_starts: this.failedStarts,
    });
    this.opened = { at: performance.now(), history: this.status.revisions.history };
    this.resume = "?";
    this.rememberScene();
  }

  /** This tab comes back to its own scene. A new one starts from the last that had a file. */
  private rememberScene(): void {
    const { resume, scene } = this.status;
    if (this.resume === null || this.resume === resume) return;
    this.resume = resume;
    remember(this.resumeKey, resume);
    if (scene.file) this.storage.setSetting(this.resumeKey, resume).catch(() => undefined);
  }
}

/** What a reload will bring back once the engine has stopped. */
export type Recovery = "everything" | "earlier work" | "nothing";

/** `onFatal` hears why the engine has stopped for good. */
export async function startEngine(
  onFatal: (reason: string, recovery: Recovery) => void,
): Promise<Engine> {
  let engine: Engine | null = null;
  const stop = (reason: string): void => {
    const isStarting = engine?.noteStop(`The engine has stopped: ${reason}`);
    const stored = isStarting ? "earlier work" : "everything";
    onFatal(reason, engine?.storage.capabilities.overwriteInPlace === false ? "nothing" : stored);
  };
  const [core, storage, tab] = await Promise.all([Core.load(stop), openStorage(), claimTab()]);
  return (engine = new Engine(core, storage, tab));
}
