// Files between the page and the user's computer: choosing, dropping and downloading.
import type { DroppedFile } from "../engine/types";

export const namedFiles = (files: Iterable<File> | ArrayLike<File>): DroppedFile[] =>
  Array.from(files, (blob) => ({ name: blob.webkitRelativePath || blob.name, blob }));

type Choosing = Partial<Pick<HTMLInputElement, "accept" | "multiple" | "webkitdirectory">>;

/** Call it straight from a click or key. It gives no files if the user declines. */
export function chooseFiles(how: Choosing): Promise<DroppedFile[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", ...how });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(namedFiles(input.files ?? []));
    input.click();
  });
}

async function filesIn(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: DroppedFile[][] = [];
  // Each call gives only some of a folder's entries.
  for (let more = entry.name !== ".git"; more;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    files.push(...(await Promise.all(entries.map(filesIn))));
    more = entries.length > 0;
  }
  return files.flat();
}

/** With all that is in dropped folders. Call it during the event, which empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<DroppedFile[]> {
  const found = [...transfer.items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : namedFiles(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
