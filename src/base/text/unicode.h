/* unicode.h: what needs Unicode's tables, which both hosts have already. unicode_native.c asks
 * utf8proc and iconv, and src/wasm/unicode.js asks the browser. */
#pragma once

#include "base/base.h"

enum { UNICODE_MAX_PARTS = 4 };

/* The small letter of its capital, so that the two small sigmas of Greek are one. */
uint32_t unicode_fold_case(uint32_t code_point);

/* Normalization form D: a letter and then its marks, or the sounds of a syllable. Returns how many.
 */
uint32_t unicode_decompose(uint32_t code_point, uint32_t parts[UNICODE_MAX_PARTS]);

/* Converts "windows-1252", "utf-16le" or "utf-16be" to UTF-8 as the WHATWG's Encoding Standard
 * does, and returns the size. `out` has room for three bytes for each of `text`. */
size_t unicode_decode(const char *encoding, const uint8_t *text, size_t size, uint8_t *out);
