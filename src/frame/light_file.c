#include "frame/light_file.h"

#include "base/memory.h"

typedef struct {
    char signature[8];
    uint32_t sky_width, sky_height, has_bake, has_reflection;
    ProbeGrid grid;
    Vec3 reflection_eye;
    Box reflection_walls;
} Header;

static const char signature[8] = "FFLIGHT1";

/* One walk over the data serves to write it and to read it. */
typedef struct {
    uint8_t *at;
    bool is_reading;
} Cursor;

/* `count` floats that lie `stride` bytes apart: their high bytes, and then their low ones. */
static void pass_column(Cursor *cursor, void *first, size_t stride, size_t count)
{
    uint8_t *high = cursor->at, *low = high + count;
    uint16_t last = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        float *value = (float *)((uint8_t *)first + i * stride);
        if (cursor->is_reading) {
            last = (uint16_t)(last + (high[i] << 8 | low[i]) - 0x80);
            bits = (uint32_t)last << 16;
            memcpy(value, &bits, sizeof bits);
            *value = isfinite(*value) ? *value : 0;
        } else {
            memcpy(&bits, value, sizeof bits);
            uint16_t cut = (uint16_t)((bits + 0x8000) >> 16);
            uint16_t step =
                (uint16_t)(cut - last + 0x80); /* so a small fall leaves the high byte 0 */
            high[i] = (uint8_t)(step >> 8);
            low[i] = (uint8_t)step;
            last = cut;
        }
    }
    cursor->at += 2 * count;
}

static void pass_colors(Cursor *cursor, Vec3 *first, size_t stride, size_t count)
{
    for (int channel = 0; channel < 3; channel++)
        pass_column(cursor, first->raw + channel, stride, count);
}

static void pass_bake(Cursor *cursor, Bake *bake)
{
    uint32_t count = probe_grid_count(&bake->grid);
    for (int i = 0; i < HARMONIC_COUNT; i++)
        pass_colors(cursor, bake->probes->radiance + i, sizeof(Probe), count);
    for (Probe *probe = bake->probes; probe < bake->probes + count; probe++) {
        if (cursor->is_reading) {
            probe->is_buried = cursor->at[0];
            memcpy(probe->distances, cursor->at + 1, sizeof probe->distances);
        } else {
            cursor->at[0] = probe->is_buried;
            memcpy(cursor->at + 1, probe->distances, sizeof probe->distances);
        }
        cursor->at += 1 + sizeof probe->distances;
    }
    if (bake->reflection.exists)
        pass_colors(cursor, (Vec3 *)bake->reflection.panorama, sizeof(Vec3),
                    (size_t)REFLECTION_WIDTH * REFLECTION_HEIGHT);
}

static size_t size_after(const Header *header)
{
    enum {
        COLOR_SIZE = 6,
        PROBE_SIZE = HARMONIC_COUNT * COLOR_SIZE + 1 + PROBE_MAP_SIDE * PROBE_MAP_SIDE
    };
    size_t size = (size_t)COLOR_SIZE * header->sky_width * header->sky_height;
    if (header->has_bake)
        size += (size_t)PROBE_SIZE * probe_grid_count(&header->grid) +
                (header->has_reflection ? COLOR_SIZE * REFLECTION_WIDTH * REFLECTION_HEIGHT : 0);
    return size;
}

void light_file_write(Pixels sky, const Bake *bake, Buffer *out)
{
    Header header = {
        .sky_width = sky.data ? sky.width : 0, sky.data ? sky.height : 0, bake != NULL};
    memcpy(header.signature, signature, sizeof signature);
    if (bake) {
        header.has_reflection = bake->reflection.exists;
        header.grid = bake->grid;
        header.reflection_eye = bake->reflection.eye;
        header.reflection_walls = bake->reflection.walls;
    }
    buffer_append(out, &header, sizeof header);
    Cursor cursor = {buffer_extend(out, size_after(&header))};
    if (sky.data)
        pass_colors(&cursor, sky.data, sizeof(Vec3), (size_t)sky.width * sky.height);
    if (bake)
        pass_bake(&cursor, (Bake *)bake);
}

static bool is_sound(const Header *header)
{
    const int32_t *counts = header->grid.counts;
    bool is_empty = !counts[0] && !counts[1] && !counts[2], has_sides = true;
    for (int axis = 0; axis < 3; axis++)
        has_sides &= counts[axis] >= 2 && counts[axis] <= MAX_PROBES;
    return memcmp(header->signature, signature, sizeof signature) == 0 &&
           MAX(header->sky_width, header->sky_height) <= LIGHT_FILE_MAX_SKY_SIDE &&
           (is_empty || (has_sides && (int64_t)counts[0] * counts[1] * counts[2] <= MAX_PROBES));
}

bool light_file_read(Bytes file, Pixels *sky, Bake **bake, Error *error)
{
    Header header = {0};
    if (file.size >= sizeof header)
        memcpy(&header, file.data, sizeof header);
    if (!is_sound(&header) || file.size != sizeof header + size_after(&header))
        return error_set(error, "it is damaged, or is no light file of this version");

    Cursor cursor = {(uint8_t *)file.data + sizeof header, .is_reading = true};
    size_t area = (size_t)header.sky_width * header.sky_height;
    *sky = (Pixels){area ? NEW(Vec3, area) : NULL, PIXELS_RGB_F32, header.sky_width,
                    header.sky_height};
    if (area) {
        pass_colors(&cursor, sky->data, sizeof(Vec3), area);
        pixels_make_finite(*sky);
    }
    *bake = header.has_bake ? NEW(Bake, 1) : NULL;
    if (*bake) {
        (*bake)->stamp = bytes_hash(file) | 1;
        (*bake)->grid = header.grid;
        (*bake)->reflection.exists = header.has_reflection;
        (*bake)->reflection.eye = header.reflection_eye;
        (*bake)->reflection.walls = header.reflection_walls;
        pass_bake(&cursor, *bake);
    }
    return true;
}
