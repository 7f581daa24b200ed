// What src/panels/dope_sheet.c writes.
import type { Id } from "../../engine/types";

export const EASINGS = {
  linear: "Linear",
  step: "Step",
  ease_in: "Ease in",
  ease_out: "Ease out",
  ease: "Ease in and out",
  smooth: "Smooth through",
};

export interface Key {
  id: Id;
  time: number;
  easing: keyof typeof EASINGS;
  /** Text is the name of a clip. */
  value: number | number[] | string | null;
}

export interface Track {
  field: string;
  label: string;
  keys: Key[];
}

/** The tracks of one object, of one material or of the environment. */
export interface Group {
  target: Id;
  name: string;
  is_object: boolean;
  selected: boolean;
  tracks: Track[];
}

export interface Sheet {
  clip: string;
  clips: string[];
  settings: { start: number; end: number; fps: number; loop: boolean };
  /** Of what plays, which follows the animation while the setting is 0. */
  end: number;
  /** How far there is anything to see. */
  extent: number;
  /** How many objects play clips of their own. */
  players: number;
  groups: Group[];
  /** How many more groups there are. */
  left_out: number;
}

/** The stretch of time that is in sight. */
export interface Span {
  from: number;
  to: number;
}

export const shareOf = (time: number, { from, to }: Span): number => (time - from) / (to - from);
export const leftOf = (time: number, span: Span): string => `${100 * shareOf(time, span)}%`;
