/* name_fold.h: one key for all the ways in which a file's name comes to be spelled. */
#pragma once

#include "base/bytes.h"
#include "base/id.h"

/* The same for names that differ only in letter case, as UTF-8 and Windows-1252, or in whether an
 * accent is a character of its own, which it is in the names that macOS writes. */
Id name_folded_hash(Bytes name);

/* The same, for the last part of a path. */
Id file_name_folded_hash(const char *path);
