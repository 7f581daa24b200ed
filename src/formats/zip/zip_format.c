#include "formats/zip/zip_format.h"

void crc_table_init(CrcTable *table)
{
    const uint32_t polynomial = 0xEDB88320; /* CRC-32's, lowest bit first */
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int row = 0; row < 4; row++) {
            for (int bit = 0; bit < 8; bit++)
                remainder = remainder >> 1 ^ (remainder & 1 ? polynomial : 0);
            table->rows[row][byte] = remainder;
        }
    }
}

uint32_t crc_of(const CrcTable *table, Bytes bytes)
{
    const uint32_t(*rows)[256] = table->rows;
    uint32_t crc = UINT32_MAX;
    size_t at = 0;
    for (; bytes.size - at >= 4; at += 4) {
        crc ^= read_u32_le(bytes.data + at);
        crc = rows[3][crc & 0xFF] ^ rows[2][crc >> 8 & 0xFF] ^ rows[1][crc >> 16 & 0xFF] ^
              rows[0][crc >> 24];
    }
    for (; at < bytes.size; at++)
        crc = crc >> 8 ^ rows[0][(crc ^ bytes.data[at]) & 0xFF];
    return ~crc;
}
