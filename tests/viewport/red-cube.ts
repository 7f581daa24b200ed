// The least picture by which to tell that drawing and picking work.
import { expect, type Hand } from "./hand";

export async function addRedCube(hand: Hand) {
  await hand.run({ op: "add", shape: "cube", name: "Box" });
  await hand.run({ op: "material.create", target: "Box", values: { base_color: [1, 0, 0, 1] } });
  await hand.run({ op: "select", target: [] });
}

export async function expectRedAndPickable(hand: Hand, clicked = [0, 0, 0]) {
  const redness = async () => {
    const [red, green] = await hand.colorAt(await hand.at([0, 0, 0]));
    return red - green;
  };
  await expect.poll(redness).toBeGreaterThan(80);
  await hand.click(clicked);
  expect(await hand.names("selection")).toEqual(["Box"]);
  await hand.press("Escape");
}
