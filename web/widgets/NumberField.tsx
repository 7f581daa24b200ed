import type { CSSProperties, PointerEvent as ReactPointerEvent } from "react";
import { useEngine, useStatus } from "../engine/hooks";
import { TextField } from "./TextField";

/** A drag or an arrow key, as `number.scrub` and `inspector.scrub` take it. */
export interface Scrub {
  steps: number;
  fine: boolean;
  preview: boolean;
  /** Typed before an arrow key, which steps from it. To refuse it, throw or reject. */
  text?: string;
}

interface NumberBoxProps {
  label: string;
  /** Null for mixed values. */
  text: string | null;
  unit?: string;
  /** "x", "y" or "z" colours its edge. */
  axis?: string;
  /** From 0 to 1: draws it as a slider. */
  fill?: number;
  onType: (text: string) => unknown;
  /** `steps` counts from the start of the drag, whose last call has `preview` false. */
  onScrub: (scrub: Scrub) => unknown;
  onCancel: () => void;
}

const PIXELS_PER_STEP = 2;
const STEPS_PER_KEY = 10;

/** Follows a press until its release or Escape. One that barely moves is a click, and types. */
function scrub(press: ReactPointerEvent<HTMLInputElement>, props: NumberBoxProps): void {
  const input = press.currentTarget;
  if (press.button !== 0 || document.activeElement === input) return;
  press.preventDefault();
  input.setPointerCapture(press.pointerId);
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let x = press.clientX;
  let last: Scrub | null = null;

  const move = ({ clientX, shiftKey }: PointerEvent) => {
    if (!last && Math.abs(clientX - x) < 4) return;
    if (!last && document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const steps = (last?.steps ?? 0) + (clientX - x) / PIXELS_PER_STEP / (shiftKey ? 10 : 1);
    x = clientX;
    last = { steps, fine: shiftKey, preview: true };
    props.onScrub(last);
  };
  const release = () => {
    listening.abort();
    if (last) props.onScrub({ ...last, preview: false });
    else input.focus();
  };
  const cancel = (event: Event) => {
    event.stopPropagation();
    if (event instanceof KeyboardEvent && event.key !== "Escape") return;
    listening.abort();
    props.onCancel();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", cancel, options);
}

/** A number to type, drag sideways, or step with the arrow keys. Shift is finer. */
export function NumberBox(props: NumberBoxProps) {
  const { label, text, unit, axis, fill, onType, onScrub } = props;
  const style = { "--fill": fill, "--characters": (text ?? "Mixed").length } as CSSProperties;
  return (
    <span className="number" data-axis={axis} style={style}>
      <TextField
        label={label}
        value={text ?? ""}
        placeholder={text === null ? "Mixed" : undefined}
        onCommit={onType}
        onPointerDown={(event) => scrub(event, props)}
        onStep={({ key, shiftKey }, typed) => {
          const steps = (key === "ArrowUp" ? 1 : -1) * (shiftKey ? 1 : STEPS_PER_KEY);
          return onScrub({ steps, fine: false, preview: false, text: typed });
        }}
      />
      {unit && text !== null && <span className="unit">{unit}</span>}
    </span>
  );
}

interface NumberFieldProps extends Pick<NumberBoxProps, "label" | "unit" | "axis"> {
  value: number;
  min?: number;
  max?: number;
  integer?: boolean;
  /** Called throughout a drag. */
  onChange: (value: number) => void;
}

/** A NumberBox for a number that the caller keeps. It takes arithmetic and a decimal comma. */
export function NumberField({ value, min, max, integer, onChange, ...rest }: NumberFieldProps) {
  const engine = useEngine();
  const number = { value, min, max, integer, unit: rest.unit };
  // A length is kept in metres, and shown in the scene's unit. Feet and inches have their own signs.
  const length = useStatus(({ editor }) => (editor as { unit: string }).unit.replace("ft", ""));
  // A drag keeps the callbacks that it started with, so `value` is the one from before it.
  return (
    <NumberBox
      {...rest}
      unit={rest.axis ? undefined : rest.unit === "m" ? length : rest.unit}
      text={engine.query<string>({ op: "number.format", value, unit: rest.unit })}
      onType={(text) => onChange(engine.query({ op: "number.type", ...number, text }))}
      onScrub={({ steps, fine, text }) =>
        onChange(engine.query({ op: "number.scrub", ...number, steps, fine, text }))
      }
      onCancel={() => onChange(value)}
    />
  );
}
