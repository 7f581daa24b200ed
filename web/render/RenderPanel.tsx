import { Aperture, ChevronDown, Download, Save, Square } from "lucide-react";
import { useEffect } from "react";
import { useEngine } from "../engine/hooks";
import { Button } from "../widgets/Button";
import { showMenu, type MenuItem } from "../widgets/Menu";
import { useStore } from "../widgets/store";
import { PictureView } from "./PictureView";
import "./render.css";
import {
  followLook,
  picture,
  progress,
  savePicture,
  startRender,
  stopRender,
  type Progress,
} from "./rendering";
import { RenderSettings } from "./RenderSettings";

function duration(seconds: number): string {
  if (seconds < 59.5) return `${seconds.toFixed(seconds < 9.95 ? 1 : 0)} s`;
  const minutes = Math.floor(Math.round(seconds) / 60);
  if (minutes < 60) return `${minutes} min ${Math.round(seconds) % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function describe({ phase, trace, seconds }: Progress): string {
  if (!trace) return `Rasterised in ${duration(seconds)}`;
  if (phase === "preparing") return "Preparing…";
  if (phase === "finishing") return "Finishing…";
  const { samples, wanted, workers } = trace;
  const count = `${Math.floor(samples)} of ${wanted} samples`;
  if (phase === "done")
    return `${samples < wanted ? "Stopped at" : "Done:"} ${count} in ${duration(seconds)}`;
  const left = Math.ceil((seconds * (wanted - samples)) / samples);
  const estimate = seconds > 1 ? ` · ${duration(left).replace(".0", "")} left` : "";
  return `${count}${estimate} · ${workers} ${workers === 1 ? "worker" : "workers"}`;
}

/** Apart from the rest, because it changes many times a second. */
function RenderBar({ hasPicture }: { hasPicture: boolean }) {
  const engine = useEngine();
  const state = useStore(progress);
  const isRunning = state !== null && state.phase !== "done";
  const report = (error: unknown) => engine.report(error);

  const saveItem = (suffix: ".png" | ".hdr", to: "workspace" | "download"): MenuItem => {
    const format = suffix.slice(1).toUpperCase();
    return {
      label: to === "download" ? `Download ${format}` : `Save ${format} to Workspace`,
      icon: to === "download" ? Download : Save,
      disabled: suffix === ".hdr" && !state?.trace,
      run: () => void savePicture(engine, suffix, to).catch(report),
    };
  };

  return (
    <div className="panel-bar render-bar">
      {isRunning ? (
        <Button icon={Square} disabled={state.phase === "finishing"} onClick={stopRender}>
          Stop
        </Button>
      ) : (
        <Button icon={Aperture} primary onClick={() => void startRender(engine).catch(report)}>
          Render
        </Button>
      )}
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
      {isRunning && state.trace && (
        <progress aria-label="Render" value={state.trace.samples} max={state.trace.wanted} />
      )}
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
