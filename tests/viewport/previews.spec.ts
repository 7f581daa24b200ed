// The tracer in the viewport: the Traced view, and baked light.
import { expect, test, type Hand } from "./hand";

const set = (field: string, value: unknown, target?: string) => ({
  op: "set",
  target,
  field,
  value,
});

/** Only light that the tracer has followed reaches the floor. */
async function lightFloorByGlow(hand: Hand) {
  await hand.run(set("environment.sky", "none"));
  await hand.run({ op: "add", shape: "plane", name: "Floor", scale: [4, 1, 4] });
  await hand.run({ op: "add", shape: "cube", name: "Lamp", position: [0, 0.7, 0] });
  const values = { emissive: [1, 0, 0], emissive_strength: 5 };
  await hand.run({ op: "material.create", name: "Glow", target: "Lamp", values });
  await hand.run({ op: "select", target: [] });
  await hand.run({ op: "view.frame" });
}

async function expectFloor(hand: Hand, color: "red" | "green" | "black") {
  const name = async () => {
    const [red, green] = await hand.colorAt(await hand.at([0.9, 0, 0.3]));
    return red > green + 60
      ? "red"
      : green > red + 60
        ? "green"
        : red + green < 20
          ? "black"
          : "other";
  };
  await expect.poll(name).toBe(color);
}

test("the Traced view follows edits, keeps picking, and sends a mesh only once", async ({
  hand,
  page,
}) => {
  await lightFloorByGlow(hand);
  await hand.run({ op: "add", shape: "sphere", name: "Ball", position: [-1.5, 0.5, -1] });
  await expectFloor(hand, "black");
  const sizes = await page.evaluateHandle(() => {
    const sizes: number[] = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, options) {
      if (message?.job) sizes.push(message.job.frame.size);
      post.call(this, message, options as StructuredSerializeOptions);
    };
    return sizes;
  });
  await hand.canvas.focus();
  await hand.press("t");
  await expectFloor(hand, "red");

  await hand.click([0, 1.2, 0]);
  expect(await hand.names("selection")).toEqual(["Lamp"]);
  expect(await sizes.jsonValue()).toHaveLength(1); // selecting starts nothing again
  await hand.run(set("material.emissive", [0, 1, 0], "Glow"));
  await expectFloor(hand, "green");
  await hand.run({ op: "move", target: "Lamp", by: [0, -9, 0] });
  await expectFloor(hand, "black");
  await hand.press("ControlOrMeta+z");
  await expectFloor(hand, "green");
  const [first, ...later] = await sizes.jsonValue();
  expect(Math.max(...later)).toBeLessThan(first / 2);

  await hand.run({ op: "add", shape: "cylinder", position: [0.9, 0, 0.3], material: "Glow" });
  await hand.run({ op: "delete", target: "Lamp" });
  await hand.run(set("material.emissive", [1, 0, 0], "Glow"));
  await hand.run({ op: "select", target: [] });
  await expectFloor(hand, "red");
  await hand.press("Shift+T");
  await expect
    .poll(() => page.workers().filter((worker) => /film|trace/.test(worker.url())))
    .toEqual([]);
});

test("light is baked in the background, says when it is stale, and comes back after a reload", async ({
  hand,
  page,
}) => {
  await lightFloorByGlow(hand);
  await expectFloor(hand, "black");
  for (const name of ["View", "Light"])
    await page.getByRole("menuitem", { name, exact: true }).click();
  await page.getByRole("menuitemcheckbox", { name: "Baked Light" }).click();
  await expectFloor(hand, "red");

  await hand.run(set("material.emissive", [0, 1, 0], "Glow"));
  await page
    .getByText(/out of date/)
    .first()
    .waitFor();
  await hand.run({ op: "work.cancel" });
  await expect(page.getByText("Baked light is out of date", { exact: true })).toBeVisible();
  await expectFloor(hand, "red");

  await page.reload();
  await expectFloor(hand, "green");
  await hand.run(set("environment.quality", "plain"));
  await expectFloor(hand, "black");
  await page.reload();
  expect(await hand.run({ op: "get", field: "environment.quality" })).toBe("plain");
  await hand.run({ op: "new" });
  expect(await hand.run({ op: "get", field: "environment.quality" })).toBe("refined");
});
