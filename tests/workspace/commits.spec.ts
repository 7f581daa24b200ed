// A tab that dies in the middle of a commit, and one that is only slow.
import type { BrowserContext } from "@playwright/test";
import { builtSite, StaticSite } from "../support/static-site";
import { Editor, expect, info, put, square, test } from "./editor";

declare global {
  interface Window {
    stall: { movesLeft: number; hasStalled: boolean; resume(): void };
  }
}

/** Lets `window.stall` hold back the nth rename, on the server or in the browser's storage. */
function addStall(): void {
  const stall = (window.stall = { movesLeft: -1, hasStalled: false, resume() {} });
  const turn = async () => {
    if (stall.movesLeft-- !== 0) return;
    stall.hasStalled = true;
    await new Promise<void>((resume) => (stall.resume = resume));
  };
  const { fetch } = window;
  window.fetch = async (url, init) => {
    if (String(url).startsWith("/api/move")) await turn();
    return fetch(url, init);
  };
  if (!isSecureContext) return; // a new tab is blank at first
  const handles = FileSystemFileHandle.prototype as unknown as {
    move(...to: unknown[]): Promise<void>;
  };
  const { move } = handles;
  handles.move = async function (...to) {
    await turn();
    return move.apply(this, to);
  };
}

async function saveSceneWithModel(editor: Editor): Promise<void> {
  await editor.run({ op: "new" });
  await editor.page.evaluate(
    (text) => window.firefly.importFiles([new File([text], "board.obj")]),
    square(1),
  );
  await editor.run({ op: "save", file: "Shed" });
}

/** A new tab that has begun a re-import, and whether it has stalled or got to the end. */
async function stallReimport(context: BrowserContext, url: string, width: number, moves: number) {
  const page = await context.newPage();
  const editor = await new Editor(page).visit(url);
  await page.evaluate((moves) => (window.stall.movesLeft = moves), moves);
  const file = put(test.info().outputPath(`${width}/board.obj`), square(width));
  await editor.choose(file, () => editor.tileMenu("board, Model", "Re-import from…"));

  const hasStalled = () => page.evaluate(() => window.stall.hasStalled);
  const hasEnded = async () => (await editor.run({ op: "info" })).bounds.max[1] >= width;
  await expect.poll(async () => (await hasStalled()) || hasEnded()).toBe(true);
  return { page, hasStalled: await hasStalled() };
}

/** A closed tab's locks are let go one by one, some time after it has gone. */
const isAnyCommitLocked = ({ page }: Editor) =>
  page.evaluate(async () =>
    (await navigator.locks.query()).held?.some(({ name }) => name?.startsWith("firefly commit")),
  );

async function modelWidth(editor: Editor): Promise<number> {
  await editor.run({ op: "refresh" });
  const { bounds, triangles, warnings } = await editor.run({ op: "info" });
  expect({ triangles, warnings }).toEqual({ triangles: 2, warnings: [] });
  return bounds.max[0] - bounds.min[0];
}

for (const backEnd of ["server", "browser's storage"])
  test.describe(`in the ${backEnd}`, () => {
    let site: StaticSite;
    let url: string;
    test.beforeEach(async ({ context, server }) => {
      await context.addInitScript(addStall);
      site = await new StaticSite(builtSite()).start();
      url = backEnd === "server" ? server.url : site.url;
    });
    test.afterEach(() => site.stop());

    test("a tab that dies at any rename of a re-import leaves the old model or the new", async ({
      page,
      context,
    }) => {
      test.slow();
      const editor = await new Editor(page).visit(url);
      await saveSceneWithModel(editor);
      const outcomes = new Set<string>();
      for (let moves = 0, width = 1, hasStalled = true; hasStalled; moves++) {
        const other = await stallReimport(context, url, moves + 2, moves);
        await other.page.close();
        await expect.poll(() => isAnyCommitLocked(editor)).toBe(false);
        hasStalled = other.hasStalled;
        await page.bringToFront();
        const found = await modelWidth(editor);
        expect([width, moves + 2]).toContain(found);
        if (hasStalled) outcomes.add(found === width ? "old" : "new");
        width = found;
      }
      expect([...outcomes]).toEqual(["old", "new"]);
    });

    test("a slow tab's commit is not taken for a dead one", async ({ page, context }) => {
      const editor = await new Editor(page).visit(url);
      await saveSceneWithModel(editor);
      const other = await stallReimport(context, url, 2, 0);
      const refreshed = editor.run({ op: "refresh" });
      await other.page.evaluate(() => window.stall.resume());
      await refreshed;
      await expect.poll(() => modelWidth(editor)).toBe(2);
    });
  });

test("the program settles a dead tab's commit", async ({ page, context, server }) => {
  await context.addInitScript(addStall);
  await saveSceneWithModel(await new Editor(page).visit(server.url));
  await page.close();
  const other = await stallReimport(context, server.url, 2, 1);
  await other.page.close();
  expect(info(`${server.workspace}/Shed.ffscene`)).toMatchObject({ triangles: 2, warnings: [] });
});
