/* site_pack.h: the web editor and the viewer, compiled into the program from build/web.pack. */
#pragma once

#include "base/buffer.h"

/* By its path in the site. Each file is kept as gzip. */
bool site_pack_find(const char *path, Bytes *gzip);

/* By its name in the site's one folder. */
bool site_pack_find_asset(const char *name, Bytes *gzip);

void site_pack_inflate(Bytes gzip, Buffer *out);
