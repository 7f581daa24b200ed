/* html.h: putting text and data into a page, so that they stay text and data. */
#pragma once

#include "base/buffer.h"

/* For between tags, and for an attribute's value in double quotes. */
void html_append_text(Buffer *out, Bytes text);

void html_append_base64(Buffer *out, Bytes data);

/* Four bytes as five of the letters from "#" to "x", without "<", which could end the element. It
 * adds a quarter where base64 adds a third. A last group of n bytes has n + 1 letters. */
void html_append_base85(Buffer *out, Bytes data);
