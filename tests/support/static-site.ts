// A plain static host, which serves files from memory under a sub-path.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { ROOT } from "./server";

export type Files = Map<string, Uint8Array | string>;

const BASE = "/some/sub path/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export function filesIn(folder: string): Files {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return new Map(
    names
      .filter((name) => fs.statSync(path.join(folder, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(folder, name))]),
  );
}

/** What `make web` built. */
export const builtSite = () => filesIn(path.join(ROOT, "build/web"));

export class StaticSite {
  url = "";
  /** The names that were asked for. */
  readonly requests: string[] = [];
  /** The paths that were asked for and do not exist. */
  readonly misses: string[] = [];

  /** An answer waits for what this gives. */
  delay: (name: string) => Promise<unknown> | undefined = () => undefined;

  private readonly server = http.createServer((request, response) => {
    const asked = decodeURIComponent(new URL(request.url ?? "", this.url).pathname);
    const name = asked.slice(BASE.length) || "index.html";
    const content = asked.startsWith(BASE) ? this.files.get(name) : undefined;
    this.requests.push(name);
    if (content === undefined) this.misses.push(asked);
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    void Promise.resolve(this.delay(name)).then(() =>
      response
        .writeHead(content === undefined ? 404 : 200, { ...this.headers, "Content-Type": type })
        .end(content),
    );
  });

  /** Assign to `files` to publish another version. */
  constructor(
    public files: Files,
    private readonly headers: Record<string, string> = {},
  ) {}

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = encodeURI(`http://127.0.0.1:${(this.server.address() as AddressInfo).port}${BASE}`);
    return this;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
