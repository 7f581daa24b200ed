// localStorage that never throws: it may be switched off, or full.

function attempt<T>(work: (storage: Storage) => T): T | null {
  try {
    return work(localStorage);
  } catch {
    return null;
  }
}

export const local = {
  keys: (): string[] => attempt((storage) => Object.keys(storage)) ?? [],

  has: (key: string): boolean => attempt((storage) => storage.getItem(key)) !== null,

  /** Null if the key is unset or its text is damaged. */
  get: (key: string): unknown =>
    attempt((storage): unknown => JSON.parse(storage.getItem(key) ?? "null")),

  /** Whether the value was stored. */
  set: (key: string, value: unknown): boolean =>
    attempt((storage) => storage.setItem(key, JSON.stringify(value))) !== null,

  remove(key: string): void {
    attempt((storage) => storage.removeItem(key));
  },
};
