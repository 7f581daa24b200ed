// What a model weighs, and how its file is read.
import { useState } from "react";
import type { Engine } from "../../engine/engine";
import { useEngine } from "../../engine/hooks";
import type { Id } from "../../engine/types";
import { raiseIntent } from "../../shell/intents";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { NumberBox } from "../../widgets/NumberField";
import { showOverlay } from "../../widgets/overlays";
import { listed, Select } from "../../widgets/Select";
import { sizeText } from "../../widgets/sizeText";
import { Row } from "./controls";

/** As `model.details` gives it. */
interface Details {
  id: Id;
  file: string;
  bytes: number;
  size: number[];
  triangles: number;
  vertices: number;
  mesh_memory: number;
  texture_memory: number;
  textures: { name: string; width: number; height: number }[];
  settings: { units: string; scale: number; up: string; origin: string };
}

const CHOICES = {
  units: { m: "Metres", cm: "Centimetres", mm: "Millimetres", in: "Inches", ft: "Feet" },
  up: { y: "Y", z: "Z", x: "X", "-y": "−Y", "-z": "−Z" },
  origin: { own: "The file's own", base: "Base", center: "Centre", corner: "Corner" },
};

const count = (value: number) => value.toLocaleString("en");

function ModelDialog({ first, onClose }: { first: Details; onClose: () => void }) {
  const engine = useEngine();
  const [details, setDetails] = useState(first);
  const { id: model, settings, textures } = details;

  const set = async (change: object) => {
    await engine.run({ op: "model.settings", model, ...change });
    setDetails(engine.query({ op: "model.details", model }));
    raiseIntent(engine, "model.changed");
    engine.act({ op: "view.frame" });
  };
  const choice = (label: string, key: keyof typeof CHOICES) => (
    <Row label={label}>
      <Select
        label={label}
        value={settings[key]}
        options={listed(CHOICES[key])}
        onChange={(value) => void set({ [key]: value }).catch(engine.report)}
      />
    </Row>
  );
  const sides = details.size.map((value) =>
    engine.query<string>({ op: "number.format", value, unit: "m", suffix: true }),
  );

  return (
    <Dialog title={details.file} className="model-settings" onClose={onClose}>
      <Row label="Size">{sides.join(" × ")}</Row>
      <Row label="Triangles">{`${count(details.triangles)}, with ${count(details.vertices)} vertices`}</Row>
      <Row label="File">{sizeText(details.bytes)}</Row>
      <Row label="Memory">{`${sizeText(details.mesh_memory)} of meshes, ${sizeText(details.texture_memory)} of textures`}</Row>
      <Row label="Textures">
        <div className="scroll">
          {textures.map(({ name, width, height }, index) => (
            <div key={index}>{`${width} × ${height}  ${name}`}</div>
          ))}
          {textures.length === 0 && "None"}
        </div>
      </Row>
      {choice("Units", "units")}
      <Row label="Scale">
        <NumberBox
          label="Scale"
          text={engine.query<string>({ op: "number.format", value: settings.scale })}
          onType={(text) =>
            set({ scale: engine.query({ op: "number.type", value: settings.scale, text }) })
          }
          onScrub={() => undefined} // each value would read the model again
          onCancel={() => undefined}
        />
      </Row>
      {choice("Up axis", "up")}
      {choice("Origin", "origin")}
      <p className="muted">These hold in every scene, and through a re-import.</p>
      <footer>
        <Button primary onClick={onClose}>
          Done
        </Button>
      </footer>
    </Dialog>
  );
}

export async function showModelDialog(engine: Engine): Promise<void> {
  const details = await engine.run<Details>({ op: "model.details" });
  showOverlay((close) => <ModelDialog first={details} onClose={close} />);
}
