// What src/wasm/engine/viewport_exports.c and thumbnail_exports.c add to the engine's module.
import type { EngineModule } from "../engine/core";

export interface ViewportModule extends EngineModule {
  GL: {
    stringCache: object;
    registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): void;
  };
  _viewport_start(): number;
  _viewport_stop(): void;
  _viewport_resize(width: number, height: number, pixelRatio: number): void;
  _viewport_pixel_ratio(cssWidth: number, cssHeight: number, deviceRatio: number): number;
  _viewport_update(seconds: number, isExact: boolean): number;
  _viewport_draw_scene(): number;
  _viewport_present(): void;
  _viewport_work_ahead(): number;
  _viewport_draw_calls(): number;
  _viewport_triangles(): number;
  _viewport_problem(): number;
  _poster_draw(request: number): number;
  _thumbnail_stamp_of(idHigh: number, idLow: number): number;
  _thumbnail_begin_of(idHigh: number, idLow: number): number;
  _thumbnail_pixels_of(idHigh: number, idLow: number): number;
}
