// Runs one job at a time for client.ts, in a wasm instance of its own.
import { JobRunner } from "./jobs";
import { buffersIn, messageOf, Refusal } from "./protocol";
import type { Content, FromWorker, JobMessage, Pixels, ToWorker } from "./protocol";
import { HEARTBEAT_MS } from "./watchdog";
import { decodeBitmap } from "./bitmap";

const [IMAGE_WEBP, IMAGE_KTX2] = [3, 8];
/** Wasm memory never shrinks, so a worker that has grown past this ends after its job. */
const MOST_IDLE_MEMORY = 256 << 20;

const send = (message: FromWorker) => postMessage(message, { transfer: buffersIn(message) });
const awaited = new Map<string, (content: Content | string) => void>();

const runner = JobRunner.start({
  read: (name) =>
    new Promise((resolve, reject) => {
      awaited.set(name, (answer) =>
        typeof answer === "string" ? reject(new Error(answer)) : resolve(answer),
      );
      send({ kind: "read", name });
    }),
  onProgress: (fraction) => send({ kind: "progress", fraction }),
  expectWork: (sizeAhead) => send({ kind: "alive", sizeAhead }),
});

let heartbeat: ReturnType<typeof setInterval> | undefined;

/** The browser decodes it on another thread, so a heartbeat would go on even if that hung. */
async function decodeInBrowser(jobs: JobRunner, content: Content): Promise<Pixels> {
  await jobs.checkImage(content);
  clearInterval(heartbeat);
  return decodeBitmap(content);
}

async function transcode(jobs: JobRunner, content: Content): Promise<Pixels> {
  await jobs.checkImage(content);
  return (await import("./basis")).decodeKtx2(content);
}

function work(jobs: JobRunner, { kind, request }: JobMessage): Promise<unknown> {
  switch (kind) {
    case "import":
      return jobs.import(request.name, request.names, request.hints);
    case "export":
      return jobs.export(request);
    case "simplify":
      return jobs.simplify(request);
    case "decodeImage":
      if (request.format === IMAGE_KTX2) return transcode(jobs, request.content);
      return request.format === IMAGE_WEBP
        ? decodeInBrowser(jobs, request.content)
        : jobs.decodeImage(request.content, request.longestSide);
    case "outline":
      return jobs.outline(request.text);
    case "unzip":
      return jobs.unzip(request);
    case "zip":
      return jobs.zip(request);
  }
}

async function answer(message: JobMessage): Promise<void> {
  let jobs: JobRunner | undefined;
  const isSmall = () => jobs !== undefined && jobs.memorySize <= MOST_IDLE_MEMORY;
  heartbeat = setInterval(() => send({ kind: "alive", sizeAhead: 0 }), HEARTBEAT_MS);
  try {
    jobs = await runner;
    const result = await work(jobs, message);
    send({ kind: "done", result, isReusable: isSmall() });
  } catch (error) {
    const isRefusal = error instanceof Refusal;
    const cause = isRefusal || !jobs ? messageOf(error) : jobs.explainCrash(error);
    const file = !isRefusal && "name" in message.request ? `${message.request.name}: ` : "";
    send({ kind: "failed", message: file + cause, isReusable: isRefusal && isSmall() });
  } finally {
    clearInterval(heartbeat);
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind !== "file") return void answer(data);
  awaited.get(data.name)?.(data.content);
  awaited.delete(data.name);
};
