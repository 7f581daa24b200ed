// Pictures through the browser's decoder.
import { Refusal, type Bytes, type Content, type Pixels } from "./protocol";

const PIXELS_RGBA8 = 0;
let gl: WebGL2RenderingContext | null = null;

/** A 2D canvas premultiplies alpha, and a texture does not. Gives null where WebGL cannot help. */
function readThroughTexture(bitmap: ImageBitmap): Bytes | null {
  if (!gl || gl.isContextLost()) gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return null;
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const data = new Uint8Array(bitmap.width * bitmap.height * 4);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  let ok = true;
  while (gl.getError() !== gl.NO_ERROR) ok = false;
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return ok ? data : null;
}

function readThroughCanvas(bitmap: ImageBitmap): Bytes {
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", {
    willReadFrequently: true,
  });
  if (!context) throw new Refusal("this browser cannot read the image's pixels");
  context.drawImage(bitmap, 0, 0);
  return new Uint8Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
}

/** What `isOpaque` has no alpha to spoil, and so need not pass through the GPU. */
export async function decodeBitmap(content: Content, isOpaque = false): Promise<Pixels> {
  const bitmap = await createImageBitmap(content instanceof Blob ? content : new Blob(content), {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  }).catch(() => {
    throw new Refusal("the image is damaged");
  });
  const { width, height } = bitmap;
  const data = (isOpaque ? null : readThroughTexture(bitmap)) ?? readThroughCanvas(bitmap);
  bitmap.close();
  return { data, width, height, format: PIXELS_RGBA8 };
}
