import { Aperture, ChevronDown, Download, Film, Save, Square } from "lucide-react";
import { useEffect } from "react";
import { useEngine } from "../engine/hooks";
import { raiseIntent } from "../shell/intents";
import { Button } from "../widgets/Button";
import { showMenu, type MenuItem } from "../widgets/Menu";
import { useStore } from "../widgets/store";
import { duration, timeLeft } from "./duration";
import { PictureView } from "./PictureView";
import "./render.css";
import { followLook, renderEachVariant, savePicture, startRender, stopRender } from "./rendering";
import { RenderSettings } from "./RenderSettings";
import { picture, progress, type Progress } from "./state";

function describe({ phase, share, trace, seconds }: Progress): string {
  if (phase === "preparing") return "Preparing…";
  if (phase === "finishing") return "Finishing…";
  const count = trace
    ? `${Math.floor(trace.samples)} of ${trace.wanted} samples`
    : `${Math.floor(100 * share)}%`;
  if (phase === "done") {
    const outcome = share < 1 ? `Stopped at ${count}` : trace ? `Done: ${count}` : "Rasterised";
    return `${outcome} in ${duration(seconds)}`;
  }
  const parts = [count];
  if (seconds > 1 && share > 0) parts.push(timeLeft(seconds, share));
  if (trace) parts.push(`${trace.workers} ${trace.workers === 1 ? "worker" : "workers"}`);
  return parts.join(" · ");
}

/** Apart from the rest, because it changes many times a second. */
function RenderBar({ hasPicture }: { hasPicture: boolean }) {
  const engine = useEngine();
  const state = useStore(progress);
  const isRunning = state !== null && state.phase !== "done";

  const saveItem = (suffix: ".png" | ".hdr", to: "workspace" | "download"): MenuItem => {
    const format = suffix.slice(1).toUpperCase();
    return {
      label: to === "download" ? `Download ${format}` : `Save ${format} to Workspace`,
      icon: to === "download" ? Download : Save,
      disabled: suffix === ".hdr" && !state,
      run: () => void savePicture(engine, suffix, to).catch(engine.report),
    };
  };

  return (
    <div className="panel-bar render-bar">
      {isRunning ? (
        <Button icon={Square} disabled={state.phase === "finishing"} onClick={stopRender}>
          Stop
        </Button>
      ) : (
        <Button
          icon={Aperture}
          primary
          onClick={() => void startRender(engine).catch(engine.report)}
        >
          Render
        </Button>
      )}
      <Button icon={Film} disabled={isRunning} onClick={() => raiseIntent(engine, "video")}>
        Video…
      </Button>
      <Button
        disabled={isRunning}
        onClick={() => void renderEachVariant(engine).catch(engine.report)}
      >
        Each Variant
      </Button>
      <span className="grow muted">{state && describe(state)}</span>
      <Button
        disabled={!hasPicture}
        aria-haspopup="menu"
        onClick={(event) =>
          showMenu("Save picture", event.currentTarget, [
            saveItem(".png", "workspace"),
            saveItem(".hdr", "workspace"),
            "-",
            saveItem(".png", "download"),
            saveItem(".hdr", "download"),
          ])
        }
      >
        Save Picture <ChevronDown />
      </Button>
      {isRunning && <progress aria-label="Render" value={state.share} />}
    </div>
  );
}

export default function RenderPanel() {
  const engine = useEngine();
  const bitmap = useStore(picture);
  useEffect(() => followLook(engine), [engine]);
  return (
    <div className="render">
      <RenderBar hasPicture={bitmap !== null} />
      <div className="render-stage">
        {bitmap ? (
          <PictureView bitmap={bitmap} />
        ) : (
          <p className="empty">
            Render makes a finished picture, with bounced light, reflections and real glass.
            <br />
            You can go on editing while it works.
          </p>
        )}
      </div>
      <RenderSettings />
    </div>
  );
}
