// Every panel, in the order that the first layout is built.
import type { Direction } from "dockview-react";
import { lazy, type ComponentType } from "react";
import { InspectorPanel } from "../panels/inspector/InspectorPanel";
import { MaterialsPanel } from "../panels/materials/MaterialsPanel";
import { ObjectsPanel } from "../panels/objects/ObjectsPanel";
import { WorkspacePanel } from "../panels/workspace/WorkspacePanel";
import { ScenePanel } from "../viewport/ScenePanel";
import { HistoryPanel } from "./HistoryPanel";

export interface Panel {
  /** Stored layouts hold it, so it must not change. */
  id: string;
  title: string;
  /** It may be a `lazy` one. */
  component: ComponentType;
  /** Where it opens: at this side of the panel `by`, or of the window if that is closed. */
  side: Direction;
  by?: string;
  /** Its share of the window's width or height, where it makes a column or a row. */
  share?: number;
  startsClosed?: boolean;
}

// prettier-ignore
export const panels: Panel[] = [
  { id: "scene", title: "Scene", component: ScenePanel, side: "right" },
  { id: "objects", title: "Objects", component: ObjectsPanel, side: "left", share: 0.18 },
  { id: "inspector", title: "Inspector", component: InspectorPanel, side: "right", share: 0.21 },
  { id: "workspace", title: "Workspace", component: WorkspacePanel, side: "below", by: "scene", share: 0.25 },
  { id: "materials", title: "Materials", component: MaterialsPanel, side: "within", by: "workspace" },
  { id: "render", title: "Render", component: lazy(() => import("../render/RenderPanel")), side: "within", by: "scene" },
  { id: "history", title: "History", component: HistoryPanel, side: "within", by: "objects" },
];
