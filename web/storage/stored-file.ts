// What a handle stands for: one file, whose calls run one after another.
import { pause } from "../jobs/pause";
import { explain, type Volume } from "./backend";
import { stillDue, withAppends, type Held, type Outbox } from "./outbox";
import { StorageError, type Bytes, type Expected, type Stamp } from "./storage";

/** Appends with no other call between them. Those that are waiting go out as one. */
type Batch = Held[];

/** The stamp of a file that so far has only appends that could not go out. */
export const UNSENT = "unsent";

const isMissing = (error: unknown): boolean =>
  error instanceof StorageError && error.kind === "missing";

export class StoredFile {
  private lastCall: Promise<unknown> = Promise.resolve();
  private batches: Batch[] = [];
  private openBatch: Batch | null = null;
  private readonly refused = new WeakMap<Held, StorageError>();
  private size: number | null = null; // after every call so far, if known
  private isStuck = false; // the last append failed, as on a full disk

  constructor(
    readonly volume: Volume,
    readonly name: string,
    private readonly outbox: Outbox,
  ) {}

  /** The size that it will have, if it has appends that could not go out. */
  get stuckSize(): number | null {
    const last = this.isStuck ? this.batches.flat().at(-1) : undefined;
    return last ? last.offset + last.bytes.length : null;
  }

  read(): Promise<{ bytes: Bytes; stamp: Stamp }> {
    const earlier = this.closeBatches();
    return this.inTurn(async () => {
      await this.send(earlier).catch(() => undefined);
      const file = await this.readWith(earlier.flat());
      if (!this.openBatch) this.size = file.bytes.length;
      return file;
    });
  }

  write(content: Blob, expected: Expected): Promise<Stamp> {
    return this.replace(() => this.volume.write(this.name, content, expected));
  }

  remove(): Promise<void> {
    return this.replace(() => this.volume.remove(this.name));
  }

  append(offset: number, bytes: Bytes): Promise<void> {
    const { name, size: sizeBefore } = this;
    const workspace = this.volume.workspace.id;
    const held = this.outbox.hold({ workspace, name, offset, bytes, sizeBefore });
    this.size = offset + bytes.length;
    if (!this.openBatch) this.batches.push((this.openBatch = []));
    this.openBatch.push(held);

    const due = [...this.batches];
    return this.inTurn(async () => {
      // The outbox has it safe, so the edit need not wait while it is sent.
      if (due.some((batch) => batch.length)) await pause();
      await this.send(due);
      const refusal = this.refused.get(held);
      if (refusal) throw refusal;
    });
  }

  moveTo(target: StoredFile, expected: Expected): Promise<Stamp> {
    const [earlier, targetEarlier] = [this.closeBatches(), target.closeBatches()];
    const targetReady = target.inTurn(() => target.send(targetEarlier));
    targetReady.catch(() => undefined); // reported below
    this.size = target.size = null;
    const moved = this.inTurn(async () => {
      await Promise.all([this.send(earlier), targetReady]);
      return this.volume.move(this.name, target.name, expected);
    });
    target.lastCall = this.lastCall;
    return moved;
  }

  /** Tries again what failed to go out. */
  flush(): Promise<void> {
    const earlier = this.closeBatches();
    return this.inTurn(() => this.send(earlier));
  }

  /** Sends what an earlier page left behind. */
  async recover(appends: Held[]): Promise<void> {
    const content = await this.read().then(
      (file) => file.bytes,
      (error: unknown) => {
        if (isMissing(error)) return new Uint8Array();
        throw error;
      },
    );
    const due = stillDue(appends, content);
    this.release(appends.slice(0, appends.length - due.length));
    this.batches.push(due);
    this.size = null;
    await this.flush();
  }

  /** A full disk must not hide a journal, or its newest edits. */
  private async readWith(unsent: Held[]): Promise<{ bytes: Bytes; stamp: Stamp }> {
    if (!unsent.length) return this.volume.read(this.name);
    const { bytes, stamp } = await this.volume.read(this.name).catch((error: unknown) => {
      if (isMissing(error)) return { bytes: new Uint8Array(), stamp: UNSENT };
      throw error;
    });
    return { bytes: withAppends(bytes, unsent), stamp };
  }

  private inTurn<T>(call: () => Promise<T>): Promise<T> {
    const result = this.lastCall.then(call).catch((error: unknown) => {
      throw explain(this.name, error);
    });
    this.lastCall = result.catch(() => undefined);
    return result;
  }

  private closeBatches(): Batch[] {
    this.openBatch = null;
    this.batches = this.batches.filter((batch) => batch.length > 0);
    return [...this.batches];
  }

  /** Appends that cannot go out must not block the call that would make room for them. */
  private replace<T>(call: () => Promise<T>): Promise<T> {
    const earlier = this.closeBatches();
    this.size = null;
    return this.inTurn(async () => {
      await this.send(earlier).catch(() => undefined);
      const result = await call();
      for (const batch of earlier) this.release(batch.splice(0));
      return result;
    });
  }

  private release(appends: Held[]): void {
    for (const append of appends) this.outbox.release(append);
  }

  private async send(batches: Batch[]): Promise<void> {
    for (const batch of batches) {
      const sentElsewhere = batch.findLastIndex((held) => this.outbox.wasSentByAnotherPage(held));
      this.release(batch.splice(0, sentElsewhere + 1));
      while (batch[0]) {
        const run = contiguousStart(batch);
        try {
          const content = new Blob(run.map((append) => append.bytes));
          await this.volume.append(this.name, batch[0].offset, content);
        } catch (error) {
          this.isStuck = true;
          if (!(error instanceof StorageError && error.kind === "conflict")) throw error;
          for (const append of run) this.refused.set(append, error);
        }
        this.isStuck = false;
        this.release(batch.splice(0, run.length));
      }
    }
  }
}

/** The first appends of `batch`, for as long as each starts where the last one ended. */
function contiguousStart(batch: Batch): Batch {
  const end = batch.findIndex((append, i) => {
    const before = batch[i - 1];
    return before && append.offset !== before.offset + before.bytes.length;
  });
  return batch.slice(0, end < 0 ? batch.length : end);
}
