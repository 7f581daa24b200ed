// Writes to a file of the origin-private file system without copying it.

export interface AppendRequest {
  path: string[];
  offset: number;
  content: Blob;
}

/** Null for success. */
export type AppendResult = { name: string; message: string } | null;

/** TypeScript describes this only together with a worker's other globals. */
type SyncFileHandle = FileSystemFileHandle & {
  createSyncAccessHandle(): Promise<{
    truncate(size: number): void;
    write(bytes: ArrayBuffer, options: { at: number }): number;
    flush(): void;
    close(): void;
  }>;
};

async function append({ path, offset, content }: AppendRequest): Promise<void> {
  const bytes = await content.arrayBuffer();
  let folder = await navigator.storage.getDirectory();
  for (const part of path.slice(0, -1)) folder = await folder.getDirectoryHandle(part);
  const file = (await folder.getFileHandle(path.at(-1) ?? "")) as SyncFileHandle;
  const access = await file.createSyncAccessHandle();
  try {
    access.truncate(offset);
    if (access.write(bytes, { at: offset }) !== bytes.byteLength)
      throw new DOMException("The write was cut short.", "QuotaExceededError");
    access.flush();
  } finally {
    access.close();
  }
}

addEventListener("message", (event: MessageEvent<AppendRequest>) => {
  const reply = (result: AppendResult): void => event.ports[0]?.postMessage(result);
  append(event.data).then(
    () => reply(null),
    (error: unknown) => reply({ name: (error as Error).name, message: (error as Error).message }),
  );
});
