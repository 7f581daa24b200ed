// The commands that have a form. Each interface is its command's arguments.
import type { Engine } from "../../engine/engine";
import { Button } from "../../widgets/Button";
import { controlsOf, LENGTH, Row, SPREAD, TURN, WHOLE } from "./controls";
import { isPreviewing, preview, type Form } from "./PreviewForm";

interface Pattern {
  pattern: string;
  count: number;
  rows: number;
  offset: number[];
  center: number[];
  degrees: number;
  turn: boolean;
  touching?: boolean;
}

const PATTERNS = { line: "Line", grid: "Grid", ring: "Ring" };

const array: Form<Pattern> = {
  op: "array",
  title: "Array",
  // The command gives its arguments back, with the defaults filled in.
  valuesOf: ({ pattern = "" }, { count, rows, offset, center, degrees, turn }) => {
    return { pattern, count, rows, offset, center, degrees, turn };
  },
  Controls(props) {
    const { number, member, checkbox } = controlsOf(props);
    const { pattern } = props.values;
    const [isGrid, isRing] = [pattern === "grid", pattern === "ring"];
    const [label, key] = isRing ? (["Centre", "center"] as const) : (["Step", "offset"] as const);
    const axes = isRing || isGrid ? ["x", "z"] : ["x", "y", "z"];
    return (
      <>
        <Row label="Pattern">
          {Object.entries(PATTERNS).map(([value, name]) => (
            <Button
              key={value}
              aria-pressed={value === pattern}
              onClick={() => props.onChange({ pattern: value })}
            >
              {name}
            </Button>
          ))}
        </Row>
        {number(isGrid ? "Columns" : "Count", "count", WHOLE)}
        {isGrid && number("Rows", "rows", WHOLE)}
        <Row label={label}>
          {axes.map((axis) => member(`${label} ${axis.toUpperCase()}`, key, axis))}
        </Row>
        {!isRing && (
          <Row label="">
            <Button onClick={() => props.onChange({ ...props.values, touching: true })}>
              Close the Gaps
            </Button>
          </Row>
        )}
        {isRing && number("Arc", "degrees", { unit: "°", min: -360, max: 360 })}
        {isRing && checkbox("Turn copies", "turn")}
      </>
    );
  },
};

const room: Form<{ size: number[]; thickness: number }> = {
  op: "room",
  title: "Room",
  show: (engine) => engine.act({ op: "view.frame" }),
  Controls(props) {
    const { number, member } = controlsOf(props);
    const side = (label: string, axis: string) => (
      <Row label={label}>
        {member(label, "size", axis, { axis: undefined, min: 0.1, max: 1000 })}
      </Row>
    );
    return (
      <>
        {side("Width", "x")}
        {side("Depth", "z")}
        {side("Height", "y")}
        {number("Walls", "thickness", { unit: "m", min: 0.001, max: 10 })}
      </>
    );
  },
};

interface Chance {
  seed: number;
  turn: number;
  scale: number;
}

const CHANCE = { seed: 1, turn: 180, scale: 0.2 };

const scatter: Form<Chance & { count: number; spacing: number; apart: boolean; lean: boolean }> = {
  op: "scatter",
  title: "Scatter",
  Controls(props) {
    const { number, checkbox } = controlsOf(props);
    return (
      <>
        {number("Count", "count", WHOLE)}
        {number("Spacing", "spacing", LENGTH)}
        {checkbox("No overlaps", "apart")}
        {number("Turn ±", "turn", TURN)}
        {number("Scale ±", "scale", SPREAD)}
        {number("Seed", "seed", WHOLE)}
        {checkbox("Lean", "lean")}
      </>
    );
  },
};

const randomise: Form<Chance & { move: number }> = {
  op: "randomise",
  title: "Randomise",
  Controls(props) {
    const { number } = controlsOf(props);
    return (
      <>
        {number("Turn ±", "turn", TURN)}
        {number("Scale ±", "scale", SPREAD)}
        {number("Move ±", "move", LENGTH)}
        {number("Seed", "seed", WHOLE)}
      </>
    );
  },
};

const starts = {
  array: (engine: Engine) => preview(engine, array, { pattern: "line" }),
  room: (engine: Engine) => preview(engine, room, { size: [4, 2.5, 3], thickness: 0.1 }),
  scatter: (engine: Engine) =>
    preview(engine, scatter, { ...CHANCE, count: 50, spacing: 0, apart: true, lean: false }),
  randomise: (engine: Engine) => preview(engine, randomise, { ...CHANCE, move: 0 }),
};

export async function showForm(engine: Engine, op: keyof typeof starts): Promise<void> {
  if (!isPreviewing(engine, op)) await starts[op](engine);
}
