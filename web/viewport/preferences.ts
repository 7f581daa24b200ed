// The settings that describe the user rather than the moment survive a reload.
import type { Engine } from "../engine/engine";
import type { Settings } from "./status";

const KEY = "viewport";
const KEPT: (keyof Settings)[] = [
  "move_step",
  "angle_step",
  "scale_step",
  "trackpad",
  "steer",
  "snap_to",
  "gaps",
  "wall_height",
  "wall_thickness",
];

export function keepPreferences(engine: Engine): void {
  const current = () => JSON.stringify(engine.status.editor, KEPT);
  const restore = async () => {
    const stored = await engine.storage.getSetting(KEY);
    if (typeof stored !== "string") return;
    await engine.run({ ...(JSON.parse(stored) as object), op: "tool" });
  };
  const follow = () => {
    let saved = current();
    engine.subscribe(() => {
      if (current() === saved) return;
      saved = current();
      engine.storage.setSetting(KEY, saved).catch(() => undefined);
    });
  };
  // Preferences that cannot be read leave the defaults.
  restore().then(follow, follow);
}
