// A file of clips alone, given to a character with the same joint names.
import fs from "node:fs";
import path from "node:path";
import { expect, test as cli } from "../cli/program";
import { PUPPET, validationErrors } from "../support/gltf";
import { put, test } from "../workspace/editor";

/** The puppet without its clips, and its first clip without the puppet, as Mixamo gives them. */
function splitPuppet(folder: string): [string, string] {
  const whole = () => JSON.parse(fs.readFileSync(PUPPET, "utf8"));
  const [body, moves] = [whole(), whole()];
  delete body.animations;
  moves.animations = [{ ...moves.animations[0], name: "mixamo.com" }];
  moves.nodes = moves.nodes.map((node) => ({
    ...node,
    name: `rig1:${node.name}`,
    mesh: undefined,
    skin: undefined,
    weights: undefined,
  }));
  return [
    put(path.join(folder, "Body.gltf"), JSON.stringify(body)),
    put(path.join(folder, "Waving.gltf"), JSON.stringify(moves)),
  ];
}

cli(
  "it plays as the character's own would, through a rename, a prefab, unpacking and export",
  async ({ firefly }) => {
    const [body, moves] = splitPuppet(firefly.path("in"));
    const posed = (file: string, clip: string) =>
      JSON.parse(firefly.succeed(["info", file, "--json", "--clip", clip, "--at", "0.6"]).stdout)
        .bounds;
    const wanted = posed(PUPPET, "0");
    expect(wanted).not.toEqual(firefly.info(PUPPET).bounds);
    const steps = [
      [
        { op: "import", file: body, name: "Hero" },
        { op: "import", file: moves },
        { op: "clip.borrow", target: "Hero", from: "Waving" },
      ],
      [{ op: "asset.rename", asset: "LENDER", name: "Hello" }],
      [{ op: "prefab.create", target: "Hero" }],
      [{ op: "prefab.unpack", target: "Hero" }],
      [{ op: "prefab.unpack", target: "Hero" }],
    ];
    for (const step of steps) {
      const lender = () => /"lenders":\["(\w+)/.exec(firefly.read("s.ffscene").toString())?.[1];
      firefly.run(
        "s.ffscene",
        ...step.map((command) => ("asset" in command ? { ...command, asset: lender() } : command)),
      );
      firefly.succeed(["convert", "s.ffscene", "out.glb"]);
      expect(await validationErrors(firefly.path("out.glb"))).toEqual([]);
      for (const file of ["s.ffscene", "out.glb"])
        for (const [axis, value] of posed(file, "Waving").max.entries())
          expect(value, `${file} after ${step[0].op}`).toBeCloseTo(wanted.max[axis], 4);
    }
  },
);

test("dropping it offers it to the character, as one undo step", async ({ editor, server }) => {
  const [body, moves] = splitPuppet(path.join(server.home, "in"));
  await editor.run({ op: "new" });
  await editor.drop([body]);
  await expect.poll(() => editor.names()).toContain("Body");
  await editor.drop([moves]);
  await editor.page.getByRole("button", { name: "Body", exact: true }).click();
  await expect
    .poll(() => editor.run({ op: "get", target: "Body", field: "animation.clip" }))
    .toBe("Waving");
  expect(await editor.names()).not.toContain("Waving");
  await editor.run({ op: "undo" });
  expect(await editor.names()).toContain("Waving");
});
