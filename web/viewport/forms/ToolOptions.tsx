// What the tool in hand needs from the page: a few settings, or the keys that are held.
import { useEngine, useStatus } from "../../engine/hooks";
import type { Settings } from "../status";
import { useWalkingKeys } from "../walking";
import { controlsOf, LENGTH, SPREAD, TURN } from "./controls";

export default function ToolOptions() {
  const engine = useEngine();
  const values = useStatus((status) => status.editor as Settings);
  useWalkingKeys(values.tool === "walk");
  const { number, checkbox } = controlsOf({
    values,
    onChange(wanted) {
      const changes = Object.entries(wanted).filter(
        ([key, value]) => value !== values[key as keyof Settings],
      );
      engine.act({ op: "tool", ...Object.fromEntries(changes) });
    },
  });
  return (
    (values.tool === "walls" || values.tool === "brush") && (
      <section className="stage-form tool-options" aria-label="Tool options">
        {values.tool === "walls" ? (
          <>
            {number("Height", "wall_height", { unit: "m", min: 0.01, max: 1000 })}
            {number("Thickness", "wall_thickness", { unit: "m", min: 0.001, max: 10 })}
          </>
        ) : (
          <>
            {number("Radius", "brush_radius", { ...LENGTH, min: 0.001 })}
            {number("Count", "brush_count", { integer: true, min: 1, max: 100 })}
            {number("Spacing", "brush_spacing", LENGTH)}
            {number("Turn ±", "brush_turn", TURN)}
            {number("Scale ±", "brush_scale", SPREAD)}
            {checkbox("Lean", "brush_lean")}
          </>
        )}
      </section>
    )
  );
}
