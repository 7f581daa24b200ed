/* uri.h: the two kinds of URI in models: a relative path, and data written out in place. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

bool uri_is_data(const char *uri);

/* False if the data is not well formed. */
bool uri_decode_data(const char *uri, Arena *arena, Bytes *data);

/* The same for the encoded bytes alone. */
bool uri_decode_base64(Bytes text, Arena *arena, Bytes *data);

/* Turns "%20" into a space, and so on. A '%' that starts no such code stands for itself. */
Bytes uri_decode_percents(Bytes text, Arena *arena);

void uri_append_encoded(Buffer *out, const char *file_name);
