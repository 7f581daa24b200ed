// The page's side of a traced render. film.worker.ts does the rest.
import type { Engine } from "../engine/engine";
import { captureJob, captureLook } from "./capture";
import type { FromFilm, ToFilm } from "./messages";
import { progress, show, update, usesView, type Rendering } from "./state";

export function startTracing(engine: Engine): Rendering {
  const job = captureJob(engine, usesView.get());
  const worker = new Worker(new URL("film.worker.js", import.meta.url), { type: "module" });
  const tell = (message: ToFilm): void => worker.postMessage(message);
  const hdrWaiters: ((file: Blob | null) => void)[] = [];
  const trace = { samples: 0, wanted: job.samples, workers: job.workers };

  const end = (): void => {
    worker.onmessage = null;
    worker.terminate();
    for (const resolve of hdrWaiters.splice(0)) resolve(null);
  };
  const fail = (reason: string): void => {
    end();
    progress.set(null);
    engine.report(`The render has stopped (${reason}). If memory ran out, try a smaller picture.`);
  };
  worker.onerror = () => fail("a worker could not start");
  worker.onmessage = ({ data }: MessageEvent<FromFilm>) => {
    if (data.type === "picture") show(data.bitmap);
    else if (data.type === "done") update({ phase: "done" });
    else if (data.type === "hdr") hdrWaiters.shift()?.(data.file);
    else if (data.type === "failed") fail(data.message);
    else if (data.type === "progress" && progress.get()?.phase !== "finishing")
      update({
        phase: data.samples < job.samples ? "working" : "finishing",
        share: data.samples / job.samples,
        trace: { ...trace, samples: data.samples },
        seconds: data.seconds,
      });
  };
  tell({ type: "start", job, look: captureLook(engine) });
  progress.set({ phase: "preparing", share: 0, trace, seconds: 0 });

  return {
    end,
    stop() {
      tell({ type: "stop" });
      update({ phase: "finishing" });
    },
    restyle: () => tell({ type: "look", look: captureLook(engine) }),
    hdr() {
      if (!worker.onmessage) return Promise.resolve(null);
      tell({ type: "hdr" });
      return new Promise((resolve) => hdrWaiters.push(resolve));
    },
  };
}
