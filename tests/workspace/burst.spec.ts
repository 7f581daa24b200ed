import { expect, test } from "./editor";

test("the panels skip most of a script's burst of commands, and show its end", async ({
  editor,
  page,
}) => {
  // The burst is one turn of the event loop, however fast the machine: no timer or message runs in it.
  const countsShown = await page.evaluate(async () => {
    const counts = new Set<string | null | undefined>();
    const replies = [];
    for (let i = 0; i < 200; i++) {
      replies.push(window.firefly.run({ op: "add", shape: "empty", name: `Peg ${i}` }));
      for (let tick = 0; tick < 20; tick++) await Promise.resolve(); // React draws in a microtask
      counts.add(document.querySelector(".status-line")?.textContent);
    }
    await Promise.all(replies);
    return counts.size;
  });
  // The first twenty changes of a turn are shown at once, and the rest after it.
  expect(countsShown).toBeGreaterThan(1);
  expect(countsShown).toBeLessThanOrEqual(21);
  await expect(page.getByRole("treeitem", { name: "Peg 199" })).toBeInViewport();
  await expect(page.getByText("1 selected of 201 objects")).toBeVisible();
  await editor.reloadedBy(() => page.reload());
  expect(await editor.names()).toHaveLength(201);
});

test("three hundred models arrive in one drop", async ({ page, editor }) => {
  const ids = await page.evaluate(() => {
    const text = (i: number) => `v 0 0 0\nv 1 0 0\nv 0 ${i + 1} 0\nf 1 2 3\n`;
    const files = Array.from({ length: 300 }, (_, i) => new File([text(i)], `${i}.obj`));
    return window.firefly.importFiles(files);
  });
  expect(new Set(ids).size).toBe(300);
  expect(await editor.run({ op: "info" })).toMatchObject({ triangles: 312 });
});
