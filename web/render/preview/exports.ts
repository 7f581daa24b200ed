// What src/wasm/engine/preview_exports.c adds to the engine's module.
import type { RenderExports } from "../capture";

export interface PreviewExports extends RenderExports {
  _live_has_changed(seconds: number, width: number, height: number): number;
  _live_pack(width: number, height: number, cores: number, memory: number): number;
  _live_look(): number;
  _live_show(rgba: number, width: number, height: number): void;
  _live_end(): void;
  _bake_wanted(): number;
  _bake_pack(cores: number, memory: number): number;
  _bake_create(): number;
  _bake_install(bake: number): void;
}
