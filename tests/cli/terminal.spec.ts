// Names come from files and arguments, and must not steer the terminal.
import { expect, test, TRIANGLE } from "./program";

/** Escape, DEL, the one-character form of "Escape [", and two that turn the direction of writing. */
const CONTROLS = ["\u001b", "\u007f", "\u009b", "\u202e", "\u2066"];
const NAME = `é${CONTROLS.join("2J")}`;

test("no subcommand prints a control character", ({ firefly }) => {
  firefly.write("a.mtl", `newmtl ${NAME}\nmap_Kd ${NAME}.png\n`);
  firefly.write("a.obj", `mtllib a.mtl\no ${NAME}\nusemtl ${NAME}\n${TRIANGLE}`);
  const script = [
    { op: "add", shape: "cube", name: NAME },
    { op: "list" },
    { op: "delete", target: `${NAME}!` },
  ];
  const calls = [
    ["info", "a.obj"],
    ["info", "a.obj", "--json"],
    ["info", `${NAME}.glb`],
    ["info", `--${NAME}`],
    [NAME],
    ["convert", "a.obj", "a.glb"],
    ["render", "a.obj", "-o", "a.png", "--camera", NAME],
    ["run", "-", "--scene", "a.ffscene"],
  ];
  for (const args of calls) {
    const { stdout, stderr } = firefly.call(args, script.map((c) => JSON.stringify(c)).join("\n"));
    expect(stdout + stderr, args[0]).toContain("é");
    for (const control of CONTROLS) expect(stdout + stderr, args[0]).not.toContain(control);
  }
});

test("JSON still holds the whole name", ({ firefly }) => {
  const add = { op: "add", shape: "cube", name: NAME };
  expect(firefly.run("a.ffscene", add, { op: "list" })[1][0].name).toBe(NAME);
  expect(firefly.run("a.ffscene", { op: "list" })[0][0].name).toBe(NAME);
});
