// What is loaded is drawn live. The rest shows a picture kept in the workspace, which is made the
// first time that it is wanted. src/workspace/thumbnail_cache.h names and prunes those.
import {
  Circle,
  Clapperboard,
  Component,
  FileClock,
  Folder,
  Image,
  Package,
  Trash2,
} from "lucide-react";
import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import type { Engine } from "../../engine/engine";
import { useEngine } from "../../engine/hooks";
import type { Id } from "../../engine/types";
import { OPEN_SCENE, paintThumbnail, SIDE, thumbnailsOf } from "../../viewport/thumbnails";
import { Store } from "../../widgets/store";
import { Thumbnail } from "../../widgets/Thumbnail";
import { listItems, type Item } from "./item";

const icons = {
  folder: Folder,
  draft: FileClock,
  scene: Clapperboard,
  prefab: Component,
  model: Package,
  material: Circle,
  image: Image,
  trash: Trash2,
};

const PAUSE_MS = 500;
/** A larger model gets its picture when it is first used. */
const LARGEST_LOADED_UNASKED = 16 << 20;

/** By the name of the picture's file. */
const urls = new Store(new Map<string, string>());
const attempted = new Set<string>();
let lastJob = Promise.resolve();

function show(name: string, png: Blob): void {
  urls.set(urls.get().set(name, URL.createObjectURL(png)));
}

async function keep({ storage }: Engine, name: string | undefined, dataUrl: string | undefined) {
  if (!name || !dataUrl) return;
  const png = new Blob([
    Uint8Array.from(atob(dataUrl.split(",")[1] ?? ""), (c) => c.charCodeAt(0)),
  ]);
  attempted.add(name);
  show(name, png);
  await storage.write(storage.handle(name), png, "any");
}

/** The browser can shrink most pictures without the engine having to hold them. */
async function shrink({ storage }: Engine, file: string): Promise<string> {
  const { bytes } = await storage.read(storage.handle(file));
  const image = await createImageBitmap(new Blob([bytes]));
  const scale = SIDE / Math.max(image.width, image.height);
  const [width, height] = [image.width * scale, image.height * scale];
  const url = paintThumbnail((context) => {
    context.imageSmoothingQuality = "high";
    context.drawImage(image, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
  });
  image.close();
  return url;
}

/** A picture that an edit has overtaken may no longer be of the file, and is not kept. */
async function drawAndKeep(engine: Engine, id: Id, name: string | undefined): Promise<void> {
  const { history, tree } = engine.status.revisions;
  const url = await thumbnailsOf(engine).now(id);
  const after = engine.status.revisions;
  if (after.history === history && after.tree === tree) await keep(engine, name, url);
}

async function make(engine: Engine, { kind, id, file = "", thumbnail }: Item): Promise<void> {
  const shrunk = kind === "image" && (await shrink(engine, file).catch(() => undefined));
  if (shrunk) return keep(engine, thumbnail, shrunk);
  await engine.run({ op: "asset.load", asset: id });
  await engine.run({ op: "refresh" }); // loading may write a sidecar, which renames the picture
  const item = listItems(engine, file).find((other) => other.id === id);
  if (id && item?.loaded) await drawAndKeep(engine, id, item.thumbnail);
}

/** A picture is a nicety: after any failure the icon stays. */
function want(engine: Engine, item: Item, isStillShown: () => boolean): void {
  const { storage } = engine;
  const name = item.thumbnail;
  const isCheap = item.loaded || item.kind === "image" || (item.size ?? 0) < LARGEST_LOADED_UNASKED;
  if (!name || !(item.has_thumbnail || (item.id && isCheap))) return;
  const job = async () => {
    if (attempted.has(name) || !isStillShown()) return;
    attempted.add(name);
    if (!item.has_thumbnail) return make(engine, item);
    show(name, new Blob([(await storage.read(storage.handle(name))).bytes]));
  };
  if (item.has_thumbnail) job().catch(() => undefined);
  else setTimeout(() => (lastJob = lastJob.then(job).catch(() => undefined)), PAUSE_MS);
}

/** Takes a picture whenever the open scene is just as in its file. Returns how to stop. */
export function keepScenePicture(engine: Engine): () => void {
  let timer = 0;
  let seen = -1;
  const take = () => {
    const { scene, stage, task, revisions } = engine.status;
    if (!scene.file || scene.unsaved || stage || task || seen === revisions.assets) return;
    seen = revisions.assets;
    const item = listItems(engine, scene.file).find(({ file }) => file === scene.file);
    if (item?.loaded && !item.has_thumbnail && !attempted.has(item.thumbnail ?? ""))
      drawAndKeep(engine, OPEN_SCENE, item.thumbnail).catch(() => undefined);
  };
  return engine.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(take, PAUSE_MS);
  });
}

export function Picture({ item }: { item: Item }) {
  const engine = useEngine();
  const url = useSyncExternalStore(urls.subscribe, () => urls.get().get(item.thumbnail ?? ""));
  const ask = useEffectEvent((isShown: () => boolean) => want(engine, item, isShown));
  useEffect(() => {
    let isShown = true;
    ask(() => isShown);
    return () => void (isShown = false);
  }, [item.thumbnail, item.has_thumbnail, item.loaded]);

  const Icon = item.file?.endsWith("/.fffolder") ? Folder : icons[item.kind];
  const still = url ? <img src={url} alt="" draggable={false} /> : <Icon />;
  if (item.loaded && item.id) return <Thumbnail id={item.id} fallback={still} />;
  return (
    <span className="thumbnail" aria-hidden>
      {still}
    </span>
  );
}
