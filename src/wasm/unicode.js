// An Emscripten library: it defines the functions of base/text/unicode.h.
/* global mergeInto, LibraryManager, HEAPU8, HEAPU32, UTF8ToString, TextDecoder, TextEncoder */
mergeInto(LibraryManager.library, {
  /** @type {(codePoint: number) => number} */
  unicode_fold_case: function (codePoint) {
    var letter = String.fromCodePoint(codePoint);
    var capital = letter.toUpperCase();
    // The capital of a ligature, or of the sharp s, is several letters.
    return (capital.length === letter.length ? capital : letter).toLowerCase().codePointAt(0);
  },

  /** @type {(codePoint: number, parts: number) => number} */
  unicode_decompose: function (codePoint, parts) {
    var letters = Array.from(String.fromCodePoint(codePoint).normalize("NFD"));
    for (var i = 0; i < letters.length; i++) HEAPU32[(parts >>> 2) + i] = letters[i].codePointAt(0);
    return letters.length;
  },

  /** @type {(encoding: number, text: number, size: number, out: number) => number} */
  unicode_decode: function (encoding, text, size, out) {
    var decoder = new TextDecoder(UTF8ToString(encoding), { ignoreBOM: true });
    var string = decoder.decode(new Uint8Array(HEAPU8.buffer, text >>> 0, size >>> 0));
    return new TextEncoder().encodeInto(string, new Uint8Array(HEAPU8.buffer, out >>> 0)).written;
  },
});
