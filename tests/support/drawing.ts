/** For `addInitScript`, where no pixel is looked at: without a GPU, drawing takes most of the time. */
export function skipDrawing(): void {
  for (const draw of ["drawArrays", "drawElements"])
    for (const name of [draw, `${draw}Instanced`])
      Object.assign(WebGL2RenderingContext.prototype, { [name]: () => undefined });
}
