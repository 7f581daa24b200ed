// Bundles web/viewer, for scripts/build-web.mjs: the files that publishing copies, and the npm package.
import { build, transform } from "esbuild";
import fs from "node:fs";
import { deflateRawSync } from "node:zlib";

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
  `${base85(deflateRawSync(content, { level: 9 }))}</script>\n`;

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
  /** @type {import("esbuild").BuildOptions} */
  const inPage = { format: "iife", define: { "import.meta.url": '"about:blank"' } };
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
  /** @type {(name: string) => Promise<[string, Uint8Array]>} */
  const inlineDecoder = async (name) => {
    const script = await bundle(`web/viewer/viewer-${name}.ts`, {
      ...inPage,
      globalName: "fireflyDecoder",
    });
    return [`viewer-${name}.html`, Buffer.from(embedded(`viewer-${name}.js`, script))];
  };
  return new Map([
    ...scripts,
    ...(await Promise.all(["meshopt", "basis"].map(inlineDecoder))),
    ["viewer-inline.html", Buffer.from(inline.join(""))],
    ["viewer-page.html", fs.readFileSync("web/viewer/viewer-page.html")],
  ]);
}
