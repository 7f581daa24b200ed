// Workspaces and settings, wherever they are kept. `openStorage()` in ./open gives the one Storage
// of a page. Callers see no difference between its back ends but `capabilities`.

export type Bytes = Uint8Array<ArrayBuffer>;

/** An opaque key to one file of one workspace. It lasts as long as the page. */
export type Handle = number & { readonly brand: "Handle" };

/** Opaque text that changes whenever a file's content does, and sometimes when it does not. */
export type Stamp = string;

/** What a write may replace: that version of the file, no file, or whatever is there. */
export type Expected = { stamp: Stamp } | "absent" | "any";

export interface Workspace {
  /** The same after a reload or a restart. */
  readonly id: string;
  readonly name: string;
  /** For display only: a path, or words such as "In this browser". */
  readonly location: string;
}

export interface Entry {
  /** Relative to the workspace, with "/" between folders. */
  name: string;
  size: number;
  stamp: Stamp;
}

export interface Capabilities {
  /** Whether a write reaches a file that outlasts the page. If not, Save should offer a download. */
  readonly overwriteInPlace: boolean;
  /** What `open` and `create` need: a click for the browser's picker, a typed path, or a name. */
  readonly chooseBy: "picker" | "path" | "name";
  /** Something to tell the user at start-up, such as that nothing will be kept. */
  readonly notice: string | null;
}

export type Failure =
  | "conflict" // the file is not as the caller expected, and nothing was changed
  | "missing"
  | "full"
  | "denied"
  | "unreachable" // the server has stopped; the same call works once it is back
  | "failed";

/** Every method fails with one of these. Its message is for the user, and names the file. */
export class StorageError extends Error {
  constructor(
    readonly kind: Failure,
    message: string,
  ) {
    super(message);
  }
}

/** Calls on one file take effect in the order they were made, so callers need not wait. */
export interface Storage {
  readonly capabilities: Capabilities;

  /** The workspace last opened in this tab, which a reload opens again. */
  readonly workspace: Workspace;

  /**
   * Each of these makes the result `workspace`. `text` is the path or name that `chooseBy` asks
   * for; a picker ignores it, and gives null if the user cancels. `create` also opens what exists.
   * Call all three straight from a click: the browser may have to ask for permission.
   */
  open(text: string): Promise<Workspace | null>;
  create(text: string): Promise<Workspace | null>;
  openRecent(id: string): Promise<Workspace>;

  /**
   * Asks the browser never to evict `workspace`, and gives false if it still may. Some browsers ask
   * the user, and answer only then.
   */
  persist(): Promise<boolean>;

  /** Newest first. */
  recent(): Promise<Workspace[]>;

  /** Every file of `workspace`, sorted by name, but for those in .git and node_modules. */
  list(): Promise<Entry[]>;

  /**
   * The key to a file of `workspace`, which need not exist. It keeps meaning that file after
   * another workspace is opened. Throws for a name that would leave the workspace.
   */
  handle(name: string): Handle;

  read(file: Handle): Promise<{ bytes: Bytes; stamp: Stamp }>;

  /** Atomic: after any failure the old file is whole. Makes the folders that lead to it. */
  write(file: Handle, bytes: Bytes | Blob, expected: Expected): Promise<Stamp>;

  /**
   * For a journal: keeps the file's first `offset` bytes and puts `bytes` after them. So the
   * file's size appends, less cuts off a torn record, 0 starts or restarts the file, and more is
   * a conflict.
   *
   * The bytes survive a reload from the moment of the call, without waiting for the result: the
   * browser holds them until the file does. After any failure but a conflict they are still held,
   * and go out before the file's next call, or when the workspace is next opened. Until then `list`
   * and `read` show the file as if it had them.
   */
  append(file: Handle, offset: number, bytes: Bytes): Promise<void>;

  /**
   * Within one workspace. A conflict unless `to` is as expected, by default absent. Makes the
   * folders that lead to it, and gives the stamp that the file has there.
   */
  move(from: Handle, to: Handle, expected?: Expected): Promise<Stamp>;

  /** Succeeds if the file is already gone. */
  remove(file: Handle): Promise<void>;

  /**
   * Locks for commits, held until `unlock` or the end of the page. With no name it waits for the
   * workspace's lock, and `list` then waits in every other tab. A named lock marks a commit as
   * alive, and is a conflict if anyone holds it.
   */
  lock(name?: string): Promise<void>;
  unlock(name?: string): void;
  unlockAll(): void;

  /** Settings are JSON values that belong to the user, not a workspace. Unset ones are null. */
  getSetting(key: string): Promise<unknown>;
  setSetting(key: string, value: unknown): Promise<void>;
}
