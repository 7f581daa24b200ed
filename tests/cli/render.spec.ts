// `firefly render` with the rasteriser, as a script would use it.
import type { Picture } from "../support/picture";
import { expect, test, type Program } from "./program";

function render(firefly: Program, options: string): Picture {
  expect(firefly.succeed(`render s.ffscene -o out.png ${options}`).stderr).toBe("");
  return firefly.picture("out.png");
}

/** A Radiance picture of four by two equal pixels, each given as shared-exponent bytes. */
const evenHdr = (rgbe: number[]) =>
  Buffer.concat([
    Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"),
    Buffer.from(Array(8).fill(rgbe).flat()),
  ]);

const glowing = (name: string, emissive: number[], position: number[]) => [
  { op: "material.create", name, values: { base_color: [0, 0, 0], metallic: 1, emissive } },
  { op: "add", shape: "cube", name, material: name, position },
];

/** Red stands in front of green, with a camera before each. */
function makeTwoCubes(firefly: Program): void {
  firefly.run(
    "s.ffscene",
    ...glowing("Red", [1, 0, 0], [0, 0, 1]),
    ...glowing("Green", [0, 0.25, 0], [0, 0, -1]),
    { op: "add", shape: "camera", name: "Front", position: [0, 0, 6], angles: [0, 0, 0] },
    { op: "add", shape: "camera", name: "Back", position: [0, 0, -6], angles: [0, 180, 0] },
  );
}

const PLAIN = "--size 48x32 --samples 4 --environment none --tonemap none";
const RED = [255, 0, 0, 255];
const GREEN = [0, 137, 0, 255];

test("a model without a camera or a light is framed and lit", ({ firefly }) => {
  firefly.write("far.obj", "v 900 0 0\nv 902 0 0\nv 901 2 0\nf 1 2 3\n");
  firefly.succeed("render far.obj -o out.png --samples 1");
  const out = firefly.picture("out.png");
  expect([out.width, out.height]).toEqual([1280, 720]);
  expect(out.at(640, 360)[1]).toBeGreaterThan(170);
  expect(out.at(640, 2)).toEqual([47, 49, 55, 255]);
});

test("it looks through the first camera, or the one that is named", ({ firefly }) => {
  makeTwoCubes(firefly);
  expect(render(firefly, PLAIN).at(24, 16)).toEqual(RED);
  expect(firefly.picture("out.png").at(0, 0)).toEqual([0, 0, 0, 255]);
  expect(render(firefly, `${PLAIN} --camera Back`).at(24, 16)).toEqual(GREEN);
  expect(render(firefly, `${PLAIN} --camera Back --exposure 1`).at(24, 16)).toEqual([
    0, 188, 0, 255,
  ]);
  expect(render(firefly, `${PLAIN} --tonemap neutral`).at(24, 16)[0]).toBe(241);
});

test("a transparent picture has soft edges in the object's own colour", ({ firefly }) => {
  makeTwoCubes(firefly);
  const out = render(firefly, `${PLAIN} --samples 16 --transparent`);
  const row = Array.from({ length: 25 }, (_, x) => out.at(x, 16));
  expect([row[0][3], row[24]]).toEqual([0, RED]);
  const edge = row.filter(([, , , alpha]) => alpha > 0 && alpha < 255);
  expect(edge.map((pixel) => pixel.slice(0, 3))).toEqual([[255, 0, 0]]);
});

test("a sky image lights the scene and stands behind it", ({ firefly }) => {
  firefly.write("sky.hdr", evenHdr([128, 64, 0, 128])); // (0.5, 0.25, 0)
  firefly.run("s.ffscene", { op: "add", shape: "sphere" });

  // The second is a device that cannot draw to floats.
  const without = "-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float";
  for (const env of [{}, { MESA_GLES_VERSION_OVERRIDE: "3.0", MESA_EXTENSION_OVERRIDE: without }]) {
    Object.assign(firefly.env, env);
    const out = render(firefly, "--size 32x32 --environment sky.hdr --tonemap none");
    expect(out.at(0, 0)).toEqual([188, 137, 0, 255]);
    expect(Math.abs(out.at(16, 16)[0] - 2 * out.at(16, 16)[2] - 188)).toBeLessThan(20);
  }
});

test("an HDR file holds light beyond white, exposed and not tone mapped", ({ firefly }) => {
  firefly.write("sky.hdr", evenHdr([192, 96, 48, 131])); // (6, 3, 1.5)
  firefly.run("s.ffscene", { op: "new" });
  const options = "--size 4x2 --samples 3 --environment sky.hdr --exposure 1 -o out.hdr";
  firefly.succeed(`render s.ffscene ${options}`);
  expect(firefly.read("out.hdr")).toEqual(evenHdr([192, 96, 48, 132]));
});

test("a turntable goes once around", ({ firefly }) => {
  makeTwoCubes(firefly);
  const result = firefly.call(`render s.ffscene -o turn.png --turntable 4 ${PLAIN}`);
  expect(result.stdout).toBe("turn-0001.png\nturn-0002.png\nturn-0003.png\nturn-0004.png\n");
  expect(firefly.picture("turn-0001.png").at(24, 16)).toEqual(RED);
  expect(firefly.picture("turn-0002.png").at(32, 16)).toEqual(RED);
  expect(firefly.picture("turn-0003.png").at(24, 16)).toEqual(GREEN);
  expect(firefly.picture("turn-0004.png").at(32, 16)).toEqual(GREEN);
});

test("wrong usage is status 2, and says what was wrong", ({ firefly }) => {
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
    const result = firefly.call(`render s.ffscene ${options}`);
    expect([result.status, result.stdout], options).toEqual([2, ""]);
    expect(result.stderr.split("\n")[0]).toContain(message);
  }
});

test("failed work is status 1, and leaves the old picture", ({ firefly }) => {
  makeTwoCubes(firefly);
  firefly.write("out.png", "old");
  firefly.write("bad.hdr", "#?RADIANCE\n");
  const failures = {
    "gone.glb -o out.png": "gone.glb",
    "s.ffscene -o out.png --camera Side": 'no camera called "Side"; it has "Front", "Back"',
    "s.ffscene -o out.png --environment gone.hdr": "gone.hdr",
    "s.ffscene -o out.png --environment bad.hdr": "bad.hdr",
    "s.ffscene -o out.png --size 70000x70000": "cannot draw 70000x70000",
    "s.ffscene -o gone/out.png": "cannot write gone/out.png",
  };
  for (const [options, message] of Object.entries(failures)) {
    const result = firefly.call(`render ${options}`);
    expect(result.status, options).toBe(1);
    expect(result.stderr).toContain(message);
    expect(String(firefly.read("out.png"))).toBe("old");
  }
});
