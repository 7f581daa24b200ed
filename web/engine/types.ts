// The shapes of what the engine says. Their C side is src/app/commands/status.c.

export type Id = string;

export interface Command {
  op: string;
  [argument: string]: unknown;
}

/** Each goes up when something of its kind changes. */
export interface Revisions {
  any: number;
  tree: number;
  selection: number;
  materials: number;
  references: number;
  keys: number;
  /** This one is the playhead's time, and so goes down too. */
  time: number;
  history: number;
  /** Meshes, materials and decoded images as the renderer sees them. */
  library: number;
  /** The workspace's files. */
  assets: number;
}

export interface Status<Editor = unknown> {
  revisions: Revisions;
  /** `file` is null until the scene is first saved. */
  scene: { name: string; file: string | null; unsaved: boolean };
  /** Opaque; it tells the next start which scene to open. */
  resume: string;
  /** The prefab being edited. */
  stage: { id: Id; name: string } | null;
  /** The names of the steps that Undo and Redo would take. */
  undo: string | null;
  redo: string | null;
  playing: boolean;
  auto_key: boolean;
  /** What the engine is waiting for the host to do, such as "Importing". */
  task: string | null;
  can_cancel: boolean;
  /** Whether commands are being held back until a scene has opened. */
  opening: boolean;
  /** Whether a 3D text is waiting for its letters. */
  awaits_meshes: boolean;
  /** Files that changed outside, which the last Save refused to overwrite. */
  conflicts: string[];
  /** How many objects and materials both the user and another writer have changed. */
  conflict_count: number;
  /** Why edits are not reaching the journal, if they are not. */
  journal_error: string | null;
  /** A long entry has not been handed to the storage yet. */
  journal_lags: boolean;
  editor: Editor;
}

/** A message for the user, with commands that they may choose to run. */
export interface Notice {
  level: "info" | "warning" | "error";
  text: string;
  offers?: { label: string; command: Command; sequel?: Command }[];
}

/** A file from outside the workspace. `name` keeps any folders that it was dropped with. */
export interface DroppedFile {
  name: string;
  blob: Blob;
}
