// docs/add-a-component.md and add-a-format.md, followed; and the program that draws the docs' pictures.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, lines, test } from "../cli/program";
import { readPng } from "../support/png";
import { ROOT } from "../support/server";
import { read } from "./pages";

function build(target: string) {
  execFileSync("cmake", ["--build", "--preset", "native", "--target", target], { cwd: ROOT });
  return path.join(ROOT, "build", target);
}

test("the page shows the whole patch, which touches three files", () => {
  const added = (text: string) => text.match(/^\+(?!\+\+).*$/gm)?.sort();
  const patch = read("examples/light-ring.patch");
  expect(added(read("docs/add-a-component.md"))).toEqual(added(patch));
  expect(patch.match(/^diff /gm)).toHaveLength(3);
  execFileSync("git", ["apply", "--check", "examples/light-ring.patch"], { cwd: ROOT });
});

test("a new format and a new command each take one file and one row", ({ firefly }) => {
  const rows = read("examples/extending/rows.patch").match(/^[+-](?![+-]).*$/gm) ?? [];
  expect(rows).toHaveLength(2);
  for (const row of rows) expect(read("docs/add-a-format.md")).toContain(row);

  const program = build("firefly_extended");
  const run = (...commands: object[]) =>
    spawnSync(program, ["run", "-", "--scene", "w/s.ffscene"], {
      cwd: firefly.folder,
      input: lines(commands),
      encoding: "utf8",
    })
      .stdout.trim()
      .split("\n")
      .map((reply) => JSON.parse(reply))
      .pop();
  firefly.write("sail.tri", "0 0 0\n1 2 3\n1 0 0\n");
  firefly.write("bad.tri", "0 0 0\n1 2\n");
  run(
    { op: "import", file: "sail.tri" },
    { op: "lift", height: 2 },
    { op: "lift" },
    { op: "undo" },
  );
  expect(run({ op: "info" }).value.bounds).toEqual({ min: [0, 2, 0], max: [1, 4, 3] });
  expect(run({ op: "import", file: "bad.tri" }).error).toContain("bad.tri: line 2");
  expect(run({ op: "export", file: "out.tri" }).error).toContain("must end in");
  expect(run({ op: "lift", target: "sail", height: 101 }).error).toContain("100");
  expect(run({ op: "help" }).value).toContainEqual(
    expect.objectContaining({ op: "lift", arguments: "height? target?" }),
  );
});

test("the new component is saved, undone, overridden, inspected and drawn", ({ firefly }) => {
  const program = build("firefly_light_ring");
  const call = (args: string[], input = "") =>
    execFileSync(program, args, { cwd: firefly.folder, input, encoding: "utf8", stdio: "pipe" });
  const lastValue = (script: string) => {
    const replies = call(["run", "-", "--scene", "s.ffscene"], script).trim().split("\n");
    return JSON.parse(replies[replies.length - 1]).value;
  };
  const run = (...commands: object[]) => lastValue(lines(commands));
  const set = (target: string, key: string, value: number) =>
    ({ op: "set", target, field: `light_ring.${key}`, value }) as const;
  const getGuest = { op: "get", target: "Guest", field: "light_ring" };

  const guest = { count: 8, radius: 2, color: [0.2, 0.6, 1], intensity: 0.25 };
  expect(lastValue(read("examples/light-ring.jsonl"))).toEqual(guest);
  expect(firefly.snapshot()["s.ffscene"]).toContain('"light_ring":{"color":[0.2,0.6,1]}');
  expect(run(getGuest)).toEqual(guest);
  expect(() => run(set("Guest", "count", 65))).toThrow(/64/);
  expect(run(set("Orb", "count", 5), { op: "prefab.apply", target: "Orb" }, getGuest)).toEqual({
    ...guest,
    count: 5,
  });

  const { sections } = run({ op: "select", target: "Guest" }, { op: "inspector.selection" });
  const { rows } = sections.find(({ label }: { label: string }) => label === "Light Ring");
  const labels = rows.map(({ label }: { label: string }) => label);
  expect(labels).toEqual(["Lights", "Radius", "Color", "Intensity"]);

  const exported = spawnSync(program, ["convert", "s.ffscene", "s.glb"], { cwd: firefly.folder });
  expect(String(exported.stderr)).toContain("Light Ring components are left out");

  run({ op: "add", shape: "camera", position: [0, 7, 0], angles: [-90, 0, 0] });
  const lightIn = (engine: string) => {
    const options = `--engine ${engine} --environment none --size 32x32 --samples 1 --transparent`;
    call(["render", "s.ffscene", "-o", "s.png", ...options.split(" ")]);
    const { rgba } = readPng(fs.readFileSync(path.join(firefly.folder, "s.png")));
    return rgba.filter((value, i) => i % 4 < 3 && value > 20).length;
  };
  expect(lightIn("raster")).toBeGreaterThan(20);
  expect(lightIn("trace")).toBeGreaterThan(20);
  run({ op: "component.remove", target: ["Orb", "Guest"], component: "light_ring" });
  expect(lightIn("raster")).toBe(0);
});

test("the figure generator builds, and can take the hull's culling out", ({ firefly }) => {
  const env = { ...process.env, FIGURES: firefly.folder };
  const shot = (name: string, omit: string) => ({ op: "figure.viewport", name, omit });
  const script = [
    { op: "figure.size", width: 64, height: 64 },
    { op: "add", shape: "cube" },
    { op: "view.frame" },
    { op: "tool", tool: "add_cube" },
    shot("culled.png", "nothing"),
    shot("unculled.png", "hull_culling"),
  ];
  firefly.write("script", lines(script));
  execFileSync(build("figures"), [path.join(firefly.folder, "script")], { cwd: ROOT, env });
  const blueInMiddle = (name: string) =>
    readPng(fs.readFileSync(path.join(firefly.folder, name))).rgba[4 * (32 * 64 + 32) + 2];
  expect(blueInMiddle("culled.png")).toBeGreaterThan(100);
  expect(blueInMiddle("unculled.png")).toBeLessThan(20);
});
