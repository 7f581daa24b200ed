// What the build lets TypeScript import besides TypeScript.

/** An Emscripten module from src/wasm. The caller names the type of its exports. */
declare module "wasm/*" {
  export default function instantiate<Module>(options?: Partial<Module> | object): Promise<Module>;
}

/** These give a URL relative to `import.meta.url`. */
declare module "*.wasm" {
  const url: string;
  export default url;
}
declare module "*.svg" {
  const url: string;
  export default url;
}

/** The viewer has its style as text. */
declare module "*/viewer.css" {
  const text: string;
  export default text;
}

declare module "*.css";
