// The one place that asks where the page is running.
import { BrowserHost } from "./browser";
import { HostedStorage } from "./hosted";
import { LoopbackHost } from "./loopback";
import { MemoryHost } from "./memory";
import type { Storage } from "./storage";

/**
 * Call once. It asks the user nothing, and by the time it resolves the workspace has every append
 * that was made before a reload. It rejects only if the server of `firefly edit` fails.
 */
export async function openStorage(): Promise<Storage> {
  const token = new URLSearchParams(location.search).get("token");
  if (token && ["127.0.0.1", "localhost"].includes(location.hostname))
    return HostedStorage.start(new LoopbackHost(token));

  // Private windows, pages without HTTPS and old browsers each refuse in their own way.
  return HostedStorage.start(new BrowserHost()).catch(() => HostedStorage.start(new MemoryHost()));
}
