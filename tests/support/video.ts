// What ffprobe says of a video.
import { execFileSync } from "node:child_process";

export function probe(file: string) {
  const args = ["-v", "error", "-count_frames", "-show_streams", "-of", "json", file];
  const [stream] = JSON.parse(execFileSync("ffprobe", args, { encoding: "utf8" })).streams;
  return {
    frames: Number(stream.nb_read_frames),
    seconds: Number(stream.duration),
    width: stream.width,
  };
}
