// Colourways, and every other row of the Inspector, as a user meets them.
import fs from "node:fs";
import path from "node:path";
import { test as cliTest } from "../cli/program";
import { releaseFolder } from "../released/release";
import { closeScene, expect, test, type User } from "./user";

async function name(user: User, action: string, text: string) {
  await user.menu("Object", "Material", action);
  await user.type(user.page.getByRole("dialog").getByLabel("Name"), text);
  await expect(user.page.getByRole("dialog")).toBeHidden();
}

test("colourways are named, renamed and chosen, also from one of their parts", async ({ user }) => {
  await closeScene(user);
  await user.run(
    { op: "add", shape: "empty", name: "Chair" },
    { op: "add", shape: "cube", name: "Seat", parent: "Chair" },
    { op: "select", target: "Chair" },
  );
  const shown = () => user.get("Chair", "variant");
  const paint = (value: number[]) =>
    user.run({ op: "select", target: "Seat" }, { op: "set", field: "material.base_color", value });
  const twice = user.run({ op: "variant.add", name: "Red", original: "Red" });
  await expect(twice).rejects.toThrow("different names");
  await name(user, "New Variant…", "Red");
  await expect.poll(shown).toBe("Red");
  await paint([1, 0, 0, 1]);
  await name(user, "New Variant…", "Blue");
  await expect.poll(shown).toBe("Blue");
  await paint([0, 0, 1, 1]);
  await name(user, "Rename Variant…", "Navy");
  await expect.poll(shown).toBe("Navy");
  expect(await user.get("Seat", "material.base_color")).toEqual([0, 0, 1, 1]);
  await expect(user.run({ op: "variant.rename", name: "Red" })).rejects.toThrow("already");

  await user.click(user.row("Chair"));
  const list = user.panel("Inspector").getByRole("combobox", { name: "Variant" });
  await expect(list.getByRole("option")).toHaveText(["Default", "Original", "Red", "Navy"]);
  await list.selectOption("Red");
  await expect.poll(() => user.get("Seat", "material.base_color")).toEqual([1, 0, 0, 1]);
  await user.run({ op: "undo", steps: 2 });
  expect(await shown()).toBe("Blue");
});

cliTest("every row of the Inspector names a field that can be read", ({ firefly }) => {
  fs.cpSync(path.join(releaseFolder("0.2"), "workspace"), firefly.folder, { recursive: true });
  const seen = new Set<string>();
  for (const scene of ["Product", "Interior", "Level", "Models"].map((it) => `${it}.ffscene`)) {
    const ids: string[] = firefly.run(scene, { op: "list" })[0].map(({ id }) => id);
    const inspect = (target: string) => [{ op: "select", target }, { op: "inspector.selection" }];
    const replies = firefly.run(scene, ...ids.flatMap(inspect));
    const gets = ids.flatMap((target, i) =>
      replies[2 * i + 1].sections
        .flatMap(({ rows }) => rows ?? [])
        .filter((row) => "value" in row)
        .map((row) => ({ op: "get", target, field: row.path })),
    );
    expect(firefly.run(scene, ...gets)).toHaveLength(gets.length);
    for (const { field } of gets) seen.add(field);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["variant", "note.text", "light.kind"]));
});
