import { Redo2, Search, Undo2 } from "lucide-react";
import { useEffect } from "react";
import { useEngine, useStatus } from "../engine/hooks";
import { Files } from "../files/Files";
import { Button, IconButton } from "../widgets/Button";
import { Overlays } from "../widgets/overlays";
import { shortcutText } from "./actions";
import { Dock } from "./Dock";
import { showPalette, showShortcuts } from "./finding";
import { useIntent } from "./intents";
import { revealPanel } from "./layout";
import { MenuBar } from "./MenuBar";
import { useShortcuts } from "./shortcuts";
import { StatusLine } from "./StatusLine";

const clipDialogs = () => import("../panels/timeline/clips");
const variantDialogs = () => import("../panels/inspector/variants");

function SceneTitle() {
  const name = useStatus((status) => status.scene.name);
  const unsaved = useStatus((status) => status.scene.unsaved);
  useEffect(() => {
    document.title = `${unsaved ? "• " : ""}${name} – Firefly`;
  }, [name, unsaved]);
  return (
    <h1>
      <span className="clipped">{name}</span>
      {unsaved && <span className="muted">– unsaved</span>}
    </h1>
  );
}

function StepButton({ op }: { op: "undo" | "redo" }) {
  const engine = useEngine();
  const step = useStatus((status) => status[op]);
  return (
    <IconButton
      icon={op === "undo" ? Undo2 : Redo2}
      label={`${op === "undo" ? "Undo" : "Redo"} ${step ?? ""}`.trim()}
      disabled={step === null}
      onClick={() => engine.act({ op })}
    />
  );
}

export function Shell({ storedLayout }: { storedLayout: unknown }) {
  const engine = useEngine();
  useShortcuts(engine);
  useIntent("palette", showPalette);
  useIntent("shortcuts", showShortcuts);
  useIntent("timeline", () => revealPanel("timeline"));
  useIntent("clip.rename", async () => (await clipDialogs()).renameClip(engine, false));
  useIntent("clip.duplicate", async () => (await clipDialogs()).renameClip(engine, true));
  useIntent("variant.add", async () => (await variantDialogs()).askForVariantName(engine, "Add"));
  useIntent("variant.rename", async () =>
    (await variantDialogs()).askForVariantName(engine, "Rename"),
  );
  useIntent("video", async () =>
    (await import("../render/video/VideoDialog")).showVideoDialog(engine),
  );
  return (
    <>
      <header className="top-bar">
        <div>
          <img src={new URL("icon.svg", import.meta.url).href} alt="Firefly" />
          <MenuBar />
        </div>
        <SceneTitle />
        <div>
          <StepButton op="undo" />
          <StepButton op="redo" />
          <Button icon={Search} aria-label="Find a command" onClick={() => showPalette(engine)}>
            Find a command <kbd>{shortcutText("Mod+K")}</kbd>
          </Button>
        </div>
      </header>
      <Files />
      <Dock storedLayout={storedLayout} />
      <StatusLine />
      <Overlays />
    </>
  );
}
