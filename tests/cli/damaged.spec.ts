// Files that are cut short are refused by name.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/server";
import { expect, test, TRIANGLE } from "./program";

const IMAGES = path.join(ROOT, "tests/fixtures/images");

test("a sky that is cut short ends a render, and is not imported", ({ firefly }) => {
  firefly.write("tile.obj", TRIANGLE);
  for (const name of fs.readdirSync(IMAGES).filter((name) => name.startsWith("disc."))) {
    const whole = fs.readFileSync(path.join(IMAGES, name));
    firefly.write(name, whole.subarray(0, Math.floor(0.9 * whole.length)));
    const refusals = [
      firefly.call(`render tile.obj -o out.png --engine trace --environment ${name}`),
      firefly.call("run - --scene work/a.ffscene", JSON.stringify({ op: "import", file: name })),
    ];
    for (const { status, stderr } of refusals) {
      expect(status).toBe(1);
      expect(stderr).toMatch(new RegExp(`${name}: .* cut short`));
    }
  }
  expect(fs.existsSync(path.join(firefly.folder, "work/textures"))).toBe(false);
});
