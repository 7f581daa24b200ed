import { useRef, useState, type KeyboardEvent, type PointerEvent } from "react";
import { useEngine } from "../engine/hooks";
import { Popover } from "./Popover";
import { TextField } from "./TextField";

/** One colour in the forms that `color.convert` gives. Hue, saturation and value run to 1. */
interface Color {
  hex: string;
  hsv: [number, number, number];
  linear: number[];
}

interface ColorFieldProps {
  label: string;
  /** sRGB, such as "#ff8000". Null for mixed values. */
  hex: string | null;
  onChange: (linear: number[], preview: boolean) => void;
  /** Takes back a preview. */
  onCancel: () => void;
}

interface PadProps {
  label: string;
  className: string;
  x: number;
  y: number;
  onMove: (x: number, y: number, preview: boolean) => void;
}

const clamp = (value: number) => Math.min(1, Math.max(0, value));

/** A knob on a rectangle, from 0 at its left and bottom to 1. */
function Pad({ label, className, x, y, onMove }: PadProps) {
  const follow = ({ currentTarget, pointerId, clientX, clientY, type }: PointerEvent) => {
    if (type === "pointerdown") currentTarget.setPointerCapture(pointerId);
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, bottom, width, height } = currentTarget.getBoundingClientRect();
    onMove(
      clamp((clientX - left) / width),
      clamp((bottom - clientY) / height),
      type !== "pointerup",
    );
  };
  const step = ({ key }: KeyboardEvent) => {
    const by = (more: string, less: string) => (Number(key === more) - Number(key === less)) / 50;
    if (!key.startsWith("Arrow")) return;
    onMove(clamp(x + by("ArrowRight", "ArrowLeft")), clamp(y + by("ArrowUp", "ArrowDown")), false);
  };
  return (
    <div
      role="slider"
      aria-label={label}
      aria-valuenow={Math.round(x * 100)}
      tabIndex={0}
      className={`pad ${className}`}
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerUp={follow}
      onKeyDown={step}
    >
      <span style={{ left: `${x * 100}%`, top: `${100 - y * 100}%` }} />
    </div>
  );
}

function Picker({ hex, onChange }: Pick<ColorFieldProps, "hex" | "onChange">) {
  const engine = useEngine();
  const convert = (from: Partial<Color>) => engine.query<Color>({ op: "color.convert", ...from });
  // The choice is kept because a grey has no hue to read back. After an undo it no longer holds.
  const [chosen, setChosen] = useState<Color | null>(null);
  const shown = chosen?.hex === hex ? chosen : convert({ hex: hex ?? "#ffffff" });
  const [hue, saturation, value] = shown.hsv;
  const choose = (hsv: Color["hsv"], preview: boolean) => {
    const color = { ...convert({ hsv }), hsv };
    setChosen(color);
    onChange(color.linear, preview);
  };
  return (
    <div style={{ color: `hsl(${hue}turn 100% 50%)` }}>
      <Pad
        label="Saturation and brightness"
        className="shades"
        x={saturation}
        y={value}
        onMove={(x, y, preview) => choose([hue, x, y], preview)}
      />
      <Pad
        label="Hue"
        className="hues"
        x={hue}
        y={0.5}
        onMove={(x, _, preview) => choose([x, saturation, value], preview)}
      />
    </div>
  );
}

/** A swatch that opens a picker, beside the colour's hex code. */
export function ColorField({ label, hex, onChange, onCancel }: ColorFieldProps) {
  const engine = useEngine();
  const isPreviewing = useRef(false);
  const [anchor, setAnchor] = useState<Element | null>(null);
  const pick = (linear: number[], preview: boolean) => {
    isPreviewing.current = preview;
    onChange(linear, preview);
  };
  const close = () => {
    if (isPreviewing.current) onCancel();
    isPreviewing.current = false;
    setAnchor(null);
  };
  return (
    <span className="color-field">
      <button
        className="swatch"
        aria-label={`Pick ${label}`}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        style={{ background: hex ?? undefined }}
        onClick={(event) => setAnchor(event.currentTarget)}
      />
      <TextField
        label={label}
        value={hex ?? ""}
        placeholder="Mixed"
        onCommit={(text) =>
          onChange(engine.query<Color>({ op: "color.convert", hex: text }).linear, false)
        }
      />
      {anchor && (
        <Popover aria-label={`${label} picker`} className="picker" anchor={anchor} onClose={close}>
          <Picker hex={hex} onChange={pick} />
        </Popover>
      )}
    </span>
  );
}
