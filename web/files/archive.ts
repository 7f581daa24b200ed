// A whole workspace as a zip, out and in. Journals, drafts, the trash and thumbnails stay behind.
import type { Engine } from "../engine/engine";
import type { DroppedFile } from "../engine/types";
import { zip } from "../jobs/client";
import { isAllowedName } from "../storage/backend";
import type { Storage } from "../storage/storage";
import { download } from "./transfer";

export const MARKER = "workspace.ffworkspace";

export const isShared = ({ name }: { name: string }): boolean =>
  isAllowedName(name) && !/^\.firefly\/|(^|\/)\.DS_Store$/.test(name);

const isScene = ({ name }: { name: string }): boolean => /\.ffscene$/i.test(name);
const isMarker = ({ name }: { name: string }): boolean => `/${name}`.endsWith(`/${MARKER}`);

export const isWorkspace = (files: DroppedFile[]): boolean => files.some(isMarker);

export async function exportWorkspace({ storage }: Engine): Promise<void> {
  const files = [];
  for (const { name } of (await storage.list()).filter(isShared))
    files.push({ name, bytes: new Blob([(await storage.read(storage.handle(name))).bytes]) });
  // Only the first save writes the marker, and the zip is known by it.
  if (!files.some(({ name }) => name === MARKER)) files.push({ name: MARKER, bytes: new Blob() });
  download(`${storage.workspace.name}.zip`, new Blob([await zip(files)]));
}

/** The files below the outermost marker, named from there. */
function contents(files: DroppedFile[]): DroppedFile[] {
  const [marker] = files.filter(isMarker).sort((a, b) => a.name.length - b.name.length);
  if (!marker) throw new Error(`That is not a workspace: it has no ${MARKER}.`);
  const folder = marker.name.slice(0, -MARKER.length);
  return files
    .filter(({ name }) => name.startsWith(folder))
    .map(({ name, blob }) => ({ name: name.slice(folder.length), blob }))
    .filter(isShared);
}

async function holds(storage: Storage, { name, blob }: DroppedFile): Promise<boolean> {
  const ours = (await storage.read(storage.handle(name))).bytes;
  const theirs = new Uint8Array(await blob.arrayBuffer());
  return ours.length === theirs.length && ours.every((byte, at) => byte === theirs[at]);
}

/** All or none. Scenes go last, so that none is there without what it refers to. */
async function writeAll(storage: Storage, files: DroppedFile[]): Promise<void> {
  const written = [];
  try {
    for (const { name, blob } of files.toSorted(
      (a, b) => Number(isScene(a)) - Number(isScene(b)),
    )) {
      await storage.write(storage.handle(name), blob, "absent");
      written.push(storage.handle(name));
    }
  } catch (error) {
    await Promise.allSettled(written.map((file) => storage.remove(file)));
    throw error;
  }
}

/** Adds another workspace's files to the open one. It never replaces a file. */
export async function importWorkspace(engine: Engine, dropped: DroppedFile[]): Promise<void> {
  const { storage } = engine;
  const files = contents(dropped);
  const present = new Set((await storage.list()).map(({ name }) => name));
  for (const file of files)
    if (present.has(file.name) && file.name !== MARKER && !(await holds(storage, file)))
      throw new Error(
        `This workspace has a different ${file.name}, so nothing was imported. Import into a new workspace, or rename that one.`,
      );

  const added = files.filter(({ name }) => !present.has(name));
  await writeAll(storage, added);
  await engine.run({ op: "refresh" });
  const count = `${added.length} ${added.length === 1 ? "file" : "files"}`;
  engine.notify({ level: "info", text: `Added ${count} to ${storage.workspace.name}.` });
  const scene = files.find(isScene);
  const { file, unsaved } = engine.status.scene;
  if (scene && !file && !unsaved) await engine.run({ op: "open", file: scene.name });
}
