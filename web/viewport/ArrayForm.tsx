// The array tool. While it is open, its command stands in the scene as a preview, which the
// engine keeps if anything else is edited or selected.
import { useEffect, useEffectEvent, useRef } from "react";
import type { Engine } from "../engine/engine";
import { useEngine } from "../engine/hooks";
import { handleIntent } from "../shell/intents";
import { showPanel } from "../shell/layout";
import { Button } from "../widgets/Button";
import { NumberField } from "../widgets/NumberField";
import { Checkbox } from "../widgets/Select";
import { Store, useStore } from "../widgets/store";
import { isTyping } from "../widgets/typing";
import type { EditorStatus } from "./status";
import { theViewport } from "./viewport";

/** The arguments of `array`, which gives them back with its defaults filled in. */
interface Pattern {
  pattern: string;
  count: number;
  rows: number;
  offset: number[];
  center: number[];
  degrees: number;
  turn: boolean;
}

const PATTERNS = { line: "Line", grid: "Grid", ring: "Ring" };

/** Null while the tool is closed. */
const previewed = new Store<Pattern | null>(null);
const close = () => previewed.set(null);

const isPreviewing = (engine: Engine) => (engine.status.editor as EditorStatus).preview === "array";

async function showPreview(engine: Engine, wanted: Partial<Pattern>): Promise<void> {
  const last = previewed.get();
  try {
    const filled = await engine.run<Pattern>({ op: "array", preview: "keep", ...wanted });
    const { count, rows, offset, center, degrees, turn } = filled;
    previewed.set({ pattern: wanted.pattern ?? "", count, rows, offset, center, degrees, turn });
  } catch (error) {
    // A refusal has taken the last preview away, and closed the form.
    if (last) await showPreview(engine, last);
    throw error;
  }
}

handleIntent("array", (engine) => {
  showPanel("scene");
  return previewed.get() ?? showPreview(engine, { pattern: "line" });
});

export function ArrayTool() {
  const pattern = useStore(previewed);
  return pattern && <ArrayForm pattern={pattern} />;
}

function ArrayForm({ pattern }: { pattern: Pattern }) {
  const engine = useEngine();
  const preview = (wanted: Partial<Pattern>) =>
    void showPreview(engine, wanted).catch(engine.report);
  const form = useRef<HTMLElement>(null);
  const finish = (op: "confirm" | "cancel") => {
    engine.act({ op });
    theViewport().canvas.focus({ preventScroll: true });
  };

  // Enter belongs to any field, menu or button that has the focus, but for the chosen pattern's.
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    const isIdle = target === document.body || target === theViewport().canvas;
    const isOnForm = form.current?.contains(target) && !isTyping(event);
    const isOnButton = target.matches("button:not([aria-pressed=true])");
    if (event.key !== "Enter" || !(isIdle || isOnForm) || isOnButton) return;
    event.preventDefault();
    finish("confirm");
  });

  useEffect(() => {
    form.current?.focus({ preventScroll: true });
    const listening = new AbortController();
    addEventListener("keydown", (event) => onKeyDown(event), { signal: listening.signal });
    const unsubscribe = engine.subscribe(() => isPreviewing(engine) || close());
    return () => {
      listening.abort();
      unsubscribe();
      if (!isPreviewing(engine)) return;
      close(); // it is the panel that has gone
      engine.act({ op: "confirm" });
    };
  }, [engine]);

  const number = (label: string, key: "count" | "rows" | "degrees", limits: object) => (
    <div className="array-row">
      <span>{label}</span>
      <NumberField
        label={label}
        value={pattern[key]}
        {...limits}
        onChange={(value) => preview({ ...pattern, [key]: value })}
      />
    </div>
  );
  const vector = (label: string, key: "offset" | "center", axes: string[]) => (
    <div className="array-row">
      <span>{label}</span>
      {axes.map((axis) => {
        const index = "xyz".indexOf(axis);
        const withValue = (value: number) =>
          pattern[key].map((old, i) => (i === index ? value : old));
        return (
          <NumberField
            key={axis}
            label={`${label} ${axis.toUpperCase()}`}
            axis={axis}
            value={pattern[key][index] ?? 0}
            onChange={(value) => preview({ ...pattern, [key]: withValue(value) })}
          />
        );
      })}
    </div>
  );
  const whole = { integer: true, min: 1, max: 1e6 };
  const [isGrid, isRing] = [pattern.pattern === "grid", pattern.pattern === "ring"];

  return (
    <section ref={form} className="array-form" aria-label="Array" tabIndex={-1}>
      <div className="array-row">
        <h2>Array</h2>
        {Object.entries(PATTERNS).map(([key, label]) => (
          <Button
            key={key}
            aria-pressed={key === pattern.pattern}
            onClick={() => preview({ pattern: key })}
          >
            {label}
          </Button>
        ))}
      </div>
      {number(isGrid ? "Columns" : "Count", "count", whole)}
      {isGrid && number("Rows", "rows", whole)}
      {isRing
        ? vector("Centre", "center", ["x", "z"])
        : vector("Step", "offset", isGrid ? ["x", "z"] : ["x", "y", "z"])}
      {isRing && number("Arc", "degrees", { unit: "°", min: -360, max: 360 })}
      {isRing && (
        <label className="array-row">
          <span>Turn copies</span>
          <Checkbox
            label="Turn copies"
            checked={pattern.turn}
            onChange={(turn) => preview({ ...pattern, turn })}
          />
        </label>
      )}
      <footer>
        <Button onClick={() => finish("cancel")}>Cancel</Button>
        <Button primary onClick={() => finish("confirm")}>
          Apply
        </Button>
      </footer>
    </section>
  );
}
