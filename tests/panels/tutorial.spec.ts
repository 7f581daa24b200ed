// docs/tutorial.md, step by step.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Picture } from "../support/picture";
import { FIREFLY, ROOT } from "../support/server";
import { expectNear, Hand } from "../viewport/hand";
import { expect, test, type User } from "./user";

/** Where each piece is dragged to, in X and Z, and how high up it is held. Some go past a wall. */
const PLACES = {
  Lamp: [-1.8, -1.4, 1.5],
  Shelf: [1.3, -2.5, 1],
  Chair: [1.5, -0.3, 0.42],
  Table: [0.2, -0.2, 0.5],
  Sofa: [0.2, 2.2, 0.45],
};

/** As docs/tutorial.md says to make them. */
function makeFurniture(): string[] {
  const folder = test.info().outputPath("furniture");
  fs.mkdirSync(folder, { recursive: true });
  const script = path.join(ROOT, "examples/furniture.jsonl");
  execFileSync(FIREFLY, ["run", script, "--scene", "work/furniture.ffscene"], { cwd: folder });
  return Object.keys(PLACES).map((name) => path.join(folder, `${name}.glb`));
}

async function find(user: User, words: string) {
  await user.press("Control+k");
  await user.type(user.page.getByRole("dialog").locator("input"), words);
}

const parts: Record<string, (user: User) => Promise<void>> = {
  Start: (user) => user.press("Alt+n"),
  async Room(user) {
    await find(user, "room");
    const form = user.page.getByRole("region", { name: "Room", exact: true });
    await user.type(form.getByLabel("Width"), "4.2");
    await user.type(form.getByLabel("Depth"), "350 cm");
    await user.click(user.button("Apply"));
  },
  Door: (user) => find(user, "door"),
  Window: (user) => find(user, "window"),
  async Floor(user) {
    user.steps++;
    await new Hand(user.page).click([0.5, 0, -0.8]);
    await find(user, "tiles");
  },
  async Furniture(user) {
    const chooser = user.page.waitForEvent("filechooser");
    await user.press("Control+Shift+o");
    await (await chooser).setFiles(makeFurniture());
    user.steps++;
    await expect
      .poll(() => user.names("list"))
      .toEqual(expect.arrayContaining(Object.keys(PLACES)));
    await user.click(user.button("Set them side by side"));
  },
  async Arrange(user) {
    const hand = new Hand(user.page);
    for (const [name, [x, z, height]] of Object.entries(PLACES)) {
      const { min, max } = (await user.run({ op: "info", target: name })).bounds;
      const grip = [(min[0] + max[0]) / 2, height, (min[2] + max[2]) / 2];
      user.steps++;
      await hand.drag(await hand.at(grip), await hand.at([x, height, z]));
      expect(await user.names("selection")).toEqual([name]);
    }
  },
  Plan: (user) => find(user, "plan with"),
  Fit: (user) => find(user, "show gaps"),
  async Render(user) {
    await user.click(user.tab("Render"));
    // A small and rough picture is enough to check.
    await user.run(
      { op: "set", field: "render.samples", value: 16 },
      { op: "set", field: "render.width", value: 640 },
      { op: "set", field: "render.height", value: 360 },
    );
    await user.click(user.button("Render"));
    await expect(user.panel("Render")).toContainText("Done");
  },
};

test("the tutorial builds, furnishes and draws a room in 30 steps or fewer", async ({ user }) => {
  test.slow();
  // Playwright starts to intercept choosers some time after the first listener, which a key can beat.
  user.page.on("filechooser", () => undefined);
  const tutorial = fs.readFileSync(path.join(ROOT, "docs/tutorial.md"), "utf8");
  const table = [...tutorial.matchAll(/^\| (.+?) \|.*\| (\d+) \|$/gm)];
  expect(table.map(([, part]) => part)).toEqual(Object.keys(parts));
  for (const [, part, steps] of table) {
    const before = user.steps;
    await parts[part](user);
    expect(user.steps - before, part).toBe(Number(steps));
  }
  expect(tutorial).toContain(`That is ${user.steps} steps`);
  expect(user.steps).toBeLessThanOrEqual(30);

  expectNear(await user.run({ op: "size", target: "Room", inside: true }), [4.2, 2.5, 3.5], 1e-5);
  expect(await user.get(["Door", "Window"], "opening.width")).toEqual([0.9, 1.2]);
  const [tiles] = await user.get("Floor", "mesh.materials");
  expect(await user.get(tiles, "material.tile_size")).toBe(0.6);
  const gaps = await user.run({ op: "gaps", target: "Sofa" });
  expect(gaps).toMatchObject({ front: 0, overlaps: null });
  expect(gaps.left + gaps.right).toBeCloseTo(4.2 - 2.1, 3);

  // Down the middle: paper, the dimensions' ink, the floor, the sofa, a cut wall, and paper again.
  const shown = user.panel("Render").getByRole("img", { name: "Rendered picture" });
  const png = await shown.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL().split(",")[1]);
  const picture = new Picture(Buffer.from(png, "base64"));
  const kinds = Array.from({ length: picture.height }, (_, y) => {
    const [red, , blue] = picture.at(Math.round(0.41 * picture.width), y);
    return blue > 235 ? "p" : blue > red + 40 ? "S" : red < 90 ? "#" : "f";
  });
  expect(kinds.join("")).toMatch(/^p{5}.*[#f].*p{10}.*#{3}.*f{60}.*S{15}.*#{3}.*p{40}$/);
});
