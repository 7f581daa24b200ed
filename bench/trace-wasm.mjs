// Measures the tracer's WebAssembly build beside the native one: node bench/trace-wasm.mjs
//
// Both trace the example scene on one thread, taking turns. Time is CPU seconds, the least of three
// rounds. The wasm modules are the ones that the page loads, run by Node's V8. It needs `make`.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const SETTINGS = { width: 320, height: 180, samples: 32 };
const FILM_PIXEL_SIZE = 64;
const SCENE = "build/bench/trace-wasm/example.ffscene";

const script = [
  ...fs.readFileSync("examples/welcome.jsonl", "utf8").trim().split("\n"),
  ...Object.entries(SETTINGS).map(([key, value]) =>
    JSON.stringify({ op: "set", field: `render.${key}`, value }),
  ),
];

/** @param {string} name */
async function load(name) {
  const { default: instantiate } = await import(`../build/wasm/${name}.mjs`);
  return instantiate({ wasmBinary: fs.readFileSync(`build/wasm/${name}.wasm`) });
}

/** Copies bytes into a module. @param {any} wasm @param {Uint8Array} bytes */
function give(wasm, bytes) {
  const address = wasm._malloc(bytes.length);
  wasm.HEAPU8.set(bytes, address);
  return address;
}

async function packFrame() {
  const engine = await load("engine");
  engine._engine_create(1, 2);
  for (const line of script.map((text) => Buffer.from(text)))
    if (engine._engine_run(give(engine, line), line.length, 1)) throw new Error(`Failed: ${line}`);
  engine._render_pack(false, 0, 1, 2 ** 31);
  const pieces = [];
  for (let piece; (piece = engine._render_piece(pieces.length) >>> 2);) {
    const [start, size] = engine.HEAPU32.subarray(piece, piece + 2);
    pieces.push(engine.HEAPU8.subarray(start, start + size));
  }
  return Buffer.concat(pieces);
}

/** @param {any} wasm @param {Uint8Array} frame */
function wasmSeconds(wasm, frame) {
  const before = process.cpuUsage();
  const tracer = wasm._trace_create(give(wasm, frame));
  for (let y = 0; y < SETTINGS.height; y++) {
    const row = give(wasm, new Uint8Array(SETTINGS.width * FILM_PIXEL_SIZE));
    wasm._trace_refine_row(tracer, y, row, SETTINGS.samples);
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function nativeSeconds() {
  const render = `build/firefly render ${SCENE} -o ${SCENE}.png --engine trace --no-denoise --threads 1`;
  const times = execFileSync("bash", ["-c", `TIMEFORMAT="%U %S"; { time ${render}; } 2>&1`]);
  const [user, system] = times.toString().split(" ").map(Number);
  return user + system;
}

fs.rmSync("build/bench/trace-wasm", { recursive: true, force: true });
fs.mkdirSync("build/bench/trace-wasm", { recursive: true });
execFileSync("build/firefly", ["run", "-", "--scene", SCENE], { input: script.join("\n") });
const [frame, wasm] = await Promise.all([packFrame(), load("trace")]);
const best = { native: Infinity, wasm: Infinity };
for (let round = 0; round < 3; round++) {
  best.native = Math.min(best.native, nativeSeconds());
  best.wasm = Math.min(best.wasm, wasmSeconds(wasm, frame));
}
const ratio = (best.wasm / best.native).toFixed(2);
console.log(
  `native ${best.native.toFixed(2)} s, wasm ${best.wasm.toFixed(2)} s: ${ratio}x as long`,
);
