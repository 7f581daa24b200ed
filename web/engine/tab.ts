// Who this tab is, so that each has its own journal and a reload finds it again. A tab holds a Web
// Lock on its name for as long as it lives, which tells the others whose journals are abandoned.

const LOCK = "firefly-tab:";
const FAILED_STARTS = "firefly.failed_starts";

export interface Tab {
  name: string;
  reloaded: boolean;
}

/** Session storage is a convenience, and some browsers refuse it. */
export function recall(key: string): string | null {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // The next start then takes this tab for a new one.
  }
}

/** The page before a reload may hold the lock a moment longer. A duplicated tab never gets it. */
function hold(name: string): Promise<boolean> {
  if (!("locks" in navigator)) return Promise.resolve(true);
  return new Promise((resolve) => {
    const keep = (): Promise<never> => new Promise(() => resolve(true));
    navigator.locks
      .request(LOCK + name, { signal: AbortSignal.timeout(3000) }, keep)
      .catch(() => resolve(false));
  });
}

export async function claimTab(): Promise<Tab> {
  const previous = recall("firefly.tab");
  if (previous && (await hold(previous))) return { name: previous, reloaded: true };
  const name = `${Date.now().toString(16).padStart(12, "0")}-${Math.random().toString(16).slice(2, 10)}`;
  await hold(name);
  remember("firefly.tab", name);
  return { name, reloaded: false };
}

export async function openTabs(): Promise<string[]> {
  const held =
    "locks" in navigator ? await navigator.locks.query().catch(() => undefined) : undefined;
  return (held?.held ?? []).flatMap(({ name }) =>
    name?.startsWith(LOCK) ? name.slice(LOCK.length) : [],
  );
}

/** How many times in a row the engine has stopped while it restored this tab's work. */
export function takeFailedStarts(): number {
  const count = Number(recall(FAILED_STARTS));
  remember(FAILED_STARTS, "0");
  return count;
}

export const noteFailedStarts = (count: number): void => remember(FAILED_STARTS, String(count));
