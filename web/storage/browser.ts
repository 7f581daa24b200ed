// The host of a static site: workspaces in the browser's private storage, which need no click,
// and folders that the user picks, where the browser has a picker.
import { noSuchWorkspace, randomKey, type Host, type Volume } from "./backend";
import { DirectoryVolume } from "./directory";
import { local } from "./local";
import { OpfsVolume } from "./opfs";
import { addRecent, loadRecent, type Recent } from "./recent";
import { StorageError, type Capabilities, type Workspace } from "./storage";

const FIRST_WORKSPACE = "Firefly";
const READ_WRITE = { mode: "readwrite" } as const;

// Not every browser has these, so TypeScript does not describe them.
type Guarded = FileSystemDirectoryHandle &
  Record<"queryPermission" | "requestPermission", (mode: object) => Promise<PermissionState>>;
const picker = globalThis as {
  showDirectoryPicker?: (options: object) => Promise<FileSystemDirectoryHandle>;
};

const settingKey = (key: string): string => `firefly setting 1 ${key}`;

export class BrowserHost implements Host {
  capabilities: Capabilities = {
    overwriteInPlace: true,
    chooseBy: picker.showDirectoryPicker ? "picker" : "name",
    notice: null,
  };

  async start(preferredId: string | null): Promise<Volume> {
    const recents = await loadRecent();
    const wanted = recents.find((recent) => recent.workspace.id === preferredId) ?? recents[0];
    if (!wanted) return this.openNamed(FIRST_WORKSPACE, true);
    try {
      return await this.reopen(wanted, "queryPermission");
    } catch (error) {
      const denied = error instanceof StorageError && error.kind === "denied";
      const notice = denied
        ? `To go on in "${wanted.workspace.name}", choose it from the recent workspaces.`
        : `The workspace "${wanted.workspace.name}" is no longer there.`;
      this.capabilities = { ...this.capabilities, notice };
      return this.openNamed(FIRST_WORKSPACE, true);
    }
  }

  async open(name: string, create: boolean): Promise<Volume | null> {
    if (!picker.showDirectoryPicker) return this.openNamed(name, create);
    try {
      return await this.openPicked(await picker.showDirectoryPicker(READ_WRITE));
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return null;
      throw error;
    }
  }

  async openRecent(id: string): Promise<Volume> {
    const recent = (await loadRecent()).find(({ workspace }) => workspace.id === id);
    if (!recent) throw noSuchWorkspace();
    return this.reopen(recent, "requestPermission");
  }

  async recent(): Promise<Workspace[]> {
    return (await loadRecent()).map((recent) => recent.workspace);
  }

  getSetting(key: string): Promise<unknown> {
    return Promise.resolve(local.get(settingKey(key)));
  }

  setSetting(key: string, value: unknown): Promise<void> {
    return local.set(settingKey(key), value)
      ? Promise.resolve()
      : Promise.reject(new StorageError("full", "The browser has no room for the settings."));
  }

  private async openNamed(name: string, create: boolean): Promise<Volume> {
    const volume = await OpfsVolume.open(name, create);
    await this.remember(volume.workspace);
    return volume;
  }

  private async openPicked(folder: FileSystemDirectoryHandle): Promise<Volume> {
    let id = `folder:${randomKey()}`;
    for (const recent of await loadRecent())
      if (await recent.folder?.isSameEntry(folder)) id = recent.workspace.id;
    const workspace = { id, name: folder.name, location: "A folder on this computer" };
    await this.remember(workspace, folder);
    return new DirectoryVolume(workspace, folder);
  }

  private async reopen(
    { workspace, folder }: Recent,
    ask: "queryPermission" | "requestPermission",
  ): Promise<Volume> {
    if (!folder) return this.openNamed(workspace.name, false);
    if ((await (folder as Guarded)[ask](READ_WRITE)) !== "granted")
      throw new StorageError("denied", `Firefly has no permission to use "${workspace.name}".`);
    await folder
      .keys()
      .next()
      .catch(() => Promise.reject(noSuchWorkspace()));
    await this.remember(workspace, folder);
    return new DirectoryVolume(workspace, folder);
  }

  /** A full disk must not keep the user from opening a workspace to make room. */
  private remember(workspace: Workspace, folder?: FileSystemDirectoryHandle): Promise<void> {
    return addRecent(workspace, folder).catch(() => undefined);
  }
}
