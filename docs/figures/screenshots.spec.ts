// Takes the pictures of the editor in docs/images. `make screenshots` runs it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { User } from "../../tests/panels/user";
import { expect, FIREFLY, ROOT, test } from "../../tests/support/server";

const imagePath = (name: string) => path.join(ROOT, "docs/images", name);

/** Draws the samples that follow a change. */
async function settle(user: User) {
  await user.page.mouse.move(0, 0);
  for (let i = 0; i < 10; i++) await user.page.evaluate(() => window.firefly.frame());
}

test.beforeEach(async ({ page, server }) => {
  await page.setViewportSize({ width: 1600, height: 1000 });
  await page.goto(server.url);
  await page.evaluate(() => window.firefly.ready);
});

test("editor.png", async ({ page }) => {
  const user = new User(page);
  await user.tab("Materials").click();
  await user.run(
    { op: "view.frame", target: "Table" },
    { op: "view.orbit", yaw: 10, pitch: -6 },
    { op: "view.zoom", factor: 0.8 },
    { op: "view.pan", up: 0.05 },
    { op: "select", target: "Table/Top" }, // opens the table in the tree
    {
      op: "material.assign",
      material: "Terracotta",
      target: ["Dining Chair 2/Cushion", "Dining Chair 2/Backrest"],
    },
    { op: "save" },
  );
  await expect(user.row("Top")).toBeVisible();
  await user.run({ op: "select", target: "Dining Chair 2/Cushion" });
  await user.panel("Materials").getByText("Brass").first().click();
  await expect(user.panel("Materials").locator(".thumbnail img").nth(9)).toBeVisible();
  await settle(user);
  await page.screenshot({ path: imagePath("editor.png") });
});

/** What to show of each example in examples/jobs. */
const JOBS: Record<string, (user: User, folder: string) => Promise<unknown>> = {
  "product-shot": (user) =>
    user.run(
      { op: "tool", grid: false, icons: false },
      { op: "set", field: "environment.background_color", value: [0.6, 0.6, 0.6] },
      { op: "view.camera", target: "Front" },
      { op: "select", target: [] },
    ),
  async interior(user) {
    await user.run({ op: "select", target: [] }, { op: "view.camera", target: "Eye Level" });
    await settle(user);
    await expect(user.panel("Scene")).not.toContainText(/Baking|out of date/);
  },
  "game-level": (user) =>
    user.run(
      { op: "view.frame", target: [] },
      { op: "view.zoom", factor: 1.4 },
      { op: "select", target: "Crate" },
    ),
  async "asset-repair"(user, folder) {
    const bytes = [...fs.readFileSync(path.join(folder, "Spoilt.glb"))];
    await user.page.evaluate(
      (bytes) => window.firefly.importFiles([new File([new Uint8Array(bytes)], "Spoilt.glb")]),
      bytes,
    );
    await user.run(
      { op: "model.settings", units: "mm", up: "z", origin: "base" },
      { op: "save" },
      { op: "view.frame" },
    );
    await user.menu("Object", "Repair", "Model Settings…");
  },
};

for (const [job, show] of Object.entries(JOBS))
  test(`${job}.jpg`, async ({ page, server }) => {
    const script = path.join(ROOT, `examples/jobs/${job}.jsonl`);
    const scene = path.join(server.workspace, "Example.ffscene");
    execFileSync(FIREFLY, ["run", script, "--scene", scene], { cwd: server.home });
    const user = new User(page);
    await page.setViewportSize({ width: 1100, height: 660 });
    await user.run({ op: "new", discard: true }, { op: "open", file: "Example.ffscene" });
    for (const panel of ["Workspace", "Materials", "Timeline"]) await user.menu("View", panel);
    await show(user, server.home);
    await settle(user);
    await page.screenshot({ path: imagePath(`${job}.jpg`), quality: 85 });
  });

test("light-ring.jpg", async ({ page }) => {
  const user = new User(page);
  const components: { key: string }[] = await user.run({ op: "fields" });
  test.skip(!components.some(({ key }) => key === "light_ring"), "needs examples/light-ring.patch");

  const script = fs.readFileSync(path.join(ROOT, "examples/light-ring.jsonl"), "utf8");
  await page.setViewportSize({ width: 1400, height: 760 });
  await user.menu("View", "Workspace");
  await user.menu("View", "Materials");
  await user.run(
    { op: "new" },
    ...script
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  await user.run(
    { op: "tool", grid: false },
    { op: "view.frame", target: ["Orb", "Guest"] },
    { op: "view.orbit", yaw: -26, pitch: 20 },
    { op: "view.zoom", factor: 0.82 },
    { op: "select", target: "Guest" },
  );
  await settle(user);
  await page.screenshot({ path: imagePath("light-ring.jpg"), quality: 90 });
});
