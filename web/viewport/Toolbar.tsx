import {
  Activity,
  Axis3d,
  Box,
  Focus,
  Globe,
  Grid3x3,
  Magnet,
  MousePointer2,
  Move3d,
  Rotate3d,
  Scale3d,
  Video,
  type LucideIcon,
} from "lucide-react";
import { useEngine, useQuery, useStatus } from "../engine/hooks";
import { listActions, perform, shortcutText } from "../shell/actions";
import { IconButton } from "../widgets/Button";
import { NumberField } from "../widgets/NumberField";
import { Select } from "../widgets/Select";
import { useEditor, type Settings } from "./status";

const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

const PIVOTS = optionsOf({ auto: "Auto pivot", center: "Centre", active: "Active", each: "Each" });
const VIEW_MODES = optionsOf({
  shaded: "Shaded",
  traced: "Traced",
  wireframe: "Wireframe",
  normals: "Normals",
  uvs: "UVs",
  depth: "Depth",
  ids: "Object ids",
});

/** Each gizmo mode has a snap of its own. */
const SNAPS = {
  translate: {
    action: "Snap Moves",
    label: "Move step",
    key: "move_step",
    unit: "m",
    min: 1e-6,
    max: 1e6,
  },
  rotate: {
    action: "Snap Angles",
    label: "Angle step",
    key: "angle_step",
    unit: "°",
    min: 0.01,
    max: 180,
  },
  scale: {
    action: "Snap Scales",
    label: "Scale step",
    key: "scale_step",
    unit: "×",
    min: 0.001,
    max: 100,
  },
} as const;

export function Toolbar() {
  const engine = useEngine();
  const { action: snapAction, key: stepKey, ...stepField } = SNAPS[useEditor("gizmo")];
  const [step, pivot, viewMode] = [useEditor(stepKey), useEditor("pivot"), useEditor("view_mode")];
  const hasLocalAxes = useEditor("local_axes");

  // A drag changes the status many times a second, but none of what decides the buttons.
  useStatus(({ editor }) => JSON.stringify({ ...(editor as object), readout: "", cursor: "" }));
  useQuery({ op: "inspector.choices", kind: "object" }, ["tree"]); // the cameras
  const actions = listActions(engine);

  // A choice made with the mouse hands the keys back to the scene.
  const set = (settings: Partial<Settings>) => {
    engine.act({ op: "tool", ...settings });
    document.querySelector<HTMLElement>(".toolbar select:focus:hover")?.blur();
  };
  const button = (label: string, icon: LucideIcon) => {
    const action = actions.find((candidate) => candidate.label === label);
    return (
      action && (
        <IconButton
          icon={icon}
          label={label}
          shortcut={shortcutText(action.shortcuts[0] ?? "")}
          pressed={action.checked}
          disabled={label === "Look through Camera" && !action.enabled}
          onClick={() => perform(engine, action)}
        />
      )
    );
  };

  return (
    <div className="toolbar" role="toolbar" aria-label="Tools">
      <div>
        {button("Select Tool", MousePointer2)}
        {button("Add Cube Tool", Box)}
      </div>
      <div>
        {button("Translate", Move3d)}
        {button("Rotate", Rotate3d)}
        {button("Scale", Scale3d)}
      </div>
      <div>
        {button("Local Axes", hasLocalAxes ? Axis3d : Globe)}
        <Select label="Pivot" value={pivot} options={PIVOTS} onChange={(pivot) => set({ pivot })} />
      </div>
      <div>
        {button(snapAction, Magnet)}
        <NumberField {...stepField} value={step} onChange={(value) => set({ [stepKey]: value })} />
      </div>
      <div className="toolbar-view">
        {button("Frame Selection", Focus)}
        {button("Look through Camera", Video)}
        {button("Grid", Grid3x3)}
        {button("Frame Statistics", Activity)}
        <Select
          label="View mode"
          value={viewMode}
          options={VIEW_MODES}
          onChange={(view_mode) => set({ view_mode })}
        />
      </div>
    </div>
  );
}
