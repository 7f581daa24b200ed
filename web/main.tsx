import { options } from "preact";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import "./main.css";
import "./widgets/controls.css";
import "./widgets/floating.css";
import "./widgets/lists.css";
import "./shell/shell.css";
import { startEngine, type Engine, type Recovery } from "./engine/engine";
import { exposeFirefly } from "./engine/global";
import { EngineContext } from "./engine/hooks";
import { messageOf } from "./jobs/protocol";
import { keepPreviews } from "./render/preview/previews";
import { Shell } from "./shell/Shell";
import { readLayout } from "./shell/layout";
import { drawPoster } from "./viewport/poster";
import { createViewport, drawFrame } from "./viewport/viewport";
import { Button } from "./widgets/Button";

// Effects add listeners and move the focus, so they must run before the next event does.
options.requestAnimationFrame = (effects) => queueMicrotask(effects);

const root = createRoot(document.getElementById("root") ?? document.body);

/** Resolves once it is on the page. */
const show = (content: ReactNode): Promise<unknown> =>
  new Promise((resolve) =>
    root.render(
      <div className="app" ref={(element) => resolve(element)}>
        {content}
      </div>,
    ),
  );

const showFailure = (title: string, ...details: ReactNode[]): void =>
  void show(
    <div className="fatal" role="alert">
      <h1>{title}</h1>
      {details.map((detail, index) => (
        <p key={index}>{detail}</p>
      ))}
    </div>,
  );

const RECOVERIES: Record<Recovery, string> = {
  everything: "Reloading brings back your work as it was before that.",
  "earlier work": "Reloading tries again without your last edits, and keeps them in a draft.",
  nothing: "This browser stores nothing, so reloading starts afresh.",
};

const showStop = (reason: string, recovery: Recovery): void =>
  showFailure(
    reason.startsWith("out of memory") ? "This page has run out of memory" : "Firefly has stopped",
    `${recovery === "earlier work" ? "The scene could not be opened" : "The last thing that you asked for could not be done"}: ${reason}.`,
    RECOVERIES[recovery],
    <Button primary onClick={() => location.reload()}>
      Reload
    </Button>,
  );

async function start(): Promise<Engine> {
  const engine = await startEngine(showStop);
  createViewport(engine);
  keepPreviews(engine);
  engine.host.drawPoster = (...call) => drawPoster(engine, ...call);
  const storedLayout = await readLayout(engine);
  engine.ready.catch(engine.report);
  if (engine.hasStopped) return engine; // and the page says why
  await show(
    <EngineContext value={engine}>
      <Shell storedLayout={storedLayout} />
    </EngineContext>,
  );
  return engine;
}

const started = start();
exposeFirefly(started, drawFrame);
started.catch((error: unknown) => showFailure("Firefly cannot start", messageOf(error)));
