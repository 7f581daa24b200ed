// The Scene gives and takes the room of panels that come and go, and each returns to its place.
import { expectNear } from "../viewport/hand";
import { boxOf, expect, test, type User } from "./user";

test.use({ viewport: { width: 1366, height: 680 } });

const placeOf = async (user: User, title: string) => Object.values(await boxOf(user.panel(title)));

const expectAt = (user: User, title: string, place: number[]) =>
  expect(async () => expectNear(await placeOf(user, title), place, 3), title).toPass({
    timeout: 20_000,
  });

async function float(user: User, title: string) {
  await user.page.keyboard.down("Shift");
  await user.tab(title).hover();
  await user.page.mouse.down();
  await user.page.mouse.move(600, 160, { steps: 3 });
  await user.page.mouse.up();
  await user.page.keyboard.up("Shift");
}

test("a side panel's room goes to the Scene, and comes back from it", async ({ user }) => {
  const [scene, objects, inspector] = [
    await placeOf(user, "Scene"),
    await placeOf(user, "Objects"),
    await placeOf(user, "Inspector"),
  ];
  await user.menu("View", "Inspector");
  await expectAt(user, "Objects", objects);
  await user.menu("View", "Inspector");
  await expectAt(user, "Scene", scene);

  for (const title of ["Objects", "History"]) await user.menu("View", title);
  await expectAt(user, "Inspector", inspector);
  await user.menu("View", "Objects");
  await expectAt(user, "Scene", scene);

  await float(user, "Inspector");
  await expectAt(user, "Objects", objects);
  expect((await boxOf(user.panel("Scene"))).width).toBeGreaterThan(1100);
  const floating = await placeOf(user, "Inspector");
  await user.menu("View", "Inspector");
  await user.menu("View", "Inspector");
  await expectAt(user, "Inspector", floating);
  await user.menu("View", "History");
  await expectAt(user, "Inspector", floating);

  await user.menu("View", "Reset Layout");
  await expectAt(user, "Inspector", inspector);
});

test("a panel that was moved reopens there, after a reload too", async ({ user }) => {
  const objects = await boxOf(user.panel("Objects"));
  const foot = { x: objects.width / 2, y: objects.height - 40 };
  await user.drag(user.tab("Inspector"), user.panel("Objects"), foot);
  await expect.poll(async () => (await boxOf(user.panel("Inspector"))).y).toBeGreaterThan(200);
  expect((await boxOf(user.panel("Objects"))).width).toBeLessThan(300);
  const [moved, scene] = [await placeOf(user, "Inspector"), await placeOf(user, "Scene")];

  await user.menu("View", "Inspector");
  await user.reload();
  await user.menu("View", "Inspector");
  await expectAt(user, "Inspector", moved);
  await expectAt(user, "Scene", scene);
});
