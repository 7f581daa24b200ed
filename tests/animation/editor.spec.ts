// Animating in the editor, with a real mouse and keys.
import type { Page } from "@playwright/test";
import fs from "node:fs";
import { boxOf, closeScene, expect, test, type User } from "../panels/user";
import { PUPPET, threePose, validationErrors } from "../support/gltf";
import { probe } from "../support/video";
import { Hand } from "../viewport/hand";
import { Editor } from "../workspace/editor";

const mark = (page: Page, name: string) => page.getByRole("option", { name, exact: true });
const goTo = (user: User, seconds: number) =>
  user.type(user.page.getByRole("textbox", { name: "Time", exact: true }), String(seconds));
const times = async (user: User) => (await user.run({ op: "keys" })).map(({ time }) => time);

async function dropPuppet(user: User) {
  await new Editor(user.page).drop([PUPPET]);
  await expect(user.row("puppet")).toBeVisible();
  await user.run({ op: "set", field: "transform.position", value: [0, 0, 0] });
}

async function startWithKeys(user: User) {
  await closeScene(user);
  await user.run({ op: "add", shape: "cube" });
  await user.click(user.button("Key Position"));
  await goTo(user, 2);
  await user.type("Position X", "4");
  expect(await times(user)).toEqual([0, 2]);
}

async function dragBy(
  page: Page,
  name: string,
  x: number,
  y: number,
  meanwhile?: () => Promise<void>,
) {
  const box = await boxOf(mark(page, name).first());
  const from: [number, number] = [box.x + box.width / 2, box.y + box.height / 2];
  await new Hand(page).drag(from, [from[0] + x, from[1] + y], "left", meanwhile);
}

test("keys are dragged, copied, eased and deleted in the dope sheet", async ({ user, page }) => {
  await startWithKeys(user);
  const [first, last] = await Promise.all(
    [0, 2].map((time) => boxOf(mark(page, `Cube Position at ${time} s`))),
  );
  const second = (last.x - first.x) / 2;
  await dragBy(page, "Cube Position at 2 s", second, 0, () => user.press("Escape"));
  expect(await times(user)).toEqual([0, 2]);
  await dragBy(page, "Cube Position at 2 s", second, 0);
  expect(await times(user)).toEqual([0, 3]);

  await user.click(mark(page, "Cube Position at 0 s"));
  await page.getByLabel("Easing").selectOption("step");
  await user.click(mark(page, "Cube Position at 0 s"));
  await user.press("ControlOrMeta+c");
  const ruler = await boxOf(page.getByLabel("Time ruler"));
  await page.mouse.click(first.x + first.width / 2 + second, ruler.y + 5);
  await expect(user.field("Position X")).toHaveValue("0");
  await user.press("ControlOrMeta+v");
  await expect.poll(() => times(user)).toEqual([0, 1, 3]);

  await user.press("Delete");
  await user.reload();
  expect([await times(user), await user.names("list")]).toEqual([[0, 3], ["Cube"]]);
  await user.press("ControlOrMeta+z");
  await expect.poll(() => times(user)).toEqual([0, 1, 3]);
});

test("a value is dragged in the curve view, as one step", async ({ user, page }) => {
  await startWithKeys(user);
  await user.click(user.button("Curves"));
  await dragBy(page, "4 at 2 s", 0, 30);
  expect((await user.get("Cube", "transform.position"))[0]).toBeLessThan(3.5);
  await user.press("ControlOrMeta+z");
  await expect(user.field("Position X")).toHaveValue("4");
});

test("Space plays without an edit, and a click finds the posed mesh", async ({ user, page }) => {
  const hand = new Hand(page);
  await dropPuppet(user);
  await user.panel("Inspector").getByLabel("Clip", { exact: true }).selectOption("Bend");
  await user.run({ op: "select", target: [] }, { op: "view.look", from: "front" }, { op: "save" });
  await hand.canvas.click({ position: { x: 20, y: 80 } });
  await user.press("Space");
  await expect.poll(() => user.run({ op: "timeline.now" })).toBeGreaterThan(0);
  await user.press("Space");
  expect(await new Editor(page).warnsOnLeaving()).toBe(false);
  await expect(page.getByText("unsaved")).toBeHidden();

  await user.run({ op: "time", seconds: 0.99 });
  await hand.frame();
  await hand.click([0, 1.8, 0]);
  expect(await user.names("selection")).toEqual([]);
  await hand.click([0.8, 1, 0]);
  await expect.poll(() => user.names("selection")).toEqual(["puppet"]);
});

test("a character walks while the camera follows, into a video and a GLB", async ({ user, page }, {
  outputDir,
}) => {
  const editor = new Editor(page);
  fs.mkdirSync(outputDir, { recursive: true });
  await dropPuppet(user);
  await user.panel("Inspector").getByLabel("Clip", { exact: true }).selectOption("Hop");
  await user.click(user.row("puppet"));
  await user.panel("Inspector").getByLabel("Clip", { exact: true }).focus();
  await user.press("k");
  await goTo(user, 2);
  await user.type("Position Z", "6");
  await user.menu("Animate", "Follow with the Camera");
  await user.type(page.getByRole("textbox", { name: "Frame rate" }), "3");

  for (const engine of ["Trace", "Raster"]) {
    await user.menu("Animate", "Render Video…");
    for (const [name, value] of [
      ["Width", "65"],
      ["Height", "48"],
    ])
      await user.type(editor.dialog.getByRole("textbox", { name }), value);
    await editor.dialog.getByLabel("Engine").selectOption({ label: engine });
    const video = await editor.download(outputDir, () => editor.click("Render"));
    expect(probe(video)).toEqual({ frames: 6, seconds: 2, width: 66 });
    await expect(editor.dialog).toBeHidden();
  }

  await editor.fileMenu("Export…");
  const glb = await editor.download(outputDir, () => editor.click("Export Scene"));
  expect(await validationErrors(glb)).toEqual([]);
  const { bounds } = await threePose(glb, 0, 1);
  expect(bounds.min).toEqual([-0.25, 1, 2.75].map((value) => expect.closeTo(value, 3)));
});

test("Stop keeps the numbered pictures so far", async ({ user, page, idleServer }) => {
  const editor = new Editor(page);
  await user.run(
    { op: "add", shape: "cube" },
    ...["width", "height"].map((side) => ({ op: "set", field: `render.${side}`, value: 64 })),
    { op: "animate.turn", seconds: 600 },
  );
  await user.menu("Animate", "Render Video…");
  await user.type(editor.dialog.getByRole("textbox", { name: "Length" }), "500");
  await expect(editor.dialog).toContainText("in 15000 frames");
  await editor.dialog.getByLabel("Save as").selectOption("pictures");
  await editor.click("Render");
  await expect(editor.dialog).toContainText(/[2-9]\d* of 15000 frames · .* left/);
  await editor.click("Stop");
  await expect(editor.status).toContainText(/Saved renders.empty.*of 15000 frames/);
  const count = Number(/with (\d+) of/.exec(await editor.status.innerText())?.[1]);
  expect(fs.readdirSync(`${idleServer.workspace}/renders/empty`)).toHaveLength(count);
});
