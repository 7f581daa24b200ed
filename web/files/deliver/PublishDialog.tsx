import { useEffect, useRef, useState } from "react";
import { useEngine } from "../../engine/hooks";
import { downloadExport } from "../../engine/host";
import type { Bytes } from "../../jobs/protocol";
import type { RenderState } from "../../render/capture";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { showOverlay } from "../../widgets/overlays";
import { listed, Select } from "../../widgets/Select";
import { TextField } from "../../widgets/TextField";
import "./deliver.css";
import { Options, presetFor, Row } from "./Options";
import { Remarks, Sizes } from "./Sizes";
import { stemOf, useTrial } from "./useTrial";

const FORMS = { file: "One file", folder: "A folder, for a site" };
const NAVIGATIONS = {
  auto: "Orbit, and walk in rooms",
  orbit: "Only orbit",
  walk: "Start walking",
};
const SCREENS = { wide: "Computer", phone: "Phone" };

/** The page itself, in a frame. Each one gets a new frame, since a window defines an element once. */
function Preview({ page, screen }: { page?: Bytes; screen: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!page) return;
    const src = new URL("preview.html", import.meta.url).href;
    const frame = Object.assign(document.createElement("iframe"), {
      src,
      title: "The page",
      allow: "fullscreen",
    });
    frame.onload = () => {
      frame.onload = null;
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else runs a whole page under this one's policy
      frame.contentDocument?.write(new TextDecoder().decode(page));
      frame.contentDocument?.close();
      frame.contentWindow?.addEventListener("keydown", ({ key }) => {
        if (key === "Escape") frame.closest("dialog")?.dispatchEvent(new Event("cancel"));
      });
    };
    holder.current?.append(frame);
    return () => frame.remove();
  }, [page]);
  return <div ref={holder} className={`page-preview is-${screen}`} />;
}

function PublishDialog({ onClose }: { onClose: () => void }) {
  const engine = useEngine();
  const [{ cameras }] = useState(() => engine.query<RenderState>({ op: "render.state" }));
  const [title, setTitle] = useState((engine.status.stage ?? engine.status.scene).name);
  const [form, setForm] = useState("file");
  const [start, setStart] = useState("view");
  const [navigation, setNavigation] = useState("auto");
  const [screen, setScreen] = useState("wide");
  const [options, setOptions] = useState(() => presetFor(engine, "html", "web"));

  const stem = stemOf(title, ["html"]) || "scene";
  const command = {
    ...options,
    title,
    navigation,
    ...(start === "view" ? { view: true } : { camera: start }),
  };
  const page = useTrial(engine, { ...command, file: `${stem}.html` });
  const folder = useTrial(
    engine,
    form === "folder" ? { ...command, file: "index.html", folder: true } : null,
  );
  const chosen = form === "folder" ? folder : page;
  const made = chosen.isWorking ? null : chosen.trial;
  const snippet = made?.files.find(({ name }) => name.endsWith(".embed.txt"));

  // The click itself may end some typing, and so start another page.
  const [isWanted, setWanted] = useState(false);
  useEffect(() => {
    if (!isWanted || chosen.isWorking) return;
    setWanted(false);
    // A folder's snippet is still to be copied.
    if (made) downloadExport(stem, made.files).then(() => snippet ?? onClose(), engine.report);
  }, [isWanted, chosen.isWorking, made, snippet, stem, onClose, engine]);

  return (
    <Dialog title="Publish" className="deliver wide" onClose={onClose} ignoresBackdrop>
      <form onSubmit={(event) => event.preventDefault()}>
        <div className="settings">
          <Row label="Title">
            <TextField label="Title" value={title} onCommit={setTitle} />
          </Row>
          <Row label="As">
            <Select label="As" value={form} options={listed(FORMS)} onChange={setForm} />
          </Row>
          <Row label="Opens with">
            <Select
              label="Opens with"
              value={start}
              options={[{ value: "view", label: "The editor's view" }, ...cameras]}
              onChange={setStart}
            />
          </Row>
          <Row label="Moving">
            <Select
              label="Moving"
              value={navigation}
              options={listed(NAVIGATIONS)}
              onChange={setNavigation}
            />
          </Row>
          <Options engine={engine} extension="html" options={options} onChange={setOptions} />
          <Sizes columns={{ Page: made?.report }} />
          {snippet && (
            <textarea
              aria-label="Snippet to embed"
              readOnly
              rows={4}
              value={new TextDecoder().decode(snippet.bytes)}
            />
          )}
          <Remarks outcome={chosen} />
        </div>
        <Preview page={page.trial?.files[0]?.bytes} screen={screen} />
        <footer>
          <Select
            label="Preview on"
            value={screen}
            options={listed(SCREENS)}
            onChange={setScreen}
          />
          <span className="grow" />
          <Button onClick={onClose}>{snippet ? "Close" : "Cancel"}</Button>
          <Button primary disabled={isWanted} onClick={() => setWanted(true)}>
            Download
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

export function showPublishDialog(): void {
  showOverlay((close) => <PublishDialog onClose={close} />);
}
