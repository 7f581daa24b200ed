// Every panel, in the order of the View menu and of the first layout's tabs.
import { lazy, type ComponentType } from "react";
import { InspectorPanel } from "../panels/inspector/InspectorPanel";
import { ObjectsPanel } from "../panels/objects/ObjectsPanel";
import { WorkspacePanel } from "../panels/workspace/WorkspacePanel";
import { ScenePanel } from "../viewport/ScenePanel";

export type Place = "middle" | "left" | "right" | "bottom";

export interface Panel {
  /** Stored layouts hold it, so it must not change. */
  id: string;
  title: string;
  /** It may be a `lazy` one. */
  component: ComponentType;
  /** Where the first layout has it. */
  place: Place;
}

// These start behind another's tab.
const MaterialsPanel = lazy(() => import("../panels/materials/MaterialsPanel"));
const TimelinePanel = lazy(() => import("../panels/timeline/TimelinePanel"));
const HistoryPanel = lazy(() => import("./HistoryPanel"));
const RenderPanel = lazy(() => import("../render/RenderPanel"));

export const panels: Panel[] = [
  { id: "scene", title: "Scene", component: ScenePanel, place: "middle" },
  { id: "objects", title: "Objects", component: ObjectsPanel, place: "left" },
  { id: "inspector", title: "Inspector", component: InspectorPanel, place: "right" },
  { id: "workspace", title: "Workspace", component: WorkspacePanel, place: "bottom" },
  { id: "materials", title: "Materials", component: MaterialsPanel, place: "bottom" },
  { id: "timeline", title: "Timeline", component: TimelinePanel, place: "bottom" },
  { id: "render", title: "Render", component: RenderPanel, place: "middle" },
  { id: "history", title: "History", component: HistoryPanel, place: "left" },
];

export const panelsAt = (place: Place): string[] =>
  panels.filter((panel) => panel.place === place).map(({ id }) => id);
