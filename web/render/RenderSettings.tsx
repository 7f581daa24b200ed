// The scene's render settings. Those under "Picture" apply without rendering again.
import type { ReactNode } from "react";
import { useEngine, useQuery } from "../engine/hooks";
import { Rows } from "../panels/inspector/Fields";
import { Section } from "../panels/inspector/Section";
import type { FieldRow } from "../panels/inspector/types";
import { Button } from "../widgets/Button";
import { Select } from "../widgets/Select";
import { useStore } from "../widgets/store";
import type { RenderState } from "./capture";
import { usesView } from "./state";

const VIEWPORT = { value: "view", label: "Viewport" };

const QUALITIES = [
  { value: "16", label: "Draft" },
  { value: "64", label: "Good" },
  { value: "256", label: "High" },
  { value: "1024", label: "Best" },
];

export function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="fields">
      <div className="field">
        <span>{label}</span>
        <span className="controls">{children}</span>
      </div>
    </div>
  );
}

const useRows = (component: string): FieldRow[] =>
  useQuery({ op: "inspector.rows", component }, ["references", "keys", "time"]);

function useNamedRows(): (...keys: string[]) => ReactNode {
  const all = [...useRows("render"), ...useRows("environment")];
  return (...keys) => (
    <Rows rows={keys.flatMap((key) => all.filter((row) => row.path.endsWith(`.${key}`)))} />
  );
}

function HiddenNote() {
  const engine = useEngine();
  const { hidden } = useQuery<RenderState>({ op: "render.state" }, ["tree", "references"]);
  const [first] = hidden;
  if (!first) return null;
  const more = hidden.length > 1 ? ` and ${hidden.length - 1} more` : "";
  const target = hidden.map(({ value }) => value);
  return (
    <p className="hidden-note" role="status">
      {`Hidden in the editor, but not in renders: “${first.label}”${more}.`}
      <Button
        onClick={() => engine.act({ op: "set", target, field: "visibility.render", value: false })}
      >
        Leave Out of Renders
      </Button>
    </p>
  );
}

/** What a picture and a video both need. */
export function ShotSettings() {
  const engine = useEngine();
  const { settings, camera, cameras } = useQuery<RenderState>({ op: "render.state" }, [
    "references",
    "tree",
  ]);
  const isOnView = useStore(usesView);
  const rows = useNamedRows();

  const chooseCamera = (value: string) => {
    usesView.set(value === VIEWPORT.value);
    if (value !== VIEWPORT.value) engine.act({ op: "set", field: "render.camera", value });
  };
  const samples = String(settings.samples);
  const isPreset = QUALITIES.some(({ value }) => value === samples);

  return (
    <>
      <HiddenNote />
      <Section title="Shot">
        <Labelled label="Camera">
          <Select
            label="Camera"
            value={(!isOnView && camera) || VIEWPORT.value}
            options={[VIEWPORT, ...cameras]}
            onChange={chooseCamera}
          />
        </Labelled>
        {rows("width", "height", "engine")}
      </Section>
      {settings.engine === "trace" && (
        <Section title="Path tracing">
          <Labelled label="Quality">
            <Select
              label="Quality"
              value={samples}
              options={isPreset ? QUALITIES : [...QUALITIES, { value: samples, label: "Custom" }]}
              onChange={(value) =>
                engine.act({ op: "set", field: "render.samples", value: Number(value) })
              }
            />
          </Labelled>
          {rows("samples", "bounces", "firefly_clamp", "caustics")}
        </Section>
      )}
    </>
  );
}

export function RenderSettings() {
  const rows = useNamedRows();
  return (
    <div className="render-settings scroll">
      <ShotSettings />
      <Section title="Picture">
        {rows("exposure", "tonemap", "white_balance", "bloom", "denoise", "transparent_background")}
      </Section>
    </div>
  );
}
