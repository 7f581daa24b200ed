// Real Firefox, driven by Puppeteer. Headless Firefox has no WebGL2, so it runs under Xvfb.
//
//     await withFirefox(async (page) => { await page.goto(server.url); });
import puppeteer, { type Page } from "puppeteer-core";
import { findFirefox } from "./browsers";
import { withDisplay } from "./display";

/** Only there to end a hang. Firefox compiles each shader slowly, and meanwhile draws no frames. */
const PATIENCE_MS = 180_000;

/**
 * Gives `work` a page in a fresh profile, and closes everything afterwards. The size is set here
 * because `page.setViewport` fails in Firefox 140.
 */
export function withFirefox<T>(
  work: (page: Page) => Promise<T>,
  defaultViewport = { width: 1280, height: 800 },
): Promise<T> {
  return withDisplay(async (DISPLAY) => {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: findFirefox(),
      headless: false,
      env: { ...process.env, DISPLAY, MOZ_ENABLE_WAYLAND: "0" },
      defaultViewport,
      extraPrefsFirefox: { "webgl.force-enabled": true },
      timeout: PATIENCE_MS,
      protocolTimeout: 2 * PATIENCE_MS,
    });
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      return await work(page);
    } finally {
      await browser.close();
    }
  });
}
