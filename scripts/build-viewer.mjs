// Bundles web/viewer, for scripts/build-web.mjs: the files that publishing copies, and the npm package.
import { build, transform } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";

const PACKAGE = "build/viewer";

/** @type {import("esbuild").Plugin} */
const styleAsText = {
  name: "style as text",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: (await transform(fs.readFileSync(path), { loader: "css", minify: true })).code,
      loader: "text",
    })),
};

/** Zopfli takes seconds to save a thirtieth, so its results are kept. @type {(content: Uint8Array) => Buffer} */
function deflated(content) {
  const file = `build/deflated/${createHash("sha256").update(content).digest("hex")}`;
  if (!fs.existsSync(`${file}.deflate`)) {
    fs.mkdirSync("build/deflated", { recursive: true });
    fs.writeFileSync(file, content);
    fs.writeFileSync(`${file}.deflate`, execFileSync("zopfli", ["--deflate", "--i5", "-c", file]));
    fs.rmSync(file);
  }
  return fs.readFileSync(`${file}.deflate`);
}

/** As html_append_base85. @type {(bytes: Buffer) => string} */
function base85(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    const count = Math.min(bytes.length - at, 4);
    for (
      let i = 0, rest = bytes.readUIntLE(at, count);
      i <= count;
      i++, rest = Math.floor(rest / 85)
    )
      text += String.fromCharCode((rest % 85) + (rest % 85 < 25 ? 35 : 36));
  }
  return text;
}

/** @type {(name: string, content: Uint8Array) => string} */
const embedded = (name, content) =>
  `<script type="application/octet-stream" data-file="${name}">` +
  `${base85(deflated(content))}</script>\n`;

/** @type {(files: Map<string, Uint8Array>) => void} */
function writePackage(files) {
  const version = /project\(firefly VERSION (\S+)/.exec(
    fs.readFileSync("CMakeLists.txt", "utf8"),
  )?.[1];
  const manifest = JSON.parse(fs.readFileSync("web/viewer/package/package.json", "utf8"));
  fs.cpSync("web/viewer/package", PACKAGE, { recursive: true });
  fs.writeFileSync(`${PACKAGE}/package.json`, JSON.stringify({ ...manifest, version }, null, 2));
  fs.copyFileSync("LICENSE", `${PACKAGE}/LICENSE`);
  fs.copyFileSync("packaging/third-party-notices.txt", `${PACKAGE}/third-party-notices.txt`);
  for (const [name, content] of files) fs.writeFileSync(`${PACKAGE}/${name}`, content);
}

/**
 * Gives the files by name, all but viewer.wasm.
 * @param {import("esbuild").BuildOptions & {write: false}} common
 * @returns {Promise<Map<string, Uint8Array>>}
 */
export async function buildViewer(common) {
  /** @type {(entry: string, more?: import("esbuild").BuildOptions) => Promise<Uint8Array>} */
  const bundle = async (entry, more = {}) => {
    const plugins = [...(common.plugins ?? []), styleAsText];
    const options = { ...common, entryPoints: [entry], plugins, minify: true, ...more };
    const built = await build({
      format: "esm",
      loader: { ".wasm": "dataurl" },
      ...options,
      write: false,
    });
    return built.outputFiles[0]?.contents ?? new Uint8Array();
  };
  /** The loaders make addresses that they never use, and need something to start from. @type {import("esbuild").BuildOptions} */
  const inPage = { format: "iife", define: { "import.meta.url": '"file:///"' } };
  const wasm = fs.readFileSync("build/wasm/viewer.wasm");
  const scripts = new Map([
    [
      "firefly-viewer.js",
      await bundle("web/viewer/firefly-viewer.ts", { external: ["./viewer-*"] }),
    ],
  ]);
  for (const name of ["meshopt", "draco", "basis"])
    scripts.set(`viewer-${name}.js`, await bundle(`web/viewer/viewer-${name}.ts`));
  writePackage(new Map([...scripts, ["viewer.wasm", wasm]]));

  const inline = [
    embedded("viewer.wasm", wasm),
    embedded("viewer.js", await bundle("web/viewer/inline.ts", inPage)),
    `<script>${Buffer.from(await bundle("web/viewer/unpack.ts", inPage)).toString()}</script>\n`,
  ];
  /** @type {(name: string, entry: string) => Promise<Buffer>} */
  const inlineDecoder = async (name, entry) =>
    Buffer.from(embedded(name, await bundle(entry, { ...inPage, globalName: "fireflyDecoder" })));
  const plainMeshopt = "node_modules/meshoptimizer/meshopt_decoder_reference.js";
  return new Map([
    ...scripts,
    [
      "viewer-meshopt.html",
      await inlineDecoder("viewer-meshopt.js", "web/viewer/viewer-meshopt.ts"),
    ],
    ["viewer-meshopt-plain.html", await inlineDecoder("viewer-meshopt.js", plainMeshopt)],
    ["viewer-basis.html", await inlineDecoder("viewer-basis.js", "web/viewer/viewer-basis.ts")],
    ["viewer-inline.html", Buffer.from(inline.join(""))],
    ["viewer-page.html", fs.readFileSync("web/viewer/viewer-page.html")],
  ]);
}
