// What a handle stands for: one file, whose calls run one after another.
import { pause } from "../jobs/pause";
import { explain, type Volume } from "./backend";
import { stillDue, type Held, type Outbox } from "./outbox";
import { StorageError, type Bytes, type Expected, type Stamp } from "./storage";

/** Appends with no other call between them. Those that are waiting go out as one. */
type Batch = Held[];

export class StoredFile {
  private lastCall: Promise<unknown> = Promise.resolve();
  private batches: Batch[] = [];
  private openBatch: Batch | null = null;
  private readonly refused = new WeakMap<Held, StorageError>();
  private size: number | null = null; // after every call so far, if known

  constructor(
    readonly volume: Volume,
    readonly name: string,
    private readonly outbox: Outbox,
  ) {}

  read(): Promise<{ bytes: Bytes; stamp: Stamp }> {
    const earlier = this.closeBatches();
    return this.inTurn(async () => {
      await this.send(earlier);
      const file = await this.volume.read(this.name);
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
        if (error instanceof StorageError && error.kind === "missing") return new Uint8Array();
        throw error;
      },
    );
    const due = stillDue(appends, content);
    this.release(appends.slice(0, appends.length - due.length));
    this.batches.push(due);
    this.size = null;
    await this.flush();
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
      while (batch[0]) {
        const run = contiguousStart(batch);
        try {
          const content = new Blob(run.map((append) => append.bytes));
          await this.volume.append(this.name, batch[0].offset, content);
        } catch (error) {
          if (!(error instanceof StorageError && error.kind === "conflict")) throw error;
          for (const append of run) this.refused.set(append, error);
        }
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
