// What editor_write_status says, in src/editor/status.c.
import { useStatus } from "../engine/hooks";

/** The `tool` command takes and gives these. */
export interface Settings {
  tool:
    | "select"
    | "add_cube"
    | "size"
    | "tape"
    | "angle"
    | "walls"
    | "outline"
    | "place"
    | "brush"
    | "walk"
    | "note";
  gizmo: "translate" | "rotate" | "scale";
  local_axes: boolean;
  pivot: string;
  snap_move: boolean;
  snap_angle: boolean;
  snap_scale: boolean;
  move_step: number;
  angle_step: number;
  scale_step: number;
  view_mode: string;
  grid: boolean;
  icons: boolean;
  joints: boolean;
  paths: boolean;
  stats: boolean;
  trackpad: boolean;
  steer: boolean;
  snap_to: string;
  drag: string;
  gaps: boolean;
  fade_walls: boolean;
  wall_height: number;
  wall_thickness: number;
  brush_radius: number;
  brush_count: number;
  brush_turn: number;
  brush_scale: number;
  brush_spacing: number;
  brush_lean: boolean;
}

export interface EditorStatus extends Settings {
  projection: "perspective" | "orthographic";
  /** The side looked from, if the view is along an axis. */
  side: string | null;
  /** The name of the camera looked through. */
  camera: string | null;
  camera_keyed: boolean;
  quality: "plain" | "refined" | "baked";
  isolating: boolean;
  /** The command whose `preview: "keep"` is open. */
  preview: string | null;
  /** The name of the locked object that the last click went through. */
  clicked_lock: string | null;
  /** How to use the tool, if it takes the left button for itself. */
  tool_hint: string | null;
  /** In which the scene shows lengths. */
  unit: "m" | "cm" | "mm" | "ft";
  boxing: boolean;
  has_orbited: boolean;
  empty: boolean;
  cursor: string;
  /** How far the drag in progress has gone. */
  readout: string;
}

export const useEditor = <Key extends keyof EditorStatus>(key: Key): EditorStatus[Key] =>
  useStatus((status) => (status.editor as EditorStatus)[key]);
