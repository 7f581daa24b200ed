// What editor_write_status says, in src/editor/status.c.
import { useStatus } from "../engine/hooks";

/** The `tool` command takes and gives these. */
export interface Settings {
  tool: "select" | "add_cube";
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
  boxing: boolean;
  has_orbited: boolean;
  empty: boolean;
  cursor: string;
  /** How far the drag in progress has gone. */
  readout: string;
}

export const useEditor = <Key extends keyof EditorStatus>(key: Key): EditorStatus[Key] =>
  useStatus((status) => (status.editor as EditorStatus)[key]);
