#include "native/site_pack.h"

#define ZLIB_CONST
#include <zlib.h>

/* C11 has no #embed, but the assembler has. The symbols are spelt out, since Mach-O would put a
 * "_" before a C name. */
#ifdef __APPLE__
#define CONSTANT_SECTION "__TEXT,__const"
#else
#define CONSTANT_SECTION ".rodata"
#endif
__asm__(".pushsection " CONSTANT_SECTION "\n"
        "site_pack_start: .incbin \"" SITE_PACK_PATH "\"\n"
        "site_pack_end: .byte 0\n"
        ".popsection");
extern const uint8_t site_pack_start[] __asm__("site_pack_start")
    __attribute__((visibility("hidden")));
extern const uint8_t site_pack_end[] __asm__("site_pack_end") __attribute__((visibility("hidden")));

/* For each file the pack has a path, a NUL, a 32-bit size, and that many bytes of gzip. */
static bool find(const char *wanted, bool is_in_folder, Bytes *gzip)
{
    Bytes rest = {site_pack_start, (uintptr_t)site_pack_end - (uintptr_t)site_pack_start};
    while (rest.size) {
        Bytes path = bytes_take_until(&rest, '\0');
        *gzip = bytes_slice(rest, 4, read_u32_le(rest.data));
        if (is_in_folder)
            bytes_take_until(&path, '/');
        if (bytes_is(path, wanted))
            return true;
        rest = bytes_skip(rest, 4 + gzip->size);
    }
    return false;
}

bool site_pack_find(const char *path, Bytes *gzip)
{
    return find(path, false, gzip);
}

bool site_pack_find_asset(const char *name, Bytes *gzip)
{
    return find(name, true, gzip);
}

void site_pack_inflate(Bytes gzip, Buffer *out)
{
    enum { GZIP_WRAPPER = 16 };
    uint32_t size = read_u32_le(gzip.data + gzip.size - 4); /* gzip ends with the original size */
    z_stream stream = {.next_in = gzip.data,
                       .avail_in = (uInt)gzip.size,
                       .next_out = buffer_extend(out, size + 1),
                       .avail_out = size + 1};
    bool whole = inflateInit2(&stream, MAX_WBITS + GZIP_WRAPPER) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END;
    ASSERT(whole);
    inflateEnd(&stream);
    out->size--;
}
