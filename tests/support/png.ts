// Reads the PNG files that Firefly and browsers write: 8-bit RGB or RGBA, not interlaced.
// Of a grey one, only red is filled in.
import { inflateSync } from "node:zlib";

function paeth(left: number, above: number, corner: number): number {
  const miss = (value: number) => Math.abs(left + above - corner - value);
  return [left, above, corner].reduce((best, value) => (miss(value) < miss(best) ? value : best));
}

export function readPng(file: Buffer): { width: number; height: number; rgba: Uint8Array } {
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const step = file[25] === 6 ? 4 : file[25] === 0 ? 1 : 3;
  const chunks = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
    if (file.toString("latin1", at + 4, at + 8) === "IDAT")
      chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));

  const rows = inflateSync(Buffer.concat(chunks));
  const rgba = new Uint8Array(4 * width * height).fill(255);
  const known = (x: number, y: number, channel: number) =>
    x < 0 || y < 0 ? 0 : (rgba[4 * (y * width + x) + channel] ?? 0);
  for (let y = 0, at = 0; y < height; y++) {
    const filter = rows.readUInt8(at++);
    for (let x = 0; x < width; x++)
      for (let channel = 0; channel < step; channel++) {
        const [left, above] = [known(x - 1, y, channel), known(x, y - 1, channel)];
        const guess =
          filter === 4
            ? paeth(left, above, known(x - 1, y - 1, channel))
            : ([0, left, above, (left + above) >> 1][filter] ?? 0);
        rgba[4 * (y * width + x) + channel] = rows.readUInt8(at++) + guess;
      }
  }
  return { width, height, rgba };
}
