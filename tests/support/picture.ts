// A PNG file's pixels, to look at and to compare.
import { readPng } from "./png";

export class Picture {
  readonly width: number;
  readonly height: number;
  private readonly rgba: Uint8Array;

  constructor(file: Uint8Array) {
    ({ width: this.width, height: this.height, rgba: this.rgba } = readPng(Buffer.from(file)));
  }

  /** Red, green, blue and alpha, from 0 to 255. */
  at(x: number, y: number): number[] {
    const start = 4 * (y * this.width + x);
    return [...this.rgba.subarray(start, start + 4)];
  }

  /** Over red, green and blue, each from 0 to 1. */
  rootMeanSquareError(other: Picture): number {
    const squared = (value: number, at: number) =>
      at % 4 < 3 ? (value - (other.rgba[at] ?? 0)) ** 2 : 0;
    const sum = this.rgba.reduce((sum, value, at) => sum + squared(value, at), 0);
    return Math.sqrt(sum / (3 * this.width * this.height)) / 255;
  }

  /** For each pixel that `counts`, the largest difference in any channel, in rising order. */
  differences(other: Picture, counts: (x: number, y: number) => boolean): Uint8Array {
    if (other.width !== this.width || other.height !== this.height) throw new Error("sizes differ");
    const largest = new Uint8Array(this.width * this.height);
    this.rgba.forEach((value, at) => {
      largest[at >> 2] = Math.max(largest[at >> 2] ?? 0, Math.abs(value - (other.rgba[at] ?? 0)));
    });
    return largest.filter((_, at) => counts(at % this.width, Math.floor(at / this.width))).sort();
  }
}
