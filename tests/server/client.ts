// Plain HTTP to a test's own server, with the headers that a browser would not let a page set.
import http from "node:http";
import type { Server } from "../support/server";

export interface Options {
  headers?: Record<string, string>;
  body?: string | Buffer;
}

export const tokenOf = (server: Server) => new URL(server.url).searchParams.get("token") ?? "";

/** `call` is a method and a path, which is sent as it is. The caller ends the request. */
export function begin(server: Server, call: string, headers = {}): http.ClientRequest {
  const [method, path] = call.split(" ");
  return http.request({
    host: "127.0.0.1",
    port: server.port,
    method,
    path,
    agent: false,
    headers: { Authorization: `Bearer ${tokenOf(server)}`, ...headers },
  });
}

export async function send(server: Server, call: string, { headers, body }: Options = {}) {
  const response = await new Promise<http.IncomingMessage>((resolve, reject) =>
    begin(server, call, headers).on("response", resolve).on("error", reject).end(body),
  );
  const bytes = Buffer.concat(await response.toArray());
  return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
}

export async function json(server: Server, call: string, value?: unknown) {
  const { status, text } = await send(server, call, { body: JSON.stringify(value) });
  if (status !== 200) throw new Error(`${status} ${text}`);
  return JSON.parse(text);
}

export const rootHandle = async (server: Server): Promise<string> =>
  (await json(server, "POST /api/start")).handle;

export const fileHandle = async (server: Server, name: string): Promise<string> =>
  json(server, `POST /api/handle?handle=${await rootHandle(server)}`, { name });
