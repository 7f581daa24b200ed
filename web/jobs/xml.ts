// XML through saxes, for the visitor in src/wasm/jobs/codecs.c. This file loads only for a 3MF.
import { SaxesParser } from "saxes";
import { view, type WasmMemory } from "./memory";

export interface XmlExports extends WasmMemory {
  _xml_room(parsing: number, size: number): number;
  _xml_open(parsing: number, count: number): number;
  _xml_close(parsing: number): number;
  _xml_fail(parsing: number): void;
}

const PIECE = 2 ** 20;

/** Its message is empty if C has set one of its own. */
class Stop extends Error {}

/** Gives 0, or the line at which it stopped. */
export function parseXml(module: XmlExports, data: number, size: number, parsing: number): number {
  const [parser, decoder, encoder] = [new SaxesParser(), new TextDecoder(), new TextEncoder()];
  const send = (text: string) => {
    const most = 3 * text.length + 1;
    encoder.encodeInto(`${text}\0`, view(module, module._xml_room(parsing, most), most));
  };
  const stop = (message = "") => {
    throw new Stop(message);
  };
  parser.on("opentag", ({ name, attributes }) => {
    const pairs = Object.entries(attributes).flat();
    send([name, ...pairs].join("\0"));
    if (!module._xml_open(parsing, pairs.length)) stop();
  });
  parser.on("closetag", ({ name }) => {
    send(name);
    if (!module._xml_close(parsing)) stop();
  });
  parser.on("doctype", () => stop("a document type is not allowed"));
  parser.on("error", ({ message }) =>
    stop(`the XML is damaged (${message.replace(/^[\d:]+ |\.$/g, "")})`),
  );
  try {
    for (let at = 0; at < size; at += PIECE)
      parser.write(
        decoder.decode(view(module, (data >>> 0) + at, Math.min(PIECE, size - at)), {
          stream: true,
        }),
      );
    parser.close();
    return 0;
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    send(error.message);
    if (error.message) module._xml_fail(parsing);
    return parser.line;
  }
}
