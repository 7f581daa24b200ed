// The array tool. While it is open, its command stands in the scene as a preview.
import { useEffect, useEffectEvent } from "react";
import type { Engine } from "../engine/engine";
import { useEngine } from "../engine/hooks";
import { handleIntent } from "../shell/intents";
import { showPanel } from "../shell/layout";
import { Button } from "../widgets/Button";
import { NumberField } from "../widgets/NumberField";
import { Checkbox } from "../widgets/Select";
import { Store, useStore } from "../widgets/store";
import { isTyping } from "../widgets/TextField";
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

async function showPreview(engine: Engine, wanted: Partial<Pattern>): Promise<void> {
  const filled = await engine.run<Pattern>({ op: "array", preview: true, ...wanted });
  const { count, rows, offset, center, degrees, turn } = filled;
  previewed.set({ pattern: wanted.pattern ?? "", count, rows, offset, center, degrees, turn });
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
  const { canvas } = theViewport();
  const finish = (applies: boolean) => {
    close();
    engine.act(applies ? { op: "array", ...pattern } : { op: "cancel" });
  };

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const isOnCancel =
      event.target instanceof Element && event.target.matches(".array-form footer *");
    if (isTyping(event) || (event.key !== "Escape" && (event.key !== "Enter" || isOnCancel)))
      return;
    event.preventDefault();
    finish(event.key === "Enter");
  });
  const onPress = useEffectEvent((event: PointerEvent) => event.button === 0 && finish(true));

  // A click in the scene keeps the copies. Any other edit has replaced the preview.
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("keydown", (event) => onKeyDown(event), options);
    canvas.addEventListener("pointerdown", (event) => onPress(event), options);
    const { history } = engine.status.revisions;
    const unsubscribe = engine.subscribe(
      () => engine.status.revisions.history !== history && close(),
    );
    return () => {
      listening.abort();
      unsubscribe();
      close(); // if it is the panel that has gone
      if (engine.status.revisions.history === history) engine.act({ op: "cancel" });
    };
  }, [engine, canvas]);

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
    <section className="array-form" aria-label="Array">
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
        <Button onClick={() => finish(false)}>Cancel</Button>
        <Button primary onClick={() => finish(true)}>
          Apply
        </Button>
      </footer>
    </section>
  );
}
