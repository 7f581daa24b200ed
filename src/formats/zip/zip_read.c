#include "formats/zip/zip.h"

#include "base/arena.h"
#include "base/id_map.h"
#include "base/text/utf8.h"
#include "formats/limits.h"
#include "formats/zip/zip_format.h"

typedef struct {
    const char *name;
    uint32_t flags, method, crc;
    uint64_t compressed_size, size, local_offset;
    bool is_link;
} Entry;

typedef ARRAY(Entry) Entries;

static uint64_t read_u64_le(const uint8_t *data)
{
    return read_u32_le(data) | (uint64_t)read_u32_le(data + 4) << 32;
}

static bool holds(Bytes bytes, uint64_t offset, uint64_t size)
{
    return offset <= bytes.size && size <= bytes.size - offset;
}

static bool has_record(Bytes bytes, uint64_t offset, size_t size, uint32_t signature)
{
    return holds(bytes, offset, size) && read_u32_le(bytes.data + offset) == signature;
}

/* The end record is last, but for a comment. Before it may stand the place of a Zip64 one, which
 * has wider numbers; some tools write that for archives of any size. */
static bool find_directory(Bytes archive, Bytes *directory, uint64_t *count, Error *error)
{
    enum { LOCATOR_SIGNATURE = 0x07064B50, LOCATOR_SIZE = 20 };
    enum { WIDE_END_SIGNATURE = 0x06064B50, WIDE_END_SIZE = 56 };
    size_t end = archive.size;
    while (!has_record(archive, end, ZIP_END_SIZE, ZIP_END_SIGNATURE)) {
        if (end == 0 || archive.size - end >= ZIP_END_SIZE + UINT16_MAX)
            return error_set(error, bytes_starts_with(archive, "PK") ? "the zip file is cut short"
                                                                     : "this is not a zip file");
        end--;
    }
    *count = read_u16_le(archive.data + end + 10);
    uint64_t size = read_u32_le(archive.data + end + 12);
    uint64_t offset = read_u32_le(archive.data + end + 16);

    if (has_record(archive, (uint64_t)end - LOCATOR_SIZE, LOCATOR_SIZE, LOCATOR_SIGNATURE)) {
        uint64_t wide = read_u64_le(archive.data + end - LOCATOR_SIZE + 8);
        if (!has_record(archive, wide, WIDE_END_SIZE, WIDE_END_SIGNATURE))
            return error_set(error, "the zip file's Zip64 record is damaged");
        *count = read_u64_le(archive.data + wide + 32);
        size = read_u64_le(archive.data + wide + 40);
        offset = read_u64_le(archive.data + wide + 48);
    }
    if (!holds(archive, offset, size))
        return error_set(error, "the zip file is damaged, or is one part of several");
    *directory = bytes_slice(archive, (size_t)offset, (size_t)size);
    return *count <= LIMIT_ZIP_FILES ||
           error_set(error, "the zip file has more entries than the limit of %d", LIMIT_ZIP_FILES);
}

/* An entry's extra fields are each an id, a size and that many bytes. Empty if none has `id`. */
static Bytes find_extra_field(Bytes extra, uint16_t id)
{
    while (extra.size >= 4) {
        Bytes field = bytes_slice(extra, 4, MIN(read_u16_le(extra.data + 2), extra.size - 4));
        if (read_u16_le(extra.data) == id)
            return field;
        extra = bytes_skip(extra, 4 + field.size);
    }
    return (Bytes){0};
}

/* Each number that was too large for its place follows, in order, in an extra field. */
static void read_wide_numbers(Bytes extra, Entry *entry)
{
    enum { ZIP64_FIELD = 1 };
    Bytes field = find_extra_field(extra, ZIP64_FIELD);
    uint64_t *numbers[] = {&entry->size, &entry->compressed_size, &entry->local_offset};
    for (size_t i = 0; i < COUNT_OF(numbers) && field.size >= 8; i++) {
        if (*numbers[i] == UINT32_MAX) {
            *numbers[i] = read_u64_le(field.data);
            field = bytes_skip(field, 8);
        }
    }
}

/* A tool that writes a name in its country's code page may repeat it as UTF-8 in an extra field,
 * after a version and the first name's checksum. That differs if the entry was renamed since. */
static Bytes choose_name(Bytes name, Bytes extra, const CrcTable *crc)
{
    enum { UNICODE_PATH_FIELD = 0x7075, VERSION = 1, HEADER_SIZE = 5 };
    Bytes field = find_extra_field(extra, UNICODE_PATH_FIELD);
    bool is_current = field.size > HEADER_SIZE && field.data[0] == VERSION &&
                      read_u32_le(field.data + 1) == crc_of(crc, name);
    return is_current ? bytes_skip(field, HEADER_SIZE) : name;
}

