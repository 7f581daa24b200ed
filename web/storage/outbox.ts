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
}

type Stored = Omit<Append, "bytes"> & { page: string; order: number; text: string };

const PREFIX = "firefly outbox 1 ";
const NUDGE = "firefly nudge";
const MAX_STORED_SIZE = 2 << 20; // browsers allow about 5 MB in all
const PATIENCE_MS = 1000;

/** A page holds the lock of this name for as long as it lives. */
const pageLock = (page: string): string => `firefly page ${page}`;

/** One character for each byte. */
function encode(bytes: Bytes): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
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
  private count = 0;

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

  /** Calls `take` with what each page that has gone left for `workspace`. */
  async recover(workspace: string, take: (appends: Held[]) => Promise<void>): Promise<void> {
    const pages = new Set(stored(workspace).map((record) => record.page));
    pages.delete(this.page);
    if (!this.lasting || pages.size === 0) return;

    local.set(NUDGE, randomKey()); // a page that is still open sends its own meanwhile
    for (const page of pages) {
      const takeOver = (): Promise<void> =>
        take(
          stored(workspace)
            .filter((record) => record.page === page)
            .map(({ text, ...rest }) => ({
              ...rest,
              bytes: Uint8Array.from(text, (character) => character.charCodeAt(0)),
            })),
        );
      await navigator.locks
        .request(pageLock(page), { signal: AbortSignal.timeout(PATIENCE_MS) }, takeOver)
        .catch(() => undefined); // they stay stored for the next time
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
