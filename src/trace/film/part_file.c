#include "trace/film/part_file.h"

#include "base/json/field_json.h"

#define SIGNATURE "{\"firefly\":\"part\","
enum { VERSION = 1, FLOATS_PER_PIXEL = sizeof(FilmPixel) / sizeof(float) };

_Static_assert(sizeof(FilmPixel) == 64 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the file holds FilmPixels as they lie in memory");

static Id mix_bytes(Id hash, const void *data, size_t size)
{
    return data ? id_scramble(hash ^ bytes_hash((Bytes){data, size})) : hash;
}

static Id mix_image(Id hash, const Library *library, ImageHandle handle)
{
    const ImageAsset *image = library_image(library, handle);
    uint64_t facts[] = {image->pixels.width, image->pixels.height, image->encoded.bytes.size};
    return mix_bytes(hash, facts, sizeof facts);
}

/* It catches the mistake of mixing renders. Meshes and images count only by their sizes. */
static Id fingerprint(const Frame *frame, const RenderSettings *settings)
{
    Id hash = fields_hash(0, &render_settings_fields, settings);
    hash = fields_hash(hash, &environment_fields, &frame->environment);
    hash = mix_image(hash, frame->library, frame->sky_image);
    hash = fields_hash(hash, &lens_fields, &frame->camera.lens);
    hash = mix_bytes(hash, &frame->camera.world_from_view, sizeof(Mat4));
    for (size_t i = 0; i < frame->lights.count; i++) {
        const PlacedLight *placed = &frame->lights.items[i];
        hash = mix_bytes(hash, (Vec3[]){placed->position, placed->direction}, 2 * sizeof(Vec3));
        hash = fields_hash(hash, &light_fields, &placed->light);
    }
    for (size_t slot = 0; slot < frame->renderables.count; slot++) {
        const Renderable *renderable = &frame->renderables.items[slot];
        const Geometry *geometry = library_geometry(frame->library, renderable->geometry);
        const MaterialAsset *material = library_material(frame->library, renderable->material);
        hash = mix_bytes(hash, &renderable->world_from_local, sizeof(Mat4));
        hash = mix_bytes(hash + geometry->index_count, &geometry->bounds, sizeof(Box));
        hash += frame_pose_hash(frame, renderable->pose);
        hash = fields_hash(hash, &material_fields, &material->values);
        for (int map = 0; map < MAP_COUNT; map++)
            hash = mix_image(hash, frame->library, material->images[map]);
    }
    return hash;
}

PartHeader part_header(Part part, const Frame *frame, const RenderSettings *settings)
{
    PartHeader header = {part, fingerprint(frame, settings), *settings, frame->environment};
    header.settings.camera = header.environment.image = 0;
    return header;
}

void part_file_write(const PartHeader *header, const Film *film, Buffer *out)
{
    JsonWriter writer = {out};
    Pool no_texts = {0};
    json_begin_object(&writer);
    json_write_string(json_key(&writer, "firefly"), "part");
    json_write_integer(json_key(&writer, "version"), VERSION);
    json_write_integer(json_key(&writer, "part"), header->part.number);
    json_write_integer(json_key(&writer, "of"), header->part.count);
    json_write_id(json_key(&writer, "fingerprint"), header->fingerprint);
    fields_write(&render_settings_fields, fields_all(&render_settings_fields), &header->settings,
                 &no_texts, NULL, json_key(&writer, "render"));
    fields_write(&environment_fields, fields_all(&environment_fields), &header->environment,
                 &no_texts, NULL, json_key(&writer, "environment"));
    json_end_object(&writer);
    buffer_append_byte(out, '\n');

    for (uint32_t y = 0; y < film->height; y++)
        if (part_has_row(header->part, y))
            buffer_append(out, film_row(film, y), film->width * sizeof(FilmPixel));
}

static bool read_header(const Json *json, PartHeader *header, Error *error)
{
    if (json_number_or(json_get(json, "version"), 0) != VERSION)
        return error_set(error, "this part was made by another version of Firefly");
    double number = json_number_or(json_get(json, "part"), 0);
    double count = json_number_or(json_get(json, "of"), 0);
    if (number < 1 || number > count || count > PART_MAX_COUNT)
        return error_set(error, "there is no part %g of %g", number, count);

    *header = (PartHeader){
        {(uint32_t)number, (uint32_t)count}, 0, render_settings_defaults, environment_defaults};
    Pool no_texts = {0};
    FieldsRead read = {0};
    if (!id_read(json_get(json, "fingerprint"), &header->fingerprint, error) ||
        !fields_read(&render_settings_fields, json_get(json, "render"), &no_texts,
                     &header->settings, &read, error) ||
        !fields_read(&environment_fields, json_get(json, "environment"), &no_texts,
                     &header->environment, &read, error))
        return error_prefix(error, "its first line is damaged");
    return render_settings_check(&header->settings, error);
}

/* Leaves the rows in `file`. */
static bool take_header(Bytes *file, PartHeader *header, Error *error)
{
    if (!bytes_starts_with(*file, SIGNATURE))
        return error_set(error, "this is not a part that `firefly render --part` wrote");
    Arena arena = {0};
    const Json *json = json_parse(bytes_take_until(file, '\n'), &arena, error);
    bool ok = json && read_header(json, header, error);
    arena_free(&arena);
    return ok;
}

static bool check_rows(const PartHeader *header, Bytes rows, Error *error)
{
    Part part = header->part;
    uint32_t row_count =
        ((uint32_t)header->settings.height + part.count - part.number) / part.count;
    uint64_t size = (uint64_t)row_count * (uint32_t)header->settings.width * sizeof(FilmPixel);
    if (rows.size != size)
        return error_set(error, "it should hold %llu bytes of pixels, but holds %zu",
                         (unsigned long long)size, rows.size);

    for (size_t at = 0; at < rows.size; at += sizeof(FilmPixel)) {
        union {
            FilmPixel pixel;
            float numbers[FLOATS_PER_PIXEL];
        } copy;
        memcpy(&copy, rows.data + at, sizeof copy);
        if (!floats_are_finite(copy.numbers, FLOATS_PER_PIXEL) || copy.pixel.samples < 1 ||
            copy.pixel.coverage < 0 || copy.pixel.coverage > copy.pixel.samples)
            return error_set(error, "its pixels are damaged");
    }
    return true;
}

static bool check_belongs(const PartMerger *merger, const PartHeader *header, Error *error)
{
    const PartHeader *first = &merger->header;
    if (header->part.count != first->part.count)
        return error_set(error, "it is one of %u parts, but the first file is one of %u",
                         header->part.count, first->part.count);
    if (header->fingerprint != first->fingerprint ||
        fields_differing(&render_settings_fields, &header->settings, &first->settings))
        return error_set(error,
                         "it is of another scene than the first file, or has other settings");
    if (merger->has_part[header->part.number - 1])
        return error_set(error, "part %u was given twice", header->part.number);
    return true;
}

bool part_merger_add(PartMerger *merger, Bytes file, Error *error)
{
    PartHeader header;
    if (!take_header(&file, &header, error) || !check_rows(&header, file, error) ||
        (merger->has_part && !check_belongs(merger, &header, error)))
        return false;
    if (!merger->has_part)
        *merger = (PartMerger){
            header, film_create((uint32_t)header.settings.width, (uint32_t)header.settings.height),
            NEW(bool, header.part.count)};

    size_t row_size = merger->film.width * sizeof(FilmPixel);
    for (uint32_t y = 0; y < merger->film.height; y++)
        if (part_has_row(header.part, y)) {
            memcpy(film_row(&merger->film, y), file.data, row_size);
            file = bytes_skip(file, row_size);
        }
    merger->has_part[header.part.number - 1] = true;
    return true;
}

bool part_merger_is_complete(const PartMerger *merger, Error *error)
{
    if (!merger->has_part)
        return error_set(error, "there are no parts");
    for (uint32_t i = 0; i < merger->header.part.count; i++)
        if (!merger->has_part[i])
            return error_set(error, "part %u of %u is missing", i + 1, merger->header.part.count);
    return true;
}

void part_merger_free(PartMerger *merger)
{
    film_free(&merger->film);
    memory_free(merger->has_part);
    *merger = (PartMerger){0};
}
