/* stl.h: the binary form: 80 bytes of anything, a count, and for each triangle twelve floats and
 * two spare bytes. All is little-endian, as both hosts are. */
#pragma once

#include "formats/format.h"

enum { STL_HEADER_SIZE = 84, STL_TRIANGLE_SIZE = 50 };

bool stl_write(ExportJob *job, Error *error);
