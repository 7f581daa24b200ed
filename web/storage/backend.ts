// What each back end provides, and the rules and words that they share.
import { StorageError } from "./storage";
import type { Bytes, Capabilities, Entry, Expected, Stamp, Storage, Workspace } from "./storage";

/** One workspace's files, by names that passed checkName. The contracts are those of Storage. */
export interface Volume {
  readonly workspace: Workspace;
  list(): Promise<Entry[]>;
  read(name: string): Promise<{ bytes: Bytes; stamp: Stamp }>;
  write(name: string, content: Blob, expected: Expected): Promise<Stamp>;
  append(name: string, offset: number, content: Blob): Promise<void>;
  move(from: string, to: string, expected: Expected): Promise<Stamp>;
  remove(name: string): Promise<void>;
  /** Only where the browser may evict the files. */
  persist?(): Promise<boolean>;
}

/** Where workspaces and settings come from. */
export interface Host extends Pick<Storage, "recent" | "getSetting" | "setSetting"> {
  readonly capabilities: Capabilities;
  /** Opens a workspace without asking the user: if it can, the one with `preferredId`. */
  start(preferredId: string | null): Promise<Volume>;
  open(text: string, create: boolean): Promise<Volume | null>;
  openRecent(id: string): Promise<Volume>;
}

// The same limits as in src/native/fs/folder.h.
export const MAX_ENTRIES = 100_000;
const MAX_DEPTH = 32;

export function isAllowedName(name: string): boolean {
  const parts = name.split("/");
  return parts.length <= MAX_DEPTH && !parts.some((part) => /^(\.{0,2}|\.git)$|\0/i.test(part));
}

export function checkName(name: string): void {
  if (!isAllowedName(name))
    throw new StorageError("denied", `${name}: not a name inside the workspace`);
}

export function checkWorkspaceName(name: string): void {
  if (!isAllowedName(name) || /[/\\]/.test(name))
    throw new StorageError("failed", `"${name}" cannot be the name of a workspace.`);
}

export const missing = (name: string): StorageError =>
  new StorageError("missing", `${name}: there is no such file`);

export const noSuchWorkspace = (): StorageError =>
  new StorageError("missing", "There is no such workspace.");

function conflict(name: string, why: string): never {
  throw new StorageError("conflict", `${name}: ${why}`);
}

/** `found` is null if the file does not exist. */
export function checkExpected(name: string, found: Stamp | null, expected: Expected): void {
  if (expected === "absent" && found !== null) conflict(name, "a file of that name already exists");
  if (typeof expected === "object" && found !== expected.stamp)
    conflict(
      name,
      found === null ? "it was moved or deleted elsewhere" : "it was changed elsewhere",
    );
}

export function checkOffset(name: string, size: number, offset: number): void {
  if (offset > size) conflict(name, "it was shortened or deleted elsewhere");
}

/** Whatever the browser threw while working on `name`, in words for the user. */
export function explain(name: string, cause: unknown): StorageError {
  if (cause instanceof StorageError) return cause;
  const error = cause instanceof Error ? cause : new Error(String(cause));
  switch (error.name) {
    case "NotFoundError":
      return missing(name);
    case "QuotaExceededError":
      return new StorageError("full", `${name}: the disk, or the browser's share of it, is full`);
    case "NotAllowedError":
    case "SecurityError":
      return new StorageError(
        "denied",
        `${name}: the browser denies access. Open the workspace again from the recent ones.`,
      );
    default:
      return new StorageError("failed", `${name}: ${error.message}`);
  }
}

export function randomKey(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}
