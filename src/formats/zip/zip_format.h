/* zip_format.h: what reading and writing a zip have in common.
 *
 * An archive is each file's local header and data, then a central directory with an entry for each,
 * then an end record that says where the directory is. All numbers are little-endian. */
#pragma once

#include "base/bytes.h"

enum {
    ZIP_LOCAL_SIGNATURE = 0x04034B50,
    ZIP_ENTRY_SIGNATURE = 0x02014B50,
    ZIP_END_SIGNATURE = 0x06054B50,
    ZIP_LOCAL_SIZE = 30, /* each without the names and comments that follow it */
    ZIP_ENTRY_SIZE = 46,
    ZIP_END_SIZE = 22,
    ZIP_STORED = 0,
    ZIP_DEFLATED = 8,
    ZIP_FLAG_ENCRYPTED = 1,
    ZIP_FLAG_UTF8 = 1 << 11,
};

/* Row k holds the effect of a byte that has k more after it, so that four are taken at a time. */
typedef struct {
    uint32_t rows[4][256];
} CrcTable;

void crc_table_init(CrcTable *table);
uint32_t crc_of(const CrcTable *table, Bytes bytes);
