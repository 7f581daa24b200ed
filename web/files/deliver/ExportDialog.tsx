import { useState } from "react";
import { useEngine } from "../../engine/hooks";
import { downloadExport } from "../../engine/host";
import type { ExportOptions } from "../../jobs/protocol";
import { sceneNumber } from "../../render/capture";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { showOverlay } from "../../widgets/overlays";
import { Checkbox, listed, Select } from "../../widgets/Select";
import { Comparison } from "./Comparison";
import "./deliver.css";
import { Options, presetFor, Row } from "./Options";
import { Remarks, Sizes } from "./Sizes";
import { stemOf, useTrial } from "./useTrial";

/** A level is exported again and again, so each scene's last choices come back. */
const lastChoices = new Map<string, { name: string; extension: string; options: ExportOptions }>();

function ExportDialog({ onClose }: { onClose: () => void }) {
  const engine = useEngine();
  const [formats] = useState(() => engine.query<Record<string, string>>({ op: "export.formats" }));
  const [selection] = useState(() =>
    engine.query<{ id: string }[]>({ op: "selection" }).map(({ id }) => id),
  );
  const [scene] = useState((engine.status.stage ?? engine.status.scene).name);
  const [key] = useState(() => `${engine.status.scene.file ?? sceneNumber(engine)} ${scene}`);
  const last = lastChoices.get(key);
  const [name, setName] = useState(last?.name ?? scene);
  const [extension, setExtension] = useState(last?.extension ?? "glb");
  const [options, setOptions] = useState(
    () => last?.options ?? presetFor(engine, extension, "as_it_is"),
  );
  const [isOfSelection, setOfSelection] = useState(false);

  const target = isOfSelection ? selection : undefined;
  const file = `${stemOf(name, Object.keys(formats))}.${extension}`;
  const asItIs = presetFor(engine, extension, "as_it_is");
  const isChanged = JSON.stringify(options) !== JSON.stringify(asItIs);
  // Nothing is tried until something is to be made smaller, so a plain export never waits.
  const before = useTrial(engine, isChanged ? { file: `before.${extension}`, target } : null);
  const after = useTrial(engine, isChanged ? { file, target, ...options } : null);

  const finish = () => {
    onClose();
    // How far to simplify is not kept, so that nothing is lost unawares.
    lastChoices.set(key, { name, extension, options: { ...options, simplify: 1, triangles: 0 } });
    const made = isChanged && !after.isWorking && after.trial;
    if (made) downloadExport(file, made.files).catch(engine.report);
    else engine.act({ op: "export", file, target, ...options });
  };
  const chooseFormat = (chosen: string) => {
    setExtension(chosen);
    const { simplify, triangles, max_texture } = options;
    setOptions({ ...presetFor(engine, chosen, options.preset), simplify, triangles, max_texture });
  };
  const isCompared = isChanged && extension === "glb";

  return (
    <Dialog title="Export" className={isCompared ? "deliver wide" : "deliver"} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          finish();
        }}
      >
        <div className="settings">
          <Row label="Name">
            <input
              value={name}
              required
              pattern=".*\S.*"
              autoComplete="off"
              onChange={(event) => setName(event.target.value)}
            />
          </Row>
          <Row label="Format">
            <Select
              label="Format"
              value={extension}
              options={listed(formats, ["html"])}
              onChange={chooseFormat}
            />
          </Row>
          {selection.length > 0 && (
            <Row label="Only the selection">
              <Checkbox
                label="Only the selection"
                checked={isOfSelection}
                onChange={setOfSelection}
              />
            </Row>
          )}
          <Options engine={engine} extension={extension} options={options} onChange={setOptions} />
          {isChanged && (
            <Sizes
              columns={{
                Before: before.trial?.report,
                After: after.isWorking ? undefined : after.trial?.report,
              }}
            />
          )}
          {isChanged && <Remarks outcome={after} />}
        </div>
        {isCompared && (
          <Comparison
            before={before.isWorking ? undefined : before.trial?.files[0]?.bytes}
            after={after.isWorking ? undefined : after.trial?.files[0]?.bytes}
          />
        )}
        <footer>
          <Button onClick={onClose}>Cancel</Button>
          <Button primary type="submit">
            {isOfSelection ? "Export Selection" : "Export Scene"}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

export function showExportDialog(): void {
  showOverlay((close) => <ExportDialog onClose={close} />);
}
