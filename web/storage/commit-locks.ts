// Keeps tabs from meeting each other's commits halfway. The browser releases a dead tab's locks, so
// a commit whose lock is free has been abandoned.
import { StorageError } from "./storage";

const WORKSPACE = "";

const webLock = (workspace: string, name: string): string => `firefly commit ${workspace}/${name}`;
const inUse = (name: string): StorageError => new StorageError("conflict", `${name}: it is in use`);

export class CommitLocks {
  /** What lets go of each lock that this page holds. */
  private readonly held = new Map<string, () => void>();

  /** A workspace that no other tab can reach needs no Web Locks, and may not be offered them. */
  constructor(private readonly isShared: boolean) {}

  take(workspace: string, name: string): Promise<void> {
    return new Promise((taken, refused) => {
      const hold = (isFree: boolean): Promise<void> =>
        new Promise((letGo, giveUp) => {
          if (!isFree) {
            giveUp(inUse(name));
            return;
          }
          this.held.set(name, letGo);
          taken();
        });
      const options = { ifAvailable: name !== WORKSPACE };
      const holding = this.isShared
        ? navigator.locks.request(webLock(workspace, name), options, (lock) => hold(lock !== null))
        : hold(!this.held.has(name));
      holding.catch(refused);
    });
  }

  release(name: string): void {
    this.held.get(name)?.();
    this.held.delete(name);
  }

  releaseAll(): void {
    for (const name of this.held.keys()) this.release(name);
  }

  /** Runs `work` while no other tab is moving a commit's files into place. */
  async between<T>(workspace: string, work: () => Promise<T>): Promise<T> {
    if (!this.isShared || this.held.has(WORKSPACE)) return work();
    return navigator.locks.request(webLock(workspace, WORKSPACE), { mode: "shared" }, work);
  }
}
