// Pictures of a pose and videos, from the command line.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { CUBE, expect, test, type Program } from "../cli/program";
import { PUPPET } from "../support/gltf";
import { probe } from "../support/video";

const set = (target: string, field: string, value: unknown) => ({
  op: "set",
  target,
  field,
  value,
});

/** The puppet from the front, 10 pixels to a metre in a picture of 60x60 with (0, 1) in its middle. */
function stage(firefly: Program, clip: string, ...more: object[]) {
  firefly.run(
    "s.ffscene",
    { op: "import", file: PUPPET },
    set("puppet", "animation.clip", clip),
    set("puppet", "animation.loop", false),
    { op: "add", shape: "camera", position: [0, 1, 9] },
    set("Camera", "camera.projection", "orthographic"),
    set("Camera", "camera.height", 6),
    ...more,
  );
}

for (const engine of ["raster", "trace"]) {
  const shoot = (firefly: Program, seconds: number, options: string) => {
    firefly.succeed(
      `render s.ffscene -o a.png --size 60x60 --samples 4 --engine ${engine} --at ${seconds} ${options}`,
    );
    const picture = firefly.picture("a.png");
    return (x: number, y: number) => picture.at(Math.floor(30 + 10 * x), Math.floor(40 - 10 * y));
  };

  test(`${engine}: a picture shows the skin, the morph and the material of its moment`, ({
    firefly,
  }) => {
    stage(firefly, "Bend");
    const [rest, bent] = [0, 1].map((seconds) => shoot(firefly, seconds, "--transparent"));
    expect([rest(0, 1.8)[3], rest(0.8, 1)[3], bent(0, 1.8)[3], bent(0.8, 1)[3]]).toEqual([
      255, 0, 0, 255,
    ]);
    const fat = shoot(firefly, 2, "--transparent --clip Puff");
    expect([fat(-0.7, 1)[3], fat(-1.2, 1)[3]]).toEqual([255, 0]);
    const [red, , blue] = shoot(firefly, 1, "--clip Blush")(0, 0.5);
    expect(red).toBeGreaterThan(blue + 80);
  });

  test(`${engine}: a shadow follows the pose`, ({ firefly }) => {
    stage(
      firefly,
      "Bend",
      { ...CUBE, position: [0, 1, -2.5], scale: [8, 8, 1] },
      { op: "add", shape: "directional_light", angles: [0, 45, 0] },
    );
    const [rest, bent] = [0, 1].map((seconds) => shoot(firefly, seconds, "--environment none"));
    const isLit = (at: typeof rest, x: number, y: number) => at(x, y)[0] > 110;
    expect([isLit(rest, -2, 1.8), isLit(rest, -1.2, 1)]).toEqual([false, true]);
    expect([isLit(bent, -2, 1.8), isLit(bent, -1.2, 1)]).toEqual([true, false]);
  });

  test(`${engine}: a frame of a sequence is the picture of that moment`, ({ firefly }) => {
    stage(
      firefly,
      "Bend",
      { ...CUBE, position: [-2, 0, 0] },
      { op: "key", field: "transform.position.y", time: 1, value: 2 },
      { op: "key", field: "transform.position.y", time: 0, value: 0 },
    );
    const common = `--size 48x48 --samples 2 --engine ${engine}`;
    firefly.succeed(`render s.ffscene -o f.png ${common} --fps 4`);
    firefly.succeed(`render s.ffscene -o still.png ${common} --at 0.75`);
    const worst = (name: string) =>
      firefly
        .picture(name)
        .differences(firefly.picture("still.png"), () => true)
        .at(-1);
    expect(worst("f-0004.png")).toBe(0);
    expect(worst("f-0003.png")).toBeGreaterThan(50);
    expect(fs.existsSync(firefly.path("f-0005.png"))).toBe(false);
  });
}

const QUICK = "--size 33x21 --engine trace --samples 1";

test("a video is the whole clip, or a turn of what does not move", ({ firefly }) => {
  firefly.succeed([...`render -o a.mp4 ${QUICK} --fps 5 --clip Hop`.split(" "), PUPPET]);
  expect(probe(firefly.path("a.mp4"))).toMatchObject({ frames: 10, seconds: 2 });

  firefly.run("s.ffscene", { ...CUBE, scale: [3, 1, 1] });
  firefly.succeed([
    "render",
    "s.ffscene",
    "-o",
    "-b $c.mp4",
    ...`${QUICK} --fps 8 --seconds 1`.split(" "),
  ]);
  expect(probe(firefly.path("-b $c.mp4"))).toMatchObject({ frames: 8, seconds: 1 });
  const sums = execFileSync("ffmpeg", [
    "-v",
    "error",
    "-i",
    firefly.path("-b $c.mp4"),
    "-f",
    "framecrc",
    "-",
  ]);
  expect(new Set(sums.toString().match(/0x\w{8}/g)).size).toBeGreaterThan(3);
});

test("without ffmpeg it says so at once, and leaves an older video alone", ({ firefly }) => {
  firefly.write("a.mp4", "older");
  firefly.env.PATH = firefly.folder;
  const { status, stderr } = firefly.call(["render", PUPPET, "-o", "a.mp4"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/ffmpeg.*PATH/)]);
  expect(firefly.snapshot()).toEqual({ "a.mp4": "older" });
});

test("machines share the frames, and merge joins them", ({ firefly }) => {
  stage(firefly, "Bend");
  const frames = () =>
    fs
      .readdirSync(firefly.folder)
      .filter((name) => name.startsWith("f-"))
      .sort();
  firefly.succeed(`render s.ffscene -o f.png ${QUICK} --fps 5 --part 1/2`);
  expect(frames()).toHaveLength(3);
  firefly.succeed(`render s.ffscene -o f.png ${QUICK} --fps 5 --part 2/2`);
  firefly.succeed(["merge", ...frames(), "-o", "a.mp4", "--fps", "5"]);
  expect(probe(firefly.path("a.mp4"))).toMatchObject({ frames: 5, seconds: 1 });
});

test("a clip that is not there is refused with those that are", ({ firefly }) => {
  for (const clip of ["Fly", "4"]) {
    const { status, stderr } = firefly.call(["info", PUPPET, "--clip", clip]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("Bend")]);
  }
});
