// It is modal, since a video takes the scene's playhead and must not see it change.
import { Square } from "lucide-react";
import { useRef, useState } from "react";
import type { Engine } from "../../engine/engine";
import { useEngine, useQuery } from "../../engine/hooks";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { NumberField } from "../../widgets/NumberField";
import { showOverlay } from "../../widgets/overlays";
import { Select } from "../../widgets/Select";
import type { RenderState } from "../capture";
import { duration, timeLeft } from "../duration";
import "../render.css";
import { Labelled, ShotSettings } from "../RenderSettings";
import { progress } from "../state";
import { DESTINATIONS, record } from "./recording";

function Plan() {
  const engine = useEngine();
  const { video } = useQuery<RenderState>({ op: "render.state" }, ["any"]);
  const setting = (label: string, key: string, value: number, unit: string, start = 0) => (
    <Labelled label={label}>
      <NumberField
        {...{ label, value, unit }}
        min={key === "fps" ? 1 : 0.1}
        integer={key === "fps"}
        onChange={(value) =>
          engine.act({ op: "set", field: `timeline.${key}`, value: start + value })
        }
      />
    </Labelled>
  );
  return (
    <>
      <p className="muted">
        {video.is_turntable
          ? "Nothing moves, so the video is one turn of the scene"
          : "The Timeline's range"}
        {`: ${duration(video.frames / video.fps)}, in ${video.frames} frames.`}
      </p>
      {setting("Length", "end", video.frames / video.fps, "s", video.start)}
      {setting("Frame rate", "fps", video.fps, "fps")}
    </>
  );
}

function VideoDialog({ onClose }: { onClose: () => void }) {
  const engine = useEngine();
  const preview = useRef<HTMLCanvasElement>(null);
  const [destination, setDestination] = useState("download");
  const [stop, setStop] = useState<AbortController | null>(null);
  const [state, setState] = useState({ share: 0, text: "Rendering the first frame…" });

  const start = () => {
    const [stopper, startedAt] = [new AbortController(), performance.now()];
    const show = (picture: ImageBitmap, done: number, count: number) => {
      const left = timeLeft((performance.now() - startedAt) / 1000, done / count);
      setState({ share: done / count, text: `${done} of ${count} frames · ${left}` });
      if (!preview.current) return;
      Object.assign(preview.current, { width: picture.width, height: picture.height });
      preview.current.getContext("2d", { willReadFrequently: true })?.drawImage(picture, 0, 0);
    };
    setStop(stopper);
    void record(engine, destination, stopper.signal, show).catch(engine.report).finally(onClose);
  };

  return (
    <Dialog
      title="Render video"
      className="video"
      onClose={stop ? () => stop.abort() : onClose}
      ignoresBackdrop={stop !== null}
    >
      {stop ? (
        <>
          <canvas ref={preview} role="img" aria-label="The last frame" />
          <progress aria-label="Video" value={state.share} />
          <footer>
            <span className="grow muted">{state.text}</span>
            <Button icon={Square} title="Keeps the frames so far" onClick={() => stop.abort()}>
              Stop
            </Button>
          </footer>
        </>
      ) : (
        <>
          <div className="render-settings">
            <Plan />
            <ShotSettings />
            <Labelled label="Save as">
              <Select
                label="Save as"
                value={destination}
                options={DESTINATIONS}
                onChange={setDestination}
              />
            </Labelled>
          </div>
          <footer>
            <Button onClick={onClose}>Close</Button>
            <Button primary onClick={start}>
              Render
            </Button>
          </footer>
        </>
      )}
    </Dialog>
  );
}

export function showVideoDialog(engine: Engine): void {
  if ((progress.get()?.phase ?? "done") === "done")
    showOverlay((close) => <VideoDialog onClose={close} />);
  else engine.report("A picture is being rendered. Let it finish, or stop it, first.");
}
