/* STL: a list of triangles, each with its own three corners, as text or in binary. Its normals are
 * often wrong, and say nothing that the corners do not, so they are passed over. */
#include "formats/stl/stl.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "formats/limits.h"
#include "formats/mesh/model_builder.h"
#include "formats/mesh/polygons.h"
#include "formats/words.h"
#include "math/srgb.h"

/* Takes over the polygons. Without corners, their points are the corners in their order. */
static bool add_solid(ModelBuilder *builder, const char *name, Polygons *solid, Error *error)
{
    size_t count = solid->corners.count ? 0 : solid->points.count / 3;
    array_reserve(&solid->corners, count);
    for (uint32_t i = 0; i < count; i++)
        solid->corners.items[solid->corners.count++] = i;
    Vec3 origin = polygons_settle_origin(solid);
    PolygonParts parts = {0};
    bool ok = polygons_build(solid, builder->out, &parts, error);
    if (parts.count) {
        builder_add_node(builder, name, MODEL_NONE, builder_add_mesh(builder, name));
        array_last(&builder->nodes).pose.position = origin;
        builder_add_part(builder, parts.items[0].geometry, 0);
    }
    polygon_parts_free(&parts);
    polygons_free(solid);
    return ok && (builder->nodes.count <= LIMIT_NODES ||
                  error_set(error, "more solids than the limit of %d", LIMIT_NODES));
}

/* Two programs use a triangle's last two bytes for five bits each of red, green and blue.
 * Materialise's puts "COLOR=" and a default in the header, red in the low bits, and sets the top
 * bit for that default. VisCAM puts blue there, and sets the top bit for a colour. */
static void read_colors(Bytes file, uint32_t count, Material *material, MeshLayer *layer)
{
    enum { TOP_BIT = 0x8000 };
    const uint8_t *usual = NULL, *first = file.data + STL_HEADER_SIZE + STL_TRIANGLE_SIZE - 2;
    for (size_t at = 0; at + 10 <= STL_HEADER_SIZE - 4 && !usual; at++)
        usual = bytes_starts_with(bytes_skip(file, at), "COLOR=") ? file.data + at + 6 : NULL;
    uint32_t kept = 0;
    bool differs = false;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = read_u16_le(first + i * STL_TRIANGLE_SIZE);
        kept |= bits;
        differs |= bits != read_u16_le(first);
    }
    if (!usual && !(kept & TOP_BIT))
        return;

    float levels[32];
    for (int i = 0; i < 32; i++)
        levels[i] = linear_from_srgb((float)i / 31);
    Vec4 fallback = VEC4(1, 1, 1, 1);
    for (int i = 0; usual && i < 3; i++)
        fallback.raw[i] = linear_from_srgb((float)usual[i] / 255);
    array_extend(&layer->values, 4 * (size_t)(differs ? count : 1));
    layer->rate = PER_FACE;
    Vec4 *colors = (Vec4 *)layer->values.items;
    for (size_t i = 0; i < layer->values.count / 4; i++) {
        uint32_t bits = read_u16_le(first + i * STL_TRIANGLE_SIZE);
        float low = levels[bits & 31], middle = levels[bits >> 5 & 31],
              high = levels[bits >> 10 & 31];
        bool is_own = usual ? !(bits & TOP_BIT) && kept : bits & TOP_BIT;
        colors[i] = !is_own ? fallback
                    : usual ? VEC4(low, middle, high, 1)
                            : VEC4(high, middle, low, 1);
    }
    if (!differs) {
        material->base_color = colors[0];
        array_free(&layer->values);
    }
}

/* A corner is usually shared by six triangles that lie close together in the file. A table of the
 * latest ones, small enough for the processor's cache, finds nearly all of those. */
static void weld_corners(const uint8_t *triangles, size_t count, Polygons *solid)
{
    enum { TABLE_BITS = 15 };
    uint32_t *latest = NEW(uint32_t, 1 << TABLE_BITS);
    array_reserve(&solid->points, 9 * count);
    array_reserve(&solid->corners, 3 * count);
    Vec3 *points = (Vec3 *)solid->points.items;
    uint32_t point_count = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 1; k <= 3; k++) { /* after the normal */
            uint32_t bits[3];
            memcpy(bits, triangles + i * STL_TRIANGLE_SIZE + k * sizeof bits, sizeof bits);
            uint64_t hash = (bits[0] | (uint64_t)bits[1] << 32) * 0x9E3779B97F4A7C15U +
                            bits[2] * 0xC2B2AE3D27D4EB4FU;
            uint32_t *number = &latest[hash >> (64 - TABLE_BITS)];
            if (!*number || memcmp(bits, (const uint8_t *)&points[*number - 1], sizeof bits) != 0) {
                memcpy(points + point_count, bits, sizeof bits);
                *number = ++point_count;
            }
            solid->corners.items[solid->corners.count++] = *number - 1;
        }
    }
    solid->points.count = solid->points.capacity = 3 * (size_t)point_count;
    solid->points.items = memory_resize(points, point_count, sizeof *points);
    memory_free(latest);
}

