// A context can be lost between any two calls, and its event comes only later. Until then WebGL
// ignores most calls, but a few give null, on which Emscripten's bindings throw.

/** Has those calls give harmless values. Call it whenever `gl` is new or restored. */
export function tolerateLoss(gl: WebGL2RenderingContext): void {
  const real = Object.getPrototypeOf(gl) as WebGL2RenderingContext;
  const spareShader = real.createShader.call(gl, gl.VERTEX_SHADER);
  const spareProgram = real.createProgram.call(gl);
  const noUniform = { name: "", size: 0, type: 0 };

  gl.createShader = (type) => real.createShader.call(gl, type) ?? spareShader;
  gl.createProgram = () =>
    real.createProgram.call<WebGL2RenderingContext, [], WebGLProgram | null>(gl) ?? spareProgram;
  gl.getShaderInfoLog = (shader) => real.getShaderInfoLog.call(gl, shader) ?? "";
  gl.getProgramInfoLog = (program) => real.getProgramInfoLog.call(gl, program) ?? "";
  gl.getActiveUniform = (program, i) => real.getActiveUniform.call(gl, program, i) ?? noUniform;
}
