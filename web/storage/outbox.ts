// Appends that have not reached their file yet. A reload cancels every asynchronous write, so
// each is first copied to localStorage, the one store that a page can write synchronously.
import { randomKey } from "./backend";
import { local } from "./local";
import type { Bytes } from "./storage";

export interface Append {
  readonly workspace: string;
  readonly name: string;
  readonly offset: number;
  readonly bytes: Bytes;
  /** The size that the file has once the appends before this one are done, if that is known. */
  readonly sizeBefore: number | null;
}

export interface Held extends Append {
  readonly key: string;
  /** Whether it was left by a page that has gone. Every page that has opened since has it. */
  readonly isInherited?: true;
}

type Stored = Omit<Append, "bytes"> & { page: string; order: number; text: string };

const PREFIX = "firefly outbox 1 ";
const NUDGE = "firefly nudge";
const MAX_STORED_SIZE = 2 << 20; // browsers allow about 5 MB in all
const ATTEMPTS = 20;
const ATTEMPT_INTERVAL_MS = 100;

/** A page holds the lock of this name for as long as it lives. */
const pageLock = (page: string): string => `firefly page ${page}`;

/** One character for each byte. */
function encode(bytes: Bytes): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

function decode({ text, ...rest }: Stored & { key: string }): Held {
  const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
  return { ...rest, bytes, isInherited: true };
}

/** Oldest first. */
function stored(workspace: string): (Stored & { key: string })[] {
  return local
    .keys()
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ({ ...(local.get(key) as Stored), key }))
    .filter((record) => record.workspace === workspace)
    .sort((a, b) => a.order - b.order);
}

export class Outbox {
  private readonly page = randomKey();
  /** Counts on from the time, since a full disk can make several pages leave appends in turn. */
  private count = Date.now() * 1000;

  /** `sendAll` is called when another page waits for this one's appends. */
  constructor(
    private readonly lasting: boolean,
    sendAll: () => void,
  ) {
    if (!lasting) return;
    void navigator.locks.request(pageLock(this.page), () => new Promise(() => undefined));
    addEventListener("storage", (event) => {
      if (event.key === NUDGE) sendAll();
    });
  }

  hold(append: Append): Held {
    const { bytes, ...rest } = append;
    const order = this.count++;
    const key = `${PREFIX}${this.page} ${order}`;
    if (this.lasting && bytes.length <= MAX_STORED_SIZE)
      local.set(key, { ...rest, page: this.page, order, text: encode(bytes) } satisfies Stored);
    return { ...append, key };
  }

  release(append: Held): void {
    local.remove(append.key);
  }

  /** Sending it again would cut off what the other page has added since. */
  wasSentByAnotherPage(append: Held): boolean {
    return append.isInherited === true && !local.has(append.key);
  }

  /** Calls `take` with what each page that has gone left for `workspace`. */
  async recover(workspace: string, take: (appends: Held[]) => Promise<void>): Promise<void> {
    if (!this.lasting) return;
    const leftBy = (page: string) => stored(workspace).filter((record) => record.page === page);
    const waiting = new Set(stored(workspace).map((record) => record.page));
    waiting.delete(this.page);

    // A page that is closing soon lets go of its lock, and one that is open sends its own.
    for (let attempt = 0; waiting.size > 0 && attempt < ATTEMPTS; attempt++) {
      if (attempt === 1) local.set(NUDGE, randomKey());
      if (attempt > 0) await new Promise((resolve) => setTimeout(resolve, ATTEMPT_INTERVAL_MS));
      for (const page of waiting)
        await navigator.locks.request(pageLock(page), { ifAvailable: true }, async (lock) => {
          const left = leftBy(page);
          if (lock || left.length === 0) waiting.delete(page);
          if (lock) await take(left.map(decode));
        });
    }
  }
}

/**
 * Those of `appends` that a file with this content still lacks. The others arrived before their
 * page went, or the file has moved on without them; sending one would cut off later records.
 */
export function stillDue(appends: Held[], content: Bytes): Held[] {
  const first = appends.findIndex(({ offset, bytes, sizeBefore }) => {
    const arrived = content.subarray(offset);
    const torn =
      offset <= content.length &&
      arrived.length < bytes.length &&
      arrived.every((byte, at) => byte === bytes[at]);
    return torn || (sizeBefore ?? content.length) === content.length;
  });
  return first < 0 ? [] : appends.slice(first);
}

/** What a file with this content will have once `appends` are in it. */
export function withAppends(content: Bytes, appends: Held[]): Bytes {
  const room = appends.reduce((sum, { bytes }) => sum + bytes.length, content.length);
  const whole = new Uint8Array(room);
  whole.set(content);
  let size = content.length;
  for (const { offset, bytes } of appends) {
    if (offset > size) continue;
    whole.set(bytes, offset);
    size = offset + bytes.length;
  }
  return whole.slice(0, size);
}