static bool read_binary(ModelBuilder *builder, Bytes file, Error *error)
{
    if (file.size < STL_HEADER_SIZE)
        return error_set(error, "it is not an STL file, or is cut short inside its header");
    uint32_t count = read_u32_le(file.data + STL_HEADER_SIZE - 4);
    size_t room = (file.size - STL_HEADER_SIZE) / STL_TRIANGLE_SIZE;
    if (count > room)
        return error_set(error,
                         "it is cut short: its header counts %u triangles, and %zu are there",
                         count, room);
    count = count ? count : (uint32_t)room; /* a program that streams never goes back to count */
    if (count > LIMIT_VERTICES / 3)
        return error_set(error, "more triangles than the limit of %d", LIMIT_VERTICES / 3);
    if (count < room)
        builder_warn(builder, "%zu bytes after its last triangle are left out",
                     file.size - STL_HEADER_SIZE - (size_t)count * STL_TRIANGLE_SIZE);

    Polygons solid = {0};
    if (count) {
        weld_corners(file.data + STL_HEADER_SIZE, count, &solid);
        read_colors(file, count, &builder->materials.items[0].values, &solid.layers[LAYER_COLOR]);
    }
    return add_solid(builder, builder_title(builder), &solid, error);
}

static bool is_keyword(Bytes word, const char *keyword)
{
    return word.size == strlen(keyword) &&
           (bytes_is(word, keyword) || text_equal_ignoring_case(word, bytes_of(keyword)));
}

/* A file may be all on one line, so the name ends at the first facet too. */
static Bytes take_solid_name(Words *words)
{
    Words line = *words;
    size_t start = words->at;
    words_take_line(&line);
    for (Words ahead = *words; words_skip_space(&ahead) && ahead.at < line.at; *words = ahead)
        if (is_keyword(words_take(&ahead), "facet") &&
            is_keyword(words_take(&(Words){ahead.text, ahead.at}), "normal"))
            break;
    return bytes_slice(words->text, start, words->at - start);
}

/* Reads up to and including "endsolid". */
static bool read_facets(ModelBuilder *builder, Words *words, Polygons *solid, Error *error)
{
    bool is_in_facet = false;
    Bytes word;
    while ((word = words_take(words)).size && !is_keyword(word, "endsolid")) {
        if (is_keyword(word, "vertex")) {
            Dvec3 p;
            if (!words_take_number(words, &p.x) || !words_take_number(words, &p.y) ||
                !words_take_number(words, &p.z))
                return error_set(error, "expected a number but found %s", words_quote(*words).text);
            polygons_add_point(solid, p);
            is_in_facet = true;
        } else if (is_in_facet && (is_keyword(word, "endloop") || is_keyword(word, "endfacet"))) {
            size_t end = solid->points.count / 3;
            if (end - (solid->face_ends.count ? array_last(&solid->face_ends) : 0) < 3)
                return error_set(error, "a facet has fewer than three vertices");
            array_push(&solid->face_ends, (uint32_t)end);
            is_in_facet = false;
        }
    }
    if (!word.size)
        builder_warn(builder, "it has no \"endsolid\", so it may be cut short");
    return !is_in_facet || error_set(error, "it is cut short inside a facet");
}

static bool read_text(ModelBuilder *builder, Bytes text, Error *error)
{
    Words words = {text};
    for (Bytes word; (word = words_take(&words)).size;) {
        if (!is_keyword(word, "solid"))
            continue;
        const char *name = builder_name(builder, take_solid_name(&words), builder_title(builder));
        Polygons solid = {0};
        if (!read_facets(builder, &words, &solid, error)) {
            polygons_free(&solid);
            return error_prefix(error, "line %zu", words_line_number(&words));
        }
        if (!add_solid(builder, name, &solid, error))
            return error_prefix(error, "solid %s", name);
    }
    if (builder->nodes.count == 1) /* its name is mostly the exporter's */
        builder->nodes.items[0].name = builder->meshes.items[0].name = builder_title(builder);
    return true;
}

/* Many binary files begin with "solid" too, but their count has a zero byte, or else fits their
 * size. */
static bool is_text(Bytes file, Bytes text)
{
    if (file.size >= STL_HEADER_SIZE &&
        file.size == STL_HEADER_SIZE +
                         (uint64_t)read_u32_le(file.data + STL_HEADER_SIZE - 4) * STL_TRIANGLE_SIZE)
        return false;
    return is_keyword(words_take(&(Words){text}), "solid") &&
           !memchr(text.data, 0, MIN(text.size, 512));
}

static bool parse(Reading *reading, FileContent content, Error *error)
{
    ModelBuilder builder = {reading->out, path_file_name(reading->path)};
    Material material = material_defaults;
    material.double_sided = true; /* the corners' order is often wrong too */
    builder_add_material(&builder, "Default", material);

    Buffer converted = {0};
    Bytes text = utf8_from_file(content.bytes, &converted);
    bool ok = is_text(content.bytes, text) ? read_text(&builder, text, error)
                                           : read_binary(&builder, content.bytes, error);
    ok = ok && (builder.nodes.count || error_set(error, "it has no triangles"));
    builder_finish(&builder);
    buffer_free(&converted);
    file_content_release(&content);
    return ok;
}

const Format stl_format = {parse, .write = stl_write};
