import { ChevronRight, EyeOff, Video } from "lucide-react";
import { lazy, Suspense, useState, type DragEvent } from "react";
import type { Engine } from "../engine/engine";
import { useEngine, useStatus } from "../engine/hooks";
import type { Id } from "../engine/types";
import { droppedFiles } from "../files/transfer";
import { listItems } from "../panels/workspace/items";
import { bakingNote, tracingNote } from "../render/preview/previews";
import { Button } from "../widgets/Button";
import { carriesAsset, droppedAsset } from "../widgets/drag";
import { Checkbox } from "../widgets/Select";
import { useStore, type Store } from "../widgets/store";
import { openForm } from "./forms/opening";
import { pointIn } from "./input";
import { useEditor, type EditorStatus } from "./status";
import { Toolbar } from "./Toolbar";
import { theViewport } from "./viewport";
import "./viewport.css";

const ToolOptions = lazy(() => import("./forms/ToolOptions"));

/** What the view is inside of, each with its way out. */
function Banners() {
  const engine = useEngine();
  const scene = useStatus((status) => status.scene.name);
  const prefab = useStatus((status) => status.stage?.name);
  const [camera, isKeyed, steers, isolating] = [
    useEditor("camera"),
    useEditor("camera_keyed"),
    useEditor("steer"),
    useEditor("isolating"),
  ];
  return (
    <>
      {prefab !== undefined && (
        <nav className="banner prefab-banner" aria-label="Open prefab">
          <Button title="Back to the scene" onClick={() => engine.act({ op: "prefab.close" })}>
            <span className="clipped">{scene}</span>
          </Button>
          <ChevronRight />
          <strong className="clipped">{prefab}</strong>
        </nav>
      )}
      {camera !== null && (
        <div className="banner">
          <Video />
          <strong className="clipped">{camera}</strong>
          <label title="Orbiting, panning and zooming move the camera">
            <Checkbox
              label="Steer"
              checked={steers}
              onChange={(steer) => engine.act({ op: "tool", steer })}
            />
            {isKeyed ? "Steer, which sets keys" : "Steer"}
          </label>
          <Button onClick={() => engine.act({ op: "view.camera", target: null })}>
            Leave camera
          </Button>
        </div>
      )}
      {isolating && (
        <div className="banner">
          <EyeOff />
          Isolated
          <Button onClick={() => engine.act({ op: "isolate" })}>Show the rest</Button>
        </div>
      )}
    </>
  );
}

function ViewName() {
  const [side, projection, camera] = [
    useEditor("side"),
    useEditor("projection"),
    useEditor("camera"),
  ];
  const isUsual = camera !== null || (side === null && projection === "perspective");
  return !isUsual && <div className="view-name">{`${side ?? ""} ${projection}`.trim()}</div>;
}

function Note({ store }: { store: Store<string | null> }) {
  const text = useStore(store);
  return text && <output className="view-name">{text}</output>;
}

function Statistics() {
  const stats = useStore(theViewport().loop.stats);
  const milliseconds = (value: number | null) => (value === null ? "–" : `${value.toFixed(1)} ms`);
  return (
    stats && (
      <dl className="statistics">
        <dt>Frame</dt>
        <dd>{milliseconds(stats.interval_ms)}</dd>
        <dt>CPU</dt>
        <dd>{milliseconds(stats.cpu_ms)}</dd>
        <dt>Draw calls</dt>
        <dd>{stats.draw_calls.toLocaleString("en")}</dd>
        <dt>Triangles</dt>
        <dd>{stats.triangles.toLocaleString("en")}</dd>
      </dl>
    )
  );
}

