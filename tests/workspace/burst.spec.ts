import { expect, test } from "./editor";

test("the panels skip most of a script's burst of commands, and show its end", async ({
  editor,
  page,
}) => {
  const countsShown = await page.evaluate(async () => {
    const counts = new Set<string | null | undefined>();
    for (let i = 0; i < 200; i++) {
      await window.firefly.run({ op: "add", shape: "empty", name: `Peg ${i}` });
      counts.add(document.querySelector(".status-line")?.textContent);
    }
    return counts.size;
  });
  expect(countsShown).toBeLessThan(50);
  await expect(page.getByRole("treeitem", { name: "Peg 199" })).toBeInViewport();
  await expect(page.getByText("1 selected of 201 objects")).toBeVisible();
  await editor.reloadedBy(() => page.reload());
  expect(await editor.names()).toHaveLength(201);
});