/* A name that is not UTF-8 is in code page 437, as Windows writes them. */
static const char *decode_name(Bytes raw, Arena *arena)
{
    static const uint16_t upper_half[128] = {
        0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, 0x00EA, 0x00EB, 0x00E8,
        0x00EF, 0x00EE, 0x00EC, 0x00C4, 0x00C5, 0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2,
        0x00FB, 0x00F9, 0x00FF, 0x00D6, 0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, 0x00E1,
        0x00ED, 0x00F3, 0x00FA, 0x00F1, 0x00D1, 0x00AA, 0x00BA, 0x00BF, 0x2310, 0x00AC, 0x00BD,
        0x00BC, 0x00A1, 0x00AB, 0x00BB, 0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562,
        0x2556, 0x2555, 0x2563, 0x2551, 0x2557, 0x255D, 0x255C, 0x255B, 0x2510, 0x2514, 0x2534,
        0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F, 0x255A, 0x2554, 0x2569, 0x2566, 0x2560,
        0x2550, 0x256C, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559, 0x2558, 0x2552, 0x2553, 0x256B,
        0x256A, 0x2518, 0x250C, 0x2588, 0x2584, 0x258C, 0x2590, 0x2580, 0x03B1, 0x00DF, 0x0393,
        0x03C0, 0x03A3, 0x03C3, 0x00B5, 0x03C4, 0x03A6, 0x0398, 0x03A9, 0x03B4, 0x221E, 0x03C6,
        0x03B5, 0x2229, 0x2261, 0x00B1, 0x2265, 0x2264, 0x2320, 0x2321, 0x00F7, 0x2248, 0x00B0,
        0x2219, 0x00B7, 0x221A, 0x207F, 0x00B2, 0x25A0, 0x00A0};
    bool is_utf8 = utf8_is_valid(raw);
    Buffer text = {0};
    for (size_t i = 0; i < raw.size; i++) {
        uint8_t byte = raw.data[i];
        if (byte >= 0x80 && !is_utf8)
            utf8_append(&text, upper_half[byte - 0x80]);
        else
            buffer_append_byte(&text, byte == '\\' ? '/' : byte < ' ' ? '_' : byte);
    }
    const char *name = arena_string(arena, buffer_bytes(&text));
    buffer_free(&text);
    return name;
}

static bool take_entry(Bytes *directory, const CrcTable *crc, Arena *arena, Entry *entry,
                       Error *error)
{
    enum { MADE_ON_UNIX = 3, UNIX_LINK = 0xA };
    if (!has_record(*directory, 0, ZIP_ENTRY_SIZE, ZIP_ENTRY_SIGNATURE))
        return error_set(error, "the zip file's directory is damaged");
    const uint8_t *record = directory->data;
    size_t name_size = read_u16_le(record + 28);
    size_t extra_size = read_u16_le(record + 30);
    size_t size = ZIP_ENTRY_SIZE + name_size + extra_size + read_u16_le(record + 32);
    if (size > directory->size)
        return error_set(error, "the zip file's directory is damaged");

    Bytes name = bytes_slice(*directory, ZIP_ENTRY_SIZE, name_size);
    Bytes extra = bytes_slice(*directory, ZIP_ENTRY_SIZE + name_size, extra_size);
    *entry = (Entry){
        .name = decode_name(choose_name(name, extra, crc), arena),
        .flags = read_u16_le(record + 8),
        .method = read_u16_le(record + 10),
        .crc = read_u32_le(record + 16),
        .compressed_size = read_u32_le(record + 20),
        .size = read_u32_le(record + 24),
        .local_offset = read_u32_le(record + 42),
        .is_link = record[5] == MADE_ON_UNIX && record[41] >> 4 == UNIX_LINK,
    };
    read_wide_numbers(extra, entry);
    *directory = bytes_skip(*directory, size);
    return true;
}

/* Drops a drive, and parts that are empty or ".". An entry of no use loses its name. */
static bool tidy_name(Entry *entry, Arena *arena, Error *error)
{
    Bytes rest = bytes_of(entry->name);
    bool is_wanted = !entry->is_link && rest.size && rest.data[rest.size - 1] != '/';
    bool climbs = false;
    Buffer name = {0};
    while (rest.size) {
        Bytes part = bytes_take_until(&rest, '/');
        climbs |= bytes_is(part, "..");
        is_wanted &= !bytes_is(part, "__MACOSX") && !bytes_starts_with(part, "._");
        bool is_drive = name.size == 0 && part.size == 2 && part.data[1] == ':';
        if (part.size && !bytes_is(part, ".") && !is_drive)
            buffer_format(&name, "%s%.*s", name.size ? "/" : "", BYTES_ARGUMENTS(part));
    }
    entry->name = is_wanted || climbs ? arena_string(arena, buffer_bytes(&name)) : "";
    buffer_free(&name);
    return !climbs || error_set(error, "%s would lie outside the zip file's folder", entry->name);
}

