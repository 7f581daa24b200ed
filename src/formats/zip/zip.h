/* zip.h: zip archives to files in memory and back, after PKWARE's APPNOTE.TXT. */
#pragma once

#include "formats/codecs.h"
#include "formats/file_list.h"

/* Fills the empty list `out`, which stays empty on failure. Names are UTF-8, and never absolute or
 * with ".." in them. Folders, links and the resource forks that macOS adds are left out. */
bool zip_read(Bytes archive, const Codecs *codecs, FileList *out, Error *error);

/* Fills the empty `out`, which stays empty on failure. The same files give the same bytes. */
bool zip_write(const NamedFile *files, size_t count, const Codecs *codecs, Buffer *out,
               Error *error);

/* The same as USDZ wants it: nothing is deflated, and each file starts at a multiple of 64. */
bool zip_write_aligned(const NamedFile *files, size_t count, Buffer *out, Error *error);
