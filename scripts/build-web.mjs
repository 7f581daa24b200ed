// Bundles web/ and build/wasm into the static site build/web, and into build/web.pack, which the
// firefly program embeds. With FIREFLY_DEV set: readable code, source maps and automatic reload.
//
// Everything but index.html and the service worker lies side by side in one folder named after its
// contents, so no cache can mix two versions, and `new URL(NAME, import.meta.url)` finds:
//   NAME.worker.js   from any web/**/NAME.worker.ts
//   NAME.wasm        from build/wasm; its loader is imported as "wasm/NAME"
//   font.ttf         from there too
//   NAME             from web/public
//   the viewer       see build-viewer.mjs
import { build } from "esbuild";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildViewer } from "./build-viewer.mjs";

/** @typedef {Map<string, Uint8Array>} Files contents by relative name */

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const SITE = "build/web";
const PACK = "build/web.pack";
const dev = Boolean(process.env.FIREFLY_DEV);

/** @type {(folder: string) => string[]} */
const filesUnder = (folder) =>
  (fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );

/**
 * By an alias it would count as an ES module, as its package's files are, but it is CommonJS.
 * @type {import("esbuild").Plugin}
 */
const findBasis = {
  name: "find Basis",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^basis\// }, (wanted) => ({
      path: path.resolve("node_modules/three/examples/jsm/libs", wanted.path),
    })),
};

/** @type {import("esbuild").BuildOptions & {write: false}} */
const common = {
  bundle: true,
  minify: !dev,
  target: "es2022",
  outdir: SITE,
  write: false,
  plugins: [findBasis],
  // Preact has React's interface in a tenth of its size, and the first download has a limit.
  alias: { wasm: "./build/wasm", react: "preact/compat", "react-dom": "preact/compat" },
  resolveExtensions: [".tsx", ".ts", ".mjs", ".js", ".css", ".json"],
  external: ["fs", "path", "node:*"], // Emscripten's loaders name these, and use them only in Node
};

/** @returns {Promise<Files>} */
async function buildAssets() {
  const workers = filesUnder("web").filter((file) => file.endsWith(".worker.ts"));
  const { outputFiles } = await build({
    ...common,
    entryPoints: [
      "web/main.tsx",
      "web/offline/offline.ts",
      ...workers,
      ...(dev ? ["web/dev-reload.ts"] : []),
    ],
    entryNames: "[name]",
    format: "esm",
    splitting: true,
    sourcemap: dev,
    loader: { ".wasm": "file", ".svg": "file", ".png": "file", ".woff2": "file" },
    define: { "process.env.NODE_ENV": JSON.stringify(dev ? "development" : "production") },
  });
  const assets = new Map(outputFiles.map((file) => [path.basename(file.path), file.contents]));
  const modules = fs.readdirSync("build/wasm").filter((name) => /\.(wasm|ttf)$/.test(name));
  for (const name of modules) assets.set(name, fs.readFileSync(`build/wasm/${name}`));
  for (const file of filesUnder("web/public"))
    assets.set(path.relative("web/public", file), fs.readFileSync(file));
  return new Map([...assets, ...(await buildViewer(common))]);
}

/** @type {(files: Files) => string} */
function digest(files) {
  const hash = createHash("sha256");
  for (const [name, content] of files) hash.update(`${name}\0${content.length}\0`).update(content);
  return hash.digest("hex").slice(0, 12);
}

/** @returns {Promise<Files>} */
async function buildSite() {
  const assets = await buildAssets();
  const template = fs.readFileSync("web/index.html");
  const version = digest(new Map([...assets, ["index.html", template]]));
  const site = new Map([...assets].map(([name, content]) => [`${version}/${name}`, content]));

  const assetUrls = [...site.keys()];

  const reload = dev ? '<script type="module" src="%ASSETS%/dev-reload.js"></script>' : "";
  const page = template.toString().replace("</head>", `${reload}</head>`);
  site.set("index.html", Buffer.from(page.replaceAll("%ASSETS%", version)));

  const { outputFiles } = await build({
    ...common,
    entryPoints: ["web/offline/service-worker.ts"],
    define: { VERSION: JSON.stringify(version), FILES: JSON.stringify(assetUrls) },
  });
  for (const file of outputFiles) site.set(path.basename(file.path), file.contents);
  return site;
}

/**
 * For each file: its name, a NUL, a 32-bit little-endian size, and that many bytes of gzip.
 * @type {(site: Files) => Buffer}
 */
function pack(site) {
  const records = [...site].flatMap(([name, content]) => {
    const compressed = gzipSync(content, { level: dev ? 1 : 9 });
    const size = Buffer.alloc(4);
    size.writeUInt32LE(compressed.length);
    return [Buffer.from(`${name}\0`), size, compressed];
  });
  return Buffer.concat(records);
}

/** @type {(file: string, content: Uint8Array) => boolean} */
const holds = (file, content) => fs.existsSync(file) && fs.readFileSync(file).equals(content);

// esbuild has already printed its own errors.
const site = await buildSite().catch((error) => {
  if (!error.errors) console.error(error.message);
  process.exit(1);
});
const packed = pack(site);

// Untouched files spare the native build a relink.
if (!holds(PACK, packed) || [...site].some(([name, data]) => !holds(`${SITE}/${name}`, data))) {
  fs.rmSync(SITE, { recursive: true, force: true });
  for (const [name, content] of site) {
    fs.mkdirSync(path.dirname(`${SITE}/${name}`), { recursive: true });
    fs.writeFileSync(`${SITE}/${name}`, content);
  }
  fs.writeFileSync(PACK, packed);
}