static bool check_entry(const Entry *entry, Error *error)
{
    enum { MOST_DEFLATE_RATIO = 1032 }; /* two bits can repeat 258 bytes */
    if (entry->flags & ZIP_FLAG_ENCRYPTED)
        return error_set(error, "%s needs a password; unpack the zip file first", entry->name);
    if (entry->method != ZIP_STORED && entry->method != ZIP_DEFLATED)
        return error_set(error, "%s is packed by method %u, not deflate; unpack the zip file first",
                         entry->name, entry->method);
    bool is_possible = entry->method == ZIP_STORED
                           ? entry->size == entry->compressed_size
                           : entry->size / MOST_DEFLATE_RATIO <= entry->compressed_size;
    return is_possible || error_set(error, "%s is damaged: its sizes cannot be right", entry->name);
}

/* Everything is checked against the limits here, before anything is unpacked. */
static bool read_entries(Bytes archive, const CrcTable *crc, Arena *arena, Entries *entries,
                         Error *error)
{
    Bytes directory;
    uint64_t count;
    if (!find_directory(archive, &directory, &count, error))
        return false;
    uint64_t packed_left = archive.size;
    uint64_t unpacked_left = LIMIT_FILE_SIZE;
    for (uint64_t i = 0; i < count; i++) {
        Entry entry;
        if (!take_entry(&directory, crc, arena, &entry, error) || !tidy_name(&entry, arena, error))
            return false;
        if (!*entry.name)
            continue;
        if (!check_entry(&entry, error))
            return false;
        if (entry.compressed_size > packed_left)
            return error_set(error,
                             "the zip file is damaged: with %s, its entries hold more than it does",
                             entry.name);
        if (entry.size > unpacked_left)
            return error_set(error,
                             "with %s, the zip file unpacks to more than the limit of %llu MB",
                             entry.name, (unsigned long long)(LIMIT_FILE_SIZE / MEGABYTE));
        packed_left -= entry.compressed_size;
        unpacked_left -= entry.size;
        array_push(entries, entry);
    }
    return true;
}

static bool unpack(Bytes archive, const Entry *entry, const Codecs *codecs, Buffer *content)
{
    if (!has_record(archive, entry->local_offset, ZIP_LOCAL_SIZE, ZIP_LOCAL_SIGNATURE))
        return false;
    const uint8_t *header = archive.data + entry->local_offset;
    uint64_t start =
        entry->local_offset + ZIP_LOCAL_SIZE + read_u16_le(header + 26) + read_u16_le(header + 28);
    if (!holds(archive, start, entry->compressed_size))
        return false;
    Bytes data = bytes_slice(archive, (size_t)start, (size_t)entry->compressed_size);
    uint8_t *out = buffer_extend(content, (size_t)entry->size);
    if (entry->method == ZIP_DEFLATED && entry->size)
        return codecs->inflate(data, out, content->size);
    memcpy(out, data.data, content->size);
    return true;
}

bool zip_read(Bytes archive, const Codecs *codecs, FileList *out, Error *error)
{
    CrcTable crc;
    crc_table_init(&crc);
    Arena arena = {0};
    Entries entries = {0};
    IdMap last_with_name = {0}; /* a file that was added again replaces the earlier one */
    bool ok = read_entries(archive, &crc, &arena, &entries, error);
    for (uint32_t i = 0; i < entries.count; i++)
        id_map_put(&last_with_name, bytes_hash(bytes_of(entries.items[i].name)), i + 1);

    for (uint32_t i = 0; ok && i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        if (id_map_get(&last_with_name, bytes_hash(bytes_of(entry->name))) != i + 1)
            continue;
        Buffer content = {0};
        ok = (unpack(archive, entry, codecs, &content) &&
              crc_of(&crc, buffer_bytes(&content)) == entry->crc) ||
             error_set(error, "%s is damaged inside the zip file", entry->name);
        file_list_take(out, entry->name, &content);
    }
    if (!ok)
        file_list_free(out);
    id_map_free(&last_with_name);
    array_free(&entries);
    arena_free(&arena);
    return ok;
}
