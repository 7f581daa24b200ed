import { defineConfig } from "@playwright/test";
import { chromiumFlags, findChromium } from "./tests/support/browsers";

// In a locale without UTF-8, Chromium cannot store a file whose name is not ASCII.
process.env.LC_ALL = "C.UTF-8";

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.spec.ts",
  workers: 2,
  // Only there to end a hang: software GL on a busy machine is many times slower than usual.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: chromiumFlags },
  },
});
