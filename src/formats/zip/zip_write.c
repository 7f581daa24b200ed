#include "formats/zip/zip.h"

#include "formats/image/image_header.h"
#include "formats/limits.h"
#include "formats/zip/zip_format.h"

enum {
    ALIGNMENT = 64,
    PADDING_TAG = 0x1986,
    VERSION_NEEDED = 20,       /* 2.0, for deflate */
    EARLIEST_DATE = 1 << 5 | 1 /* 1 January 1980: a real date would make each archive differ */
};

static void append_u16_le(Buffer *out, size_t value)
{
    buffer_append(out, (uint8_t[]){value & 0xFF, value >> 8 & 0xFF}, 2);
}

/* The stretch that a local header and a directory entry have in common. */
static void append_description(Buffer *out, const NamedFile *file, Bytes data, uint32_t crc,
                               size_t extra_size)
{
    append_u16_le(out, VERSION_NEEDED);
    append_u16_le(out, ZIP_FLAG_UTF8);
    append_u16_le(out, data.size < file->bytes.size ? ZIP_DEFLATED : ZIP_STORED);
    append_u16_le(out, 0); /* time of day */
    append_u16_le(out, EARLIEST_DATE);
    buffer_append_u32_le(out, crc);
    buffer_append_u32_le(out, (uint32_t)data.size);
    buffer_append_u32_le(out, (uint32_t)file->bytes.size);
    append_u16_le(out, strlen(file->name));
    append_u16_le(out, extra_size);
}

static bool is_compressed_already(Bytes content)
{
    EncodedImage image;
    return image_read_header(content, &image, &(Error){0}) &&
           (image.format == IMAGE_PNG || image.format == IMAGE_JPEG || image.format == IMAGE_WEBP);
}

/* An extra field of zeros, with a tag that means nothing to other readers. It takes 4 to 67 bytes.
 */
static size_t padding_size(size_t data_offset)
{
    return 4 + (ALIGNMENT - (data_offset + 4) % ALIGNMENT) % ALIGNMENT;
}

/* Without `codecs`, the file is stored and aligned. */
static void append_file(const NamedFile *file, const Codecs *codecs, uint32_t crc, Buffer *out,
                        Buffer *directory)
{
    const uint32_t made_on_unix = 3 << 8;
    const uint32_t ordinary_file_mode = 0100644;
    Buffer deflated = {0};
    if (codecs && file->bytes.size && !is_compressed_already(file->bytes))
        codecs->deflate(file->bytes, &deflated);
    Bytes data =
        deflated.size && deflated.size < file->bytes.size ? buffer_bytes(&deflated) : file->bytes;

    buffer_append_u32_le(directory, ZIP_ENTRY_SIGNATURE);
    append_u16_le(directory, made_on_unix | VERSION_NEEDED);
    append_description(directory, file, data, crc, 0);
    buffer_append(directory, (uint8_t[6]){0}, 6); /* comment, disk and internal attributes */
    buffer_append_u32_le(directory, ordinary_file_mode << 16);
    buffer_append_u32_le(directory, (uint32_t)out->size);
    buffer_append_string(directory, file->name);

    size_t padding = codecs ? 0 : padding_size(out->size + ZIP_LOCAL_SIZE + strlen(file->name));
    buffer_append_u32_le(out, ZIP_LOCAL_SIGNATURE);
    append_description(out, file, data, crc, padding);
    buffer_append_string(out, file->name);
    if (padding) {
        append_u16_le(out, PADDING_TAG);
        append_u16_le(out, padding - 4);
        buffer_append(out, (uint8_t[ALIGNMENT]){0}, padding - 4);
    }
    buffer_append(out, data.data, data.size);
    buffer_free(&deflated);
}

/* zip_read would refuse these too. The limits keep every number within its field. */
static bool check_limits(const NamedFile *files, size_t count, Error *error)
{
    if (count > LIMIT_ZIP_FILES)
        return error_set(error, "%s does not fit: a zip file holds at most %d files",
                         files[LIMIT_ZIP_FILES].name, LIMIT_ZIP_FILES);
    uint64_t size = ZIP_END_SIZE;
    for (size_t i = 0; i < count; i++) {
        size_t name_size = strlen(files[i].name);
        if (name_size > UINT16_MAX)
            return error_set(error, "a name is too long for a zip file: %s", files[i].name);
        size += (uint64_t)files[i].bytes.size + ZIP_LOCAL_SIZE + ZIP_ENTRY_SIZE + 2 * name_size +
                ALIGNMENT + 4;
        if (size > LIMIT_FILE_SIZE)
            return error_set(error, "%s does not fit: a zip file holds at most %llu MB",
                             files[i].name, (unsigned long long)(LIMIT_FILE_SIZE / MEGABYTE));
    }
    return true;
}

bool zip_write(const NamedFile *files, size_t count, const Codecs *codecs, Buffer *out,
               Error *error)
{
    ASSERT(out->size == 0);
    if (!check_limits(files, count, error))
        return false;
    CrcTable crc;
    crc_table_init(&crc);
    Buffer directory = {0};
    for (size_t i = 0; i < count; i++)
        append_file(&files[i], codecs, crc_of(&crc, files[i].bytes), out, &directory);

    size_t directory_offset = out->size;
    buffer_append(out, directory.data, directory.size);
    buffer_append_u32_le(out, ZIP_END_SIGNATURE);
    buffer_append_u32_le(out, 0); /* two disk numbers */
    append_u16_le(out, count);    /* on this disk */
    append_u16_le(out, count);
    buffer_append_u32_le(out, (uint32_t)directory.size);
    buffer_append_u32_le(out, (uint32_t)directory_offset);
    append_u16_le(out, 0); /* comment */
    buffer_free(&directory);
    return true;
}

bool zip_write_aligned(const NamedFile *files, size_t count, Buffer *out, Error *error)
{
    return zip_write(files, count, NULL, out, error);
}
