// The WebAssembly engine behind plain calls. Its C side is src/wasm/engine/exports.c.
import { pause, PIECE_SIZE } from "../jobs/pause";
import { messageOf, type ExportOptions } from "../jobs/protocol";
import type { Bytes } from "../storage/storage";
import { loadModule } from "./module";
import type { Command } from "./types";

export interface EngineModule {
  HEAPU8: Bytes;
  HEAPU32: Uint32Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _engine_create(seedHigh: number, seedLow: number): void;
  _engine_text(): number;
  _engine_payload(): number;
  _engine_run(command: number, size: number, ticket: number): number;
  _engine_next_request(): number;
  _engine_answer(request: number, json: number, jsonSize: number, data: number, size: number): void;
}

/** See src/io/host.h. */
export interface Request {
  kind:
    | "list"
    | "read"
    | "write"
    | "append"
    | "move"
    | "remove"
    | "copy"
    | "import"
    | "decode"
    | "outline"
    | "simplify"
    | "poster"
    | "export"
    | "pause"
    | "lock"
    | "unlock"
    | "notice"
    | "reply";
  name: string;
  to: string;
  expected: string;
  source: number;
  ticket: number;
  offset: number;
  format: number;
  share: number;
  /** Only an export has them. */
  options: ExportOptions;
  bytes: Bytes;
  address: number;
}

export interface Answer {
  bytes?: Uint8Array;
  [field: string]: unknown;
}

const [DONE, FAILED] = [0, 1];
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const parseJson = (bytes: Uint8Array): unknown => JSON.parse(decoder.decode(bytes));

/** The bytes whose address and size stand at `pair`. The view lasts until the next call. */
export function bytesAt(module: EngineModule, pair: number): Bytes {
  const [start = 0, size = 0] = module.HEAPU32.subarray(pair >>> 2, (pair >>> 2) + 2);
  return module.HEAPU8.subarray(start, start + size);
}

/** Its message starts with the command's name, which helps a script but not someone who clicked. */
export class CommandError extends Error {
  readonly forUser: string;

  constructor({ op }: Command, message: string) {
    super(message);
    this.forUser = message.startsWith(`${op}: `) ? message.slice(op.length + 2) : message;
  }
}

export class Core {
  /** The viewport and others call it too. Its functions do nothing once the engine has stopped. */
  readonly module: EngineModule;

  /** Once it is set, the engine may be halfway through a change, and must write nothing more. */
  private fatalError: Error | null = null;

  /** An abort, a trap and a stack overflow all leave the module as an exception. */
  private constructor(
    module: EngineModule,
    readonly complete: () => Promise<void>,
    onFatal: (error: unknown) => Error,
  ) {
    const guard =
      (call: (...values: number[]) => number) =>
      (...values: number[]) => {
        if (this.fatalError) return 0;
        try {
          return call(...values);
        } catch (error) {
          console.error(error);
          this.fatalError = onFatal(error);
          return 0;
        }
      };
    this.module = new Proxy(module, {
      get: (_, key): unknown => {
        const member: unknown = Reflect.get(module, key);
        return typeof member === "function" ? guard(member as () => number) : member;
      },
    });
  }

  /** `onFatal` hears why the engine has stopped for good. */
  static async load(onFatal: (reason: string) => void): Promise<Core> {
    let lastWords = "";
    const { module, complete } = await loadModule<EngineModule>((line) => {
      if (line.startsWith("firefly: ")) lastWords = line.slice("firefly: ".length);
      console.error(line);
    });
    const core = new Core(module, complete, (error) => {
      const reason = lastWords || messageOf(error);
      queueMicrotask(() => onFatal(reason));
      return new Error(`The engine has stopped: ${reason}`);
    });
    const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
    core.module._engine_create(high, low);
    return core;
  }

  /** The command's value, or undefined if a reply will bring it later. Throws its error. */
  run(command: Command, ticket: number): unknown {
    const outcome = this.module._engine_run(...this.give(command), ticket);
    if (this.fatalError) throw this.fatalError;
    const text = bytesAt(this.module, this.module._engine_text());
    if (outcome === FAILED) throw new CommandError(command, decoder.decode(text));
    return outcome === DONE ? parseJson(text) : undefined;
  }

  get hasStopped(): boolean {
    return this.fatalError !== null;
  }

  nextRequest(): Request | null {
    const address = this.module._engine_next_request();
    if (!address) return null;
    const fields = parseJson(bytesAt(this.module, this.module._engine_text())) as Request;
    return {
      ...fields,
      address,
      bytes: bytesAt(this.module, this.module._engine_payload()).slice(),
    };
  }

  /** A large answer is copied in pieces, with pauses. */
  async answer(request: Request, { bytes = new Uint8Array(), ...fields }: Answer): Promise<void> {
    const address = this.module._malloc(bytes.length + 1) >>> 0;
    if (!address && bytes.length) {
      const message = `${request.name}: there is not enough memory left in this page to load it`;
      return this.answer(request, { failure: "failed", message });
    }
    for (let at = 0; at < bytes.length; at += PIECE_SIZE) {
      this.module.HEAPU8.set(bytes.subarray(at, at + PIECE_SIZE), address + at);
      if (bytes.length > PIECE_SIZE) await pause();
    }
    if (this.fatalError) return;
    this.module._engine_answer(request.address, ...this.give(fields), address, bytes.length);
  }

  /** Puts JSON on the engine's heap, and gives its address and size. */
  private give(value: object): [number, number] {
    const bytes = encoder.encode(JSON.stringify(value));
    const address = this.module._malloc(bytes.length + 1) >>> 0;
    if (!address)
      throw this.fatalError ?? new Error("There is not enough memory left in this page.");
    this.module.HEAPU8.set(bytes, address);
    return [address, bytes.length];
  }
}
