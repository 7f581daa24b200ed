import {
  Axis3d,
  Box,
  BrickWall,
  Component,
  DoorOpen,
  Ruler,
  Slice,
  Folder,
  Lightbulb,
  MessageSquare,
  Package,
  Spotlight,
  Sun,
  TriangleAlert,
  Video,
} from "lucide-react";
import { memo } from "react";

/** By the names that `tree_icon` gives. */
const icons = {
  missing: TriangleAlert,
  model: Package,
  prefab: Component,
  light: Lightbulb,
  spot: Spotlight,
  sun: Sun,
  camera: Video,
  mesh: Box,
  wall: BrickWall,
  opening: DoorOpen,
  dimension: Ruler,
  section: Slice,
  note: MessageSquare,
  group: Folder,
  empty: Axis3d,
};

export type IconName = keyof typeof icons;

export const ObjectIcon = memo(function ObjectIcon({ name }: { name: IconName }) {
  const Icon = icons[name];
  return <Icon className={`object-icon is-${name}`} />;
});
