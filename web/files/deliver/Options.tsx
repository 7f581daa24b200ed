// The options that make an export smaller.
import type { ReactNode } from "react";
import type { Engine } from "../../engine/engine";
import type { ExportOptions } from "../../jobs/protocol";
import { Button } from "../../widgets/Button";
import { Checkbox, listed, Select } from "../../widgets/Select";
import { TextField } from "../../widgets/TextField";

const PRESETS = { as_it_is: "As it is", web: "Web", game: "Game engine" };
const COMPRESSIONS = { none: "None", meshopt: "Meshopt", draco: "Draco" };
const TEXTURE_FORMATS = { keep: "As they are", webp: "WebP", jpeg: "JPEG" };
const SIDES = [0, 4096, 2048, 1024, 512, 256];

export const presetFor = (engine: Engine, extension: string, preset: string): ExportOptions =>
  engine.query({ op: "export.options", file: `a.${extension}`, preset });

export function Row({ label, children }: { label: string; children: ReactNode }) {
  return (
    <label className="option">
      <span>{label}</span>
      {children}
    </label>
  );
}

export const readAmount = (
  engine: Engine,
  text: string,
): Pick<ExportOptions, "simplify" | "triangles"> => engine.query({ op: "number.amount", text });

interface Props {
  engine: Engine;
  extension: string;
  options: ExportOptions;
  onChange: (options: ExportOptions) => void;
}

export function Options({ engine, extension, options, onChange }: Props) {
  const set = (part: Partial<ExportOptions>) => onChange({ ...options, ...part });
  const [isPage, isGltf] = [extension === "html", extension === "glb" || extension === "gltf"];
  const isAt = (preset: string) =>
    JSON.stringify({ ...presetFor(engine, extension, preset), folder: options.folder }) ===
    JSON.stringify(options);
  return (
    <>
      <div className="presets" role="group" aria-label="Preset">
        {listed(PRESETS, [isPage && "game"]).map(({ value, label }) => (
          <Button
            key={value}
            aria-pressed={isAt(value)}
            onClick={() =>
              onChange({ ...presetFor(engine, extension, value), folder: options.folder })
            }
          >
            {label}
          </Button>
        ))}
      </div>
      <Row label="Triangles">
        <TextField
          label="Triangles"
          title="A share such as 25%, or a number such as 5000"
          value={
            options.triangles
              ? String(options.triangles)
              : `${+(100 * options.simplify).toPrecision(3)}%`
          }
          onCommit={(text) => set(readAmount(engine, text))}
        />
      </Row>
      {(isGltf || isPage) && (
        <Row label="Compression">
          <Select
            label="Compression"
            value={options.compress}
            options={listed(COMPRESSIONS, [isPage && "draco"])}
            onChange={(compress) => set({ compress })}
          />
        </Row>
      )}
      <Row label="Textures">
        <Select
          label="Textures"
          value={options.texture_format}
          options={listed(TEXTURE_FORMATS, [!isGltf && !isPage && "webp"])}
          onChange={(texture_format) => set({ texture_format })}
        />
      </Row>
      <Row label="Texture size">
        <Select
          label="Texture size"
          value={String(options.max_texture)}
          options={SIDES.map((side) => ({
            value: String(side),
            label: side ? `At most ${side}` : "As they are",
          }))}
          onChange={(side) => set({ max_texture: Number(side) })}
        />
      </Row>
      {!isPage && (
        <Row label="Weld and merge">
          <Checkbox
            label="Weld and merge"
            checked={options.tidy}
            onChange={(tidy) => set({ tidy })}
          />
        </Row>
      )}
      {isGltf && (
        <Row label="Instance repeats">
          <Checkbox
            label="Instance repeats"
            checked={options.instance}
            onChange={(instance) => set({ instance })}
          />
        </Row>
      )}
    </>
  );
}
