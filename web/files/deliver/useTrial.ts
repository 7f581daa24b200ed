// An export that is made for a dialog to look at, and made again when its options change.
import { useEffect, useState } from "react";
import { CommandError } from "../../engine/core";
import type { Engine } from "../../engine/engine";
import { messageOf, type ExportedFiles, type NamedBytes } from "../../jobs/protocol";

/** From exported_files_describe. */
export interface Report extends Record<
  "bytes" | "geometry" | "animation" | "textures" | "viewer" | "light" | "other" | "triangles",
  number
> {
  files: string[];
}

export interface Trial {
  files: NamedBytes[];
  warnings: string[];
  report: Report;
}

export interface Outcome {
  /** The last that was made, which may be of earlier options. */
  trial: Trial | null;
  error: string;
  isWorking: boolean;
}

const REST_MS = 250;
let lastNumber = 0;

export async function tryExport(
  engine: Engine,
  command: object,
  signal?: AbortSignal,
): Promise<Trial> {
  const keep = ++lastNumber;
  let made: Pick<ExportedFiles, "files" | "warnings"> = { files: [], warnings: [] };
  engine.host.keepers.set(keep, { signal, take: (exported) => (made = exported) });
  try {
    const report = await engine.run<Report>({ ...command, op: "export.try", keep });
    return { files: made.files, warnings: made.warnings, report };
  } finally {
    engine.host.keepers.delete(keep);
  }
}

/** `command` has the arguments of `export`, or is null while nothing is wanted. */
export function useTrial(engine: Engine, command: object | null): Outcome {
  const key = JSON.stringify(command);
  const [done, setDone] = useState<{ key: string; trial: Trial | null; error: string }>({
    key: "null",
    trial: null,
    error: "",
  });
  useEffect(() => {
    if (key === "null") return;
    const stop = new AbortController();
    const finish = (trial: Trial | null, error: string) =>
      stop.signal.aborted || setDone({ key, trial, error });
    const timer = setTimeout(() => {
      tryExport(engine, JSON.parse(key) as object, stop.signal).then(
        (trial) => finish(trial, ""),
        (error: unknown) =>
          finish(null, error instanceof CommandError ? error.forUser : messageOf(error)),
      );
    }, REST_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [engine, key]);
  return { ...done, isWorking: key !== "null" && key !== done.key };
}

/** A file's name from what was typed, without an extension that the dialog adds itself. */
export const stemOf = (typed: string, extensions: string[]): string =>
  typed
    .trim()
    .replace(/\.(\w+)$/, (ending, extension: string) =>
      extensions.includes(extension.toLowerCase()) ? "" : ending,
    )
    .replace(/[/\\:*?"<>|]/g, "_");
