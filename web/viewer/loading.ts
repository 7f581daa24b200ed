// From an address to a model in a wasm instance of its own. The C side is src/wasm/viewer/loading.c.
import instantiate from "wasm/viewer";
import { decodeBitmap } from "../jobs/bitmap";
import { allocate, readString, view, withRoom, withString } from "../jobs/memory";
import { MeshDecoders } from "../jobs/meshes";
import { messageOf, type Bytes, type Pixels } from "../jobs/protocol";
import { inflated } from "./embedded";
import type { Contents, ViewerModule } from "./module";

/** Where files come from: the network, or the page itself. */
export interface Source {
  wasm(): Promise<Response>;
  /** Runs one of the viewer's other scripts, and gives what it exports. */
  script<Exports>(name: string): Promise<Exports>;
  /** `uri` is relative to the model's address, if that is given. */
  file(uri: string, model: string, signal: AbortSignal): Promise<Response>;
}

export interface Loaded {
  module: ViewerModule;
  contents: Contents;
}

const [IMAGE_JPEG, IMAGE_KTX2] = [2, 8];

async function bytesOf(name: string, coming: Promise<Response>): Promise<Bytes> {
  const response = await coming;
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function start(source: Source, host: MeshDecoders): Promise<ViewerModule> {
  compiled ??= bytesOf("viewer.wasm", source.wasm()).then(WebAssembly.compile);
  compiled.catch(() => (compiled = undefined)); // the next model tries again
  const code = await compiled;
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (made: unknown) => void) =>
      WebAssembly.instantiate(code, imports).then(done, reject);
    instantiate<ViewerModule>({ host, instantiateWasm }).then(resolve, reject);
  });
}

function addFile(module: ViewerModule, uri: string, bytes: Bytes): void {
  const room = withString(module, uri, (name) => module._load_add_file(name, bytes.length));
  view(module, room, bytes.length).set(bytes);
}

/** Throws C's error if there is no text. */
function parse(module: ViewerModule, text: number): unknown {
  if (!text) throw new Error(readString(module, module._load_error()));
  return JSON.parse(readString(module, text));
}

async function decode(source: Source, bytes: Bytes, format: number): Promise<Pixels> {
  if (format !== IMAGE_KTX2) return decodeBitmap([bytes], format === IMAGE_JPEG);
  return (await source.script<typeof import("./viewer-basis")>("viewer-basis.js")).decodeKtx2([
    bytes,
  ]);
}

/** A texture that fails is left out, and named. */
async function decodeImages(source: Source, { module, contents }: Loaded): Promise<void> {
  let next = 0;
  const work = async () => {
    for (let index, image; (image = module._load_image((index = next++)) >>> 0);) {
      const [start = 0, size = 0, format = 0] = new Uint32Array(module.HEAPU8.buffer, image, 3);
      try {
        const {
          data,
          width,
          height,
          blocks = 0,
        } = await decode(source, view(module, start, size).slice(), format);
        const room = allocate(module, data.length);
        view(module, room, data.length).set(data);
        module._load_pixels(index, room, width, height, blocks);
      } catch (error) {
        contents.warnings.push(`texture ${index + 1} is left out: ${messageOf(error)}`);
      }
    }
  };
  await Promise.all([work(), work(), work()]);
}

export async function load(source: Source, src: string, signal: AbortSignal): Promise<Loaded> {
  const host = new MeshDecoders();
  const beside = (uri: string) => bytesOf(uri, source.file(uri, src, signal));
  const [module, model] = await Promise.all([
    start(source, host),
    bytesOf("it", source.file(src, "", signal)),
  ]);
  host.module = module;
  addFile(module, "model.glb", model);

  // C names a side file that is missing, and knows whether it can do without.
  const needs = parse(module, module._load_parse()) as { files: string[]; extensions: string[] };
  await Promise.allSettled(needs.files.map(async (uri) => addFile(module, uri, await beside(uri))));
  if (needs.extensions.includes("EXT_meshopt_compression")) {
    host.meshopt = (
      await source.script<typeof import("./viewer-meshopt")>("viewer-meshopt.js")
    ).MeshoptDecoder;
    await host.meshopt.ready;
  }
  if (needs.extensions.includes("KHR_draco_mesh_compression"))
    host.draco = await (
      await source.script<typeof import("./viewer-draco")>("viewer-draco.js")
    ).Draco.load();
  const contents = parse(module, module._load_read()) as Contents;

  const addLight = async () => {
    const file = new Uint8Array(
      await inflated(await beside(encodeURIComponent(contents.light))).arrayBuffer(),
    );
    if (!withRoom(module, file.length, file, (room) => module._load_light(room, file.length)))
      parse(module, 0);
  };
  const warn = (error: unknown) =>
    contents.warnings.push(`the light is left out: ${messageOf(error)}`);
  await Promise.all([
    decodeImages(source, { module, contents }),
    contents.light && addLight().catch(warn),
  ]);
  signal.throwIfAborted();
  return { module, contents };
}
