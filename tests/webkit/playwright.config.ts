import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: "*.check.ts",
  outputDir: "../../test-results",
  workers: 1,
});
