// The files that src/formats/page/page_write.c has put into a page.

/** See html_append_base85. */
function decodeBase85(text: string): Uint8Array<ArrayBuffer> {
  const words = new Uint32Array(Math.ceil(text.length / 5));
  for (let word = 0; word < words.length; word++) {
    let number = 0;
    for (let at = Math.min(5 * word + 5, text.length); at-- > 5 * word;) {
      const letter = text.charCodeAt(at);
      number = 85 * number + letter - (letter > 60 ? 36 : 35);
    }
    words[word] = number;
  }
  return new Uint8Array(words.buffer, 0, text.length - words.length);
}

/** `name` is percent-encoded, in any manner. */
export function embeddedFile(name: string): Response {
  const isNamed = ({ dataset }: HTMLElement) =>
    decodeURIComponent(dataset.file ?? "") === decodeURIComponent(name);
  const element = [...document.querySelectorAll<HTMLElement>("script[data-file]")].find(isNamed);
  if (!element) return new Response(null, { status: 404 });
  return inflated(decodeBase85(element.textContent));
}

export const inflated = (bytes: Uint8Array<ArrayBuffer>): Response =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")));

export function runScript(text: string): void {
  document.body.append(Object.assign(document.createElement("script"), { text }));
}
