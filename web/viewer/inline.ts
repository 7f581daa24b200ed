// The viewer for a page that is one file, and makes no request.
import { defineViewer } from "./element";
import { embeddedFile, runScript } from "./embedded";

/** Importing would be a request, of a kind. So these scripts leave their exports in a global. */
async function load(name: string): Promise<unknown> {
  runScript(await embeddedFile(name).text());
  return Reflect.get(window, "fireflyDecoder");
}

const scripts: Record<string, Promise<unknown> | undefined> = {};

defineViewer({
  wasm: () => Promise.resolve(embeddedFile("viewer.wasm")),
  script: async <Exports>(name: string) => (await (scripts[name] ??= load(name))) as Exports,
  file: (uri) => Promise.resolve(embeddedFile(uri)),
});
