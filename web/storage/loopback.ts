// Real paths, through the server of `firefly edit`. docs/storage.md lists its routes.
import { Lanes } from "../jobs/lanes";
import { noSuchWorkspace, type Host, type Volume } from "./backend";
import { local } from "./local";
import { StorageError } from "./storage";
import type { Bytes, Entry, Expected, Failure, Stamp, Workspace } from "./storage";

const STAMP = "Firefly-Stamp";
const NEWEST_TOKEN = "firefly token";
const [UNAUTHORIZED, UNKNOWN_HANDLE] = [401, 410];
const MAX_KEEPALIVE_SIZE = 16_000; // in characters; the browser allows 64 kB

/** A browser fails requests when it has a thousand or so waiting. */
const requests = new Lanes(64);

const failures: Partial<Record<number, Failure>> = {
  403: "denied",
  404: "missing",
  409: "conflict",
  507: "full",
};

type Query = Record<string, string>;
type Opened = Workspace & { handle: string };

function serverStopped(): never {
  throw new StorageError(
    "unreachable",
    "This page has lost its server. Start `firefly edit` again, and open the address it prints.",
  );
}

const accepted = (response: Response | null): response is Response =>
  response !== null && response.status !== UNAUTHORIZED;

async function checked(response: Response): Promise<Response> {
  if (response.ok) return response;
  throw new StorageError(failures[response.status] ?? "failed", await response.text());
}

async function json<T>(response: Response): Promise<T> {
  return (await (await checked(response)).json().catch(serverStopped)) as T;
}

/** Chromium's `fetch` pipes a file through a second process, and this does not: half the work. */
function upload(
  url: string,
  method: string,
  authorization: string,
  file: File,
): Promise<Response | null> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.setRequestHeader("Authorization", authorization);
    request.onerror = () => resolve(null);
    request.onload = () => {
      const headers = { [STAMP]: request.getResponseHeader(STAMP) ?? "" };
      resolve(new Response(request.responseText || null, { status: request.status, headers }));
    };
    request.send(file);
  });
}

export class LoopbackHost implements Host {
  readonly capabilities = { overwriteInPlace: true, chooseBy: "path", notice: null } as const;
  private settingsSent: Promise<unknown> = Promise.resolve();

  constructor(private token: string) {}

  async start(preferredId: string | null): Promise<Volume> {
    const preferred = preferredId ? await this.openRecent(preferredId).catch(() => null) : null;
    const volume = preferred ?? new LoopbackVolume(this, await json(await this.send("POST start")));
    local.set(NEWEST_TOKEN, this.token);
    return volume;
  }

  async open(path: string, create: boolean): Promise<Volume> {
    return new LoopbackVolume(this, await this.openPath(path, create));
  }

  async openRecent(id: string): Promise<Volume> {
    const workspace = (await this.recent()).find((recent) => recent.id === id);
    if (!workspace) throw noSuchWorkspace();
    return this.open(workspace.location, false);
  }

  async recent(): Promise<Workspace[]> {
    return json(await this.send("GET recent"));
  }

  async getSetting(key: string): Promise<unknown> {
    await this.settingsSent;
    const settings = await json<Record<string, unknown>>(await this.send("GET settings"));
    return Object.hasOwn(settings, key) ? settings[key] : null;
  }

  async setSetting(key: string, value: unknown): Promise<void> {
    const body = JSON.stringify({ [key]: value });
    const keepalive = body.length <= MAX_KEEPALIVE_SIZE; // the request then outlives a reload
    const sent = this.settingsSent.then(() => this.send("PATCH settings", {}, { body, keepalive }));
    this.settingsSent = sent.catch(() => undefined);
    await checked(await sent);
  }

  async openPath(path: string, create: boolean): Promise<Opened> {
    return json(await this.send("POST open", {}, { body: JSON.stringify({ path, create }) }));
  }

  /** `call` is a method and a route. */
  async send(call: string, query: Query = {}, init: RequestInit = {}): Promise<Response> {
    const [method = "", route = ""] = call.split(" ");
    const url = `/api/${route}?${new URLSearchParams(query).toString()}`;
    const sendWith = (token: string): Promise<Response | null> =>
      init.body instanceof File
        ? upload(url, method, `Bearer ${token}`, init.body)
        : fetch(url, { ...init, method, headers: { Authorization: `Bearer ${token}` } }).catch(
            () => null,
          );
    const { token } = this;
    const response = await requests.run(() => sendWith(token));
    if (accepted(response)) return response;

    // If the server was started again, the tab that opened its new address has left the token.
    const newest = local.get(NEWEST_TOKEN);
    if (typeof newest !== "string" || newest === token) return serverStopped();
    const retried = await sendWith(newest);
    if (!accepted(retried)) return serverStopped();
    this.token = newest;
    history.replaceState(history.state, "", `?token=${newest}`);
    return retried;
  }
}

class LoopbackVolume implements Volume {
  readonly workspace: Workspace;
  private root: string;
  private readonly handles = new Map<string, string>();

  constructor(
    private readonly host: LoopbackHost,
    { handle, ...workspace }: Opened,
  ) {
    this.root = handle;
    this.workspace = workspace;
  }

  async list(): Promise<Entry[]> {
    return json(await this.withHandles(() => this.host.send("GET list", { handle: this.root })));
  }

  async read(name: string): Promise<{ bytes: Bytes; stamp: Stamp }> {
    const response = await this.call("GET file", name);
    const bytes = new Uint8Array(await response.arrayBuffer().catch(serverStopped));
    return { bytes, stamp: stampOf(response) };
  }

  async write(name: string, content: Blob, expected: Expected): Promise<Stamp> {
    return stampOf(await this.call("PUT file", name, expecting(expected), content));
  }

  async append(name: string, offset: number, content: Blob): Promise<void> {
    await this.call("PATCH file", name, { offset: String(offset) }, content);
  }

  async move(from: string, to: string, expected: Expected): Promise<Stamp> {
    const send = async (): Promise<Response> => {
      const handles = { handle: await this.handle(from), to: await this.handle(to) };
      return this.host.send("POST move", { ...handles, ...expecting(expected) });
    };
    return stampOf(await this.withHandles(send));
  }

  async remove(name: string): Promise<void> {
    await this.call("DELETE file", name);
  }

  private call(call: string, name: string, query: Query = {}, body?: Blob): Promise<Response> {
    return this.withHandles(async () =>
      this.host.send(call, { ...query, handle: await this.handle(name) }, { body }),
    );
  }

  /** Empty if the server no longer knows the workspace, which the call that uses it finds too. */
  private async handle(name: string): Promise<string> {
    const known = this.handles.get(name);
    if (known) return known;
    const body = JSON.stringify({ name });
    const response = await this.host.send("POST handle", { handle: this.root }, { body });
    const handle = response.status === UNKNOWN_HANDLE ? "" : await json<string>(response);
    this.handles.set(name, handle);
    return handle;
  }

  /** A server that was started again knows none of the old handles, so this asks for new ones. */
  private async withHandles(send: () => Promise<Response>): Promise<Response> {
    const response = await send();
    if (response.status !== UNKNOWN_HANDLE) return checked(response);
    this.root = (await this.host.openPath(this.workspace.location, false)).handle;
    this.handles.clear();
    return checked(await send());
  }
}

function stampOf(response: Response): Stamp {
  return response.headers.get(STAMP) ?? "";
}

function expecting(expected: Expected): Query {
  return { expect: typeof expected === "string" ? expected : expected.stamp };
}
