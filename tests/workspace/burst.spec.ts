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
