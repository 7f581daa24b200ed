// What src/wasm/viewer exports.
import type { WasmMemory } from "../jobs/memory";
import type { Note } from "./package/firefly-viewer";

export interface ViewerModule extends WasmMemory {
  GL: {
    stringCache: object;
    registerContext(gl: WebGL2RenderingContext, options: { majorVersion: number }): number;
    makeContextCurrent(handle: number): void;
  };
  _load_error(): number;
  _load_add_file(uri: number, size: number): number;
  _load_parse(): number;
  _load_read(): number;
  _load_image(index: number): number;
  _load_pixels(index: number, data: number, width: number, height: number, blocks: number): void;
  _load_light(data: number, size: number): number;
  _view_start(): number;
  _view_pixel_ratio(cssWidth: number, cssHeight: number, deviceRatio: number): number;
  _view_resize(width: number, height: number, pixelRatio: number): void;
  _view_draw(seconds: number): number;
  _view_note(index: number): number;
  _view_state(): number;
  _view_choose(view: number): void;
  _view_variant(index: number): void;
  _view_clip(index: number): void;
  _view_seek(seconds: number): void;
  _view_shadow(hasShadow: boolean): void;
  _view_set(isPlaying: boolean, showsDimensions: boolean, isAbrupt: boolean, stops: number): void;
  _view_limit(index: number, value: number): void;
  _view_orbit(yaw: number, pitch: number, distance: number): void;
  _view_turn(x: number, y: number): void;
  _view_pan(x: number, y: number): void;
  _view_zoom(factor: number): void;
  _view_pace(right: number, turn: number, forward: number): void;
  _view_tap(x: number, y: number): void;
}

/** From viewer_describe. */
export interface Contents {
  cameras: string[];
  variants: string[];
  clips: string[];
  notes: Note[];
  credits: string;
  light: string;
  walks: boolean;
  measures: boolean;
  warnings: string[];
}

export const [VIEW_OVERVIEW, VIEW_WALKING, VIEW_AT_START] = [-1, -2, -3];

export const floatsAt = (module: ViewerModule, address: number, count: number): number[] => [
  ...new Float32Array(module.HEAPU8.buffer, address >>> 0, count),
];

export interface ViewState {
  view: number;
  isWalking: boolean;
  seconds: number;
  duration: number;
  yaw: number;
  pitch: number;
  distance: number;
}

export function stateOf(module?: ViewerModule): ViewState {
  const [view = 0, walks = 0, seconds = 0, duration = 0, yaw = 0, pitch = 0, distance = 0] = module
    ? floatsAt(module, module._view_state(), 7)
    : [];
  return { view, isWalking: walks > 0, seconds, duration, yaw, pitch, distance };
}
