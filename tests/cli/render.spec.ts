// `firefly render` with the rasteriser, as a script would use it.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "@playwright/test";
import { Picture } from "../support/picture";
import { FIREFLY } from "../support/server";

const file = (name: string) => test.info().outputPath(name);
const picture = (name: string) => new Picture(fs.readFileSync(file(name)));

function firefly(args: string[], input = "", env = {}) {
  const options = { cwd: file(""), input, env: { ...process.env, ...env } };
  return spawnSync(FIREFLY, args, { ...options, encoding: "utf8" });
}

function render(options: string, env = {}): Picture {
  const result = firefly(`render s.ffscene -o out.png ${options}`.trim().split(" "), "", env);
  expect(result.stderr).toBe("");
  expect(result.status).toBe(0);
  return picture("out.png");
}

function edit(...commands: object[]): void {
  const script = commands.map((command) => JSON.stringify(command)).join("\n");
  expect(firefly(["run", "-", "--scene", "s.ffscene"], script).stdout).not.toContain('"ok":false');
}

const glowing = (name: string, emissive: number[], position: number[]) => [
  { op: "material.create", name, values: { base_color: [0, 0, 0], metallic: 1, emissive } },
  { op: "add", shape: "cube", name, material: name, position },
];

/** Red stands in front of green, with a camera before each. */
function makeTwoCubes(): void {
  edit(
    ...glowing("Red", [1, 0, 0], [0, 0, 1]),
    ...glowing("Green", [0, 0.25, 0], [0, 0, -1]),
    { op: "add", shape: "camera", name: "Front", position: [0, 0, 6], angles: [0, 0, 0] },
    { op: "add", shape: "camera", name: "Back", position: [0, 0, -6], angles: [0, 180, 0] },
  );
}

const PLAIN = "--size 48x32 --samples 4 --environment none --tonemap none";
const RED = [255, 0, 0, 255];
const GREEN = [0, 137, 0, 255];

test("a model without a camera or a light is framed and lit", () => {
  fs.writeFileSync(file("far.obj"), "v 900 0 0\nv 902 0 0\nv 901 2 0\nf 1 2 3\n");
  expect(firefly(["render", "far.obj", "-o", "out.png", "--samples", "1"]).status).toBe(0);
  const out = picture("out.png");
  expect([out.width, out.height]).toEqual([1280, 720]);
  expect(out.at(640, 360)[1]).toBeGreaterThan(170);
  expect(out.at(640, 2)).toEqual([47, 49, 55, 255]);
});

test("it looks through the first camera, or the one that is named", () => {
  makeTwoCubes();
  expect(render(PLAIN).at(24, 16)).toEqual(RED);
  expect(picture("out.png").at(0, 0)).toEqual([0, 0, 0, 255]);
  expect(render(`${PLAIN} --camera Back`).at(24, 16)).toEqual(GREEN);
  expect(render(`${PLAIN} --camera Back --exposure 1`).at(24, 16)).toEqual([0, 188, 0, 255]);
  expect(render(`${PLAIN} --tonemap neutral`).at(24, 16)[0]).toBe(241);
});

test("a transparent picture has soft edges in the object's own colour", () => {
  makeTwoCubes();
  const out = render(`${PLAIN} --samples 16 --transparent`);
  const row = Array.from({ length: 25 }, (_, x) => out.at(x, 16));
  expect([row[0][3], row[24]]).toEqual([0, RED]);
  const edge = row.filter(([, , , alpha]) => alpha > 0 && alpha < 255);
  expect(edge.map((pixel) => pixel.slice(0, 3))).toEqual([[255, 0, 0]]);
});

