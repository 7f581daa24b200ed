// Keeps tabs from meeting each other's commits halfway. The browser releases a dead tab's locks, so
// whatever the holder finds of a commit has been abandoned.

const lockName = (workspace: string): string => `firefly commit ${workspace}`;

export class CommitLock {
  private letGo: (() => void) | null = null;
  private lastTurn = Promise.resolve();

  /** A workspace that no other tab can reach needs no Web Lock, and may not be offered one. */
  constructor(private readonly isShared: boolean) {}

  take(workspace: string): Promise<void> {
    return new Promise((taken, failed) => {
      const hold = (): Promise<void> =>
        new Promise((letGo) => {
          this.letGo = letGo;
          taken();
        });
      if (this.isShared) navigator.locks.request(lockName(workspace), hold).catch(failed);
      else this.lastTurn = this.lastTurn.then(hold);
    });
  }

  release(): void {
    this.letGo?.();
    this.letGo = null;
  }

  /** Runs `work` while no other tab is making a commit. */
  async between<T>(workspace: string, work: () => Promise<T>): Promise<T> {
    if (this.letGo || !this.isShared) return work();
    return navigator.locks.request(lockName(workspace), { mode: "shared" }, work);
  }
}
