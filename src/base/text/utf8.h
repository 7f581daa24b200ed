/* utf8.h: all text inside the engine is valid UTF-8. These functions make it so at the door. */
#pragma once

#include "base/buffer.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

/* The length of the well-formed sequence that starts `text`, or 0. */
size_t utf8_sequence_size(Bytes text);
bool utf8_is_valid(Bytes text);
/* Removes the first character of `rest`, which is not empty. A byte that is not UTF-8 is read as
 * Windows-1252, as old exporters write. */
uint32_t utf8_take(Bytes *rest);
/* The longest start of `text` that has at most `size` bytes and ends between characters. */
Bytes utf8_cut(Bytes text, size_t size);

/* Whether a terminal would act on the character instead of showing it: C0, DEL and C1, the line
 * separators, and the marks that change the direction of writing. */
bool utf8_is_control(uint32_t code_point);

/* Replaces each such character, and each byte that is not UTF-8, by "?". */
void utf8_make_printable(char *text);

void utf8_append(Buffer *out, uint32_t code_point);

/* Appends `text`, as utf8_take reads it. */
void utf8_append_repaired(Buffer *out, Bytes text);

/* A text file's content without its byte order mark. If the mark says UTF-16, the result is
 * converted into `storage`; otherwise it borrows from `file` and is not validated. */
Bytes utf8_from_file(Bytes file, Buffer *storage);

/* Joins a UTF-16 surrogate pair; returns 0 if the two units are not one. */
uint32_t utf16_join(uint32_t high, uint32_t low);
