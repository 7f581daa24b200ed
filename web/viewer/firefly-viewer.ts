// The viewer for a site: its files come from the network. Each is spelt out, for a site's own bundler
// to find.
import { defineViewer } from "./element";

const scripts: Record<string, () => Promise<unknown>> = {
  "viewer-meshopt.js": () => import("./viewer-meshopt.js"),
  "viewer-draco.js": () => import("./viewer-draco.js"),
  "viewer-basis.js": () => import("./viewer-basis.js"),
};

defineViewer({
  wasm: () => fetch(new URL("viewer.wasm", import.meta.url)),
  script: async <Exports>(name: string) => (await scripts[name]?.()) as Exports,
  file: async (uri, model, signal) =>
    fetch(new URL(uri, new URL(model, document.baseURI)), { signal }),
});
