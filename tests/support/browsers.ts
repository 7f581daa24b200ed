// Finds the installed browsers. CHROMIUM and FIREFOX in the environment name other ones.
import fs from "node:fs";
import path from "node:path";

function findProgram(setting: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[setting] ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`${names[0]} is not on PATH. Install it, or set ${setting}.`);
  return found;
}

export const findChromium = () =>
  findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);

export const findFirefox = () => findProgram("FIREFOX", ["firefox-esr", "firefox"]);

/** WebGL2 without a GPU, and no traffic but the test's own. */
export const chromiumFlags = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];