test("a sky image lights the scene and stands behind it", () => {
  // Four by two pixels of (0.5, 0.25, 0), as shared-exponent bytes.
  const pixels = Buffer.from(Array(8).fill([128, 64, 0, 128]).flat());
  const header = Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n");
  fs.writeFileSync(file("sky.hdr"), Buffer.concat([header, pixels]));
  edit({ op: "add", shape: "sphere" });

  // The second is a device that cannot draw to floats.
  const without = "-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float";
  for (const env of [{}, { MESA_GLES_VERSION_OVERRIDE: "3.0", MESA_EXTENSION_OVERRIDE: without }]) {
    const out = render("--size 32x32 --environment sky.hdr --tonemap none", env);
    expect(out.at(0, 0)).toEqual([188, 137, 0, 255]);
    expect(Math.abs(out.at(16, 16)[0] - 2 * out.at(16, 16)[2] - 188)).toBeLessThan(20);
  }
});

test("an HDR file holds light beyond white, exposed and not tone mapped", () => {
  const header = Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n");
  const even = (rgbe: number[]) => Buffer.concat([header, Buffer.from(Array(8).fill(rgbe).flat())]);
  fs.writeFileSync(file("sky.hdr"), even([192, 96, 48, 131])); // (6, 3, 1.5)
  edit({ op: "new" });
  const options = "--size 4x2 --samples 3 --environment sky.hdr --exposure 1 -o out.hdr";
  expect(firefly(`render s.ffscene ${options}`.split(" ")).status).toBe(0);
  expect(fs.readFileSync(file("out.hdr"))).toEqual(even([192, 96, 48, 132]));
});

test("a turntable goes once around", () => {
  makeTwoCubes();
  const result = firefly(`render s.ffscene -o turn.png --turntable 4 ${PLAIN}`.split(" "));
  expect(result.stdout).toBe("turn-0001.png\nturn-0002.png\nturn-0003.png\nturn-0004.png\n");
  expect(picture("turn-0001.png").at(24, 16)).toEqual(RED);
  expect(picture("turn-0002.png").at(32, 16)).toEqual(RED);
  expect(picture("turn-0003.png").at(24, 16)).toEqual(GREEN);
  expect(picture("turn-0004.png").at(32, 16)).toEqual(GREEN);
});

test("wrong usage is status 2, and says what was wrong", () => {
  const mistakes = {
    "": "needs -o",
    "-o a.jpg": "must end in .png",
    "-o a.png --size 640": "--size needs",
    "-o a.png --size 0x10": "--size needs",
    "-o a.png --size 99999999999x10": "--size needs",
    "-o a.png --samples -1": "--samples needs",
    "-o a.png --turntable 1.5": "--turntable needs",
    "-o a.png --exposure bright": "--exposure needs",
    "-o a.png --engine cycles": 'raster or trace, not "cycles"',
    "-o a.png --tonemap aces": 'neutral or none, not "aces"',
    "-o a.png --environment sunset": "none, studio or an image",
  };
  for (const [options, message] of Object.entries(mistakes)) {
    const result = firefly(`render s.ffscene ${options}`.trim().split(" "));
    expect([result.status, result.stdout], options).toEqual([2, ""]);
    expect(result.stderr.split("\n")[0]).toContain(message);
  }
});

test("failed work is status 1, and leaves the old picture", () => {
  makeTwoCubes();
  fs.writeFileSync(file("out.png"), "old");
  fs.writeFileSync(file("bad.hdr"), "#?RADIANCE\n");
  const failures = {
    "gone.glb -o out.png": "gone.glb",
    "s.ffscene -o out.png --camera Side": 'no camera called "Side"; it has "Front", "Back"',
    "s.ffscene -o out.png --environment gone.hdr": "gone.hdr",
    "s.ffscene -o out.png --environment bad.hdr": "bad.hdr",
    "s.ffscene -o out.png --size 70000x70000": "cannot draw 70000x70000",
    "s.ffscene -o gone/out.png": "cannot write gone/out.png",
  };
  for (const [options, message] of Object.entries(failures)) {
    const result = firefly(`render ${options}`.split(" "));
    expect(result.status, options).toBe(1);
    expect(result.stderr).toContain(message);
    expect(fs.readFileSync(file("out.png"), "utf8")).toBe("old");
  }
});
