// Edits in the panels that must keep a shape, or ask or warn before a prefab loses something.
import fs from "node:fs";
import path from "node:path";
import { closeScene, expect, test, type User } from "./user";

test.beforeEach(({ user }) => closeScene(user));

/** Seat and Guest are instances of Chair, which has the parts Leg and Back. */
const makeChairs = (user: User) =>
  user.run(
    { op: "add", shape: "cube", name: "Seat" },
    { op: "add", shape: "cylinder", name: "Leg", parent: "Seat" },
    { op: "add", shape: "cube", name: "Back", parent: "Seat" },
    { op: "prefab.create", target: "Seat", name: "Chair" },
    { op: "prefab.place", prefab: "Chair", name: "Guest" },
  );

test("a turned cone that is dragged under a slab keeps its shape, and shows its shear", async ({
  user,
}) => {
  await user.run(
    { op: "add", shape: "cube", name: "Slab", scale: [2, 0.1, 1] },
    { op: "add", shape: "cone", name: "Cone", angles: [20, 30, 45] },
  );
  const before = await user.run({ op: "info" });
  await expect(user.field("Shear X")).toBeHidden();
  await user.drag(user.row("Cone"), user.row("Slab"));
  await expect(user.field("Shear X")).toBeVisible();
  expect((await user.run({ op: "info" })).surface_area).toBeCloseTo(before.surface_area, 3);
});

test("applying from two instances that disagree asks whose values count", async ({
  user,
  page,
}) => {
  const legs = ["Seat/Leg", "Guest/Leg", "Third/Leg"];
  await makeChairs(user);
  await user.run(
    { op: "prefab.place", prefab: "Chair", name: "Third" },
    { op: "set", target: legs[0], field: "transform.scale.x", value: 2 },
    { op: "set", target: legs[1], field: "transform.scale.x", value: 3 },
    { op: "select", target: ["Seat", "Guest"] },
  );
  await user.menu("Object", "Prefab", "Apply to Prefab");
  await expect(page.getByRole("dialog")).toContainText('disagree about Scale of "Leg"');
  await user.click(user.button("Cancel"));
  expect(await user.get(legs, "transform.scale.x")).toEqual([2, 3, 1]);

  await user.menu("Object", "Prefab", "Apply to Prefab");
  await user.click(page.getByRole("radio", { name: "Guest" }));
  await user.click(user.button("Apply"));
  await expect.poll(() => user.get(legs, "transform.scale.x")).toEqual([2, 3, 3]);
  await user.press("ControlOrMeta+z");
  expect(await user.get(legs, "transform.scale.x")).toEqual([2, 3, 1]);
});

test("reordering a row inside an instance says that it was unpacked", async ({ user, page }) => {
  await makeChairs(user);
  await user.run({ op: "select", target: "Guest/Leg" });
  await user.click(user.row("Leg").last());
  await user.press("Alt+ArrowDown");
  await expect(page.locator(".status-line")).toContainText(
    '"Guest" was unpacked, and no longer follows "Chair"',
  );
  await user.press("ControlOrMeta+z");
  await expect(page.locator(".instance-bar")).toContainText("Chair");
});

test("an instance of a variant names the variant's base", async ({ user, page }) => {
  await makeChairs(user);
  await expect(page.locator(".instance-bar")).not.toContainText("Variant");
  await user.run({ op: "prefab.create", name: "Armchair" });
  await expect(page.locator(".instance-bar")).toContainText("Variant of Chair");
});

test("Make Unique in one material's section leaves the other shared", async ({
  user,
  idleServer: { workspace },
}) => {
  const obj = "o Stool\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Oak\nf 1 2 3\nusemtl Wool\nf 3 2 1\n";
  fs.writeFileSync(path.join(workspace, "seat.obj"), `mtllib seat.mtl\n${obj}`);
  fs.writeFileSync(path.join(workspace, "seat.mtl"), "newmtl Oak\nnewmtl Wool\n");
  await user.run(
    { op: "refresh" },
    { op: "prefab.place", prefab: "seat", name: "A" },
    { op: "prefab.place", prefab: "seat", name: "B" },
    { op: "select", target: "B/Stool" },
  );
  await expect(user.button("Make Unique")).toHaveCount(2);
  await user.click(user.button("Make Unique").last());
  await expect(user.button("Make Unique")).toHaveCount(1);
  expect(await user.get("B/Stool", "mesh.materials")).toEqual([null, expect.any(String)]);
});