/** A word on how to begin, or on why a click or drag did less than was hoped. */
function useHint(): string | null {
  const [tool, empty, lock] = [useEditor("tool"), useEditor("empty"), useEditor("clicked_lock")];
  const [boxing, hasOrbited] = [useEditor("boxing"), useEditor("has_orbited")];
  const isExample = useStatus((status) => status.resume === "");
  const toolHint = useEditor("tool_hint");
  if (toolHint) return toolHint;
  if (tool === "add_cube") return "Click to add a cube. Escape stops.";
  if (empty) return "Drop a model here, or use the Add menu. The right button orbits.";
  if (lock !== null) return `“${lock}” is locked. To edit it, click its padlock in Objects.`;
  if (hasOrbited || !(isExample || boxing)) return null;
  return "Drag with the right button to orbit, and the middle one to pan. The wheel zooms.";
}

/** The drag's read-out, or else a hint. */
function Caption() {
  const [readout, hint] = [useEditor("readout"), useHint()];
  if (readout) return <output className="caption readout">{readout}</output>;
  return hint && <p className="caption">{hint}</p>;
}

/** As `view.point` gives it. */
interface Surface {
  position: number[];
  normal: number[];
  object: Id | null;
  part: number;
}

async function receiveDrop(engine: Engine, canvas: Element, event: DragEvent): Promise<unknown> {
  const point = pointIn(canvas, event);
  const asset = droppedAsset(event);
  if (asset?.kind === "scene") return engine.run({ op: "open", file: asset.id });
  const key = asset?.kind === "model" ? "prefab" : asset?.kind;
  if (key) return engine.run({ op: "view.drop_asset", [key]: asset?.id, ...point });
  const { position, normal, object, part } = engine.query<Surface>({ op: "view.point", ...point });
  // The first thing in a scene goes to the origin, where others will expect it.
  const where = (engine.status.editor as EditorStatus).empty ? {} : { position, normal };
  const files = await droppedFiles(event.dataTransfer);
  const ids = await engine.importFiles(files, where);
  const pictures = new Set(
    listItems(engine).flatMap(({ id, kind }) => (kind === "image" ? id : [])),
  );
  const [image] = ids;
  if (!image || !ids.every((id) => pictures.has(id))) return;
  // Several pictures on an object are a set of maps.
  if (ids.length > 1)
    return (
      object &&
      engine.run({ op: "material.from_maps", images: ids, target: object, part, spare: true })
    );
  // A lone picture goes onto the object under it, and an HDR one into the sky.
  const hasUse = files.length === 1 && (object ?? /\.(hdr|exr)$/i.test(files[0]?.name ?? ""));
  return hasUse && engine.run({ op: "view.drop_asset", image, ...point });
}

const isDroppable = (event: DragEvent): boolean =>
  event.dataTransfer.types.includes("Files") ||
  carriesAsset(event, "model", "prefab", "material", "image", "scene");

export function ScenePanel() {
  const engine = useEngine();
  const { attach, canvas, problem: problemStore } = theViewport();
  const problem = useStore(problemStore);
  const form = useStore(openForm);
  const hasTool = useEditor("tool_hint") !== null;
  const showsStatistics = useEditor("stats");
  const [isDropTarget, setIsDropTarget] = useState(false);

  const onDragOver = (event: DragEvent) => {
    if (!isDroppable(event)) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "copy";
    setIsDropTarget(true);
  };
  const onDrop = (event: DragEvent) => {
    setIsDropTarget(false);
    if (!isDroppable(event) && !droppedAsset(event)) return;
    event.preventDefault();
    event.stopPropagation();
    receiveDrop(engine, canvas, event).catch(engine.report);
  };

  return (
    <div className="panel">
      <Toolbar />
      <div
        className={isDropTarget ? "stage drop-target" : "stage"}
        onDragOver={onDragOver}
        onDragLeave={() => setIsDropTarget(false)}
        onDrop={onDrop}
      >
        <div className="canvas-holder" ref={attach} />
        <div className="stage-corner">
          <Banners />
          <ViewName />
          <Note store={tracingNote} />
          <Note store={bakingNote} />
          {showsStatistics && <Statistics />}
        </div>
        {problem ? (
          <p className="stage-problem" role="alert">
            {problem}
          </p>
        ) : (
          <Caption />
        )}
        {form}
        <Suspense>{hasTool && <ToolOptions />}</Suspense>
      </div>
    </div>
  );
}
