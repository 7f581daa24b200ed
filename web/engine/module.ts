// Loads the engine's two halves, which scripts/split-engine.mjs has made. The first draws a scene.
// Its table has placeholders for the functions of the second, which fills them in when it starts.
import instantiate from "wasm/engine";

const urlOf = (name: string) => new URL(name, import.meta.url).href;
const LATE = "engine-late.wasm";

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(urlOf(name));
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
  return response.arrayBuffer();
}

/** C cannot wait for a promise. A blocking request gives only text, here a letter for each byte. */
function downloadAtOnce(name: string): Uint8Array<ArrayBuffer> {
  const request = new XMLHttpRequest();
  request.open("GET", urlOf(name), false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${name} could not be loaded (${request.status})`);
  return Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
}

/** Only a first visit to a site has to wait for the network. */
const isNear = () =>
  new URLSearchParams(location.search).has("token") ||
  ("serviceWorker" in navigator && navigator.serviceWorker.controller !== null);

export interface Loaded<Module> {
  module: Module;
  /** Fetches the second half ahead of its first use. */
  complete: () => Promise<void>;
}

export async function loadModule<Module>(
  printErr: (line: string) => void,
): Promise<Loaded<Module>> {
  let primary: WebAssembly.Exports = {};
  let isWhole = false;
  const join = (late: WebAssembly.Module) => {
    isWhole ||= Boolean(new WebAssembly.Instance(late, { primary }));
  };
  const standIn =
    (slot: number) =>
    (...values: unknown[]): unknown => {
      console.debug(`Waiting for ${LATE}, which has the function in slot ${slot}`);
      join(new WebAssembly.Module(downloadAtOnce(LATE)));
      const table = Object.values(primary).find((value) => value instanceof WebAssembly.Table);
      return (table?.get(slot) as (...values: unknown[]) => unknown)(...values);
    };
  const placeholder = new Proxy({}, { get: (_, slot) => standIn(Number(slot)) });

  const compile = async (name: string) => WebAssembly.compile(await download(name));
  const [first, second] = await Promise.all([compile("engine.wasm"), isNear() && compile(LATE)]);
  const module = await instantiate<Module>({
    printErr,
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      void WebAssembly.instantiate(first, { ...imports, placeholder }).then((instance) => {
        primary = instance.exports;
        if (second) join(second);
        done(instance);
      });
      return {};
    },
  });
  let coming: Promise<void> | undefined;
  const complete = async () => {
    if (!isWhole) await (coming ??= compile(LATE).then(join)).finally(() => (coming = undefined));
  };
  return { module, complete };
}
