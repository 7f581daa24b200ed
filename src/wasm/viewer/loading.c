/* Loading a model, as web/viewer/loading.ts calls for it. C cannot wait for a download, so it first
 * reads the JSON and says what else it will need. A function that gives text gives JSON, or NULL
 * after an error. */
#include "wasm/viewer/loading.h"

#include "formats/file_list.h"
#include "formats/gltf/gltf.h"
#include "formats/uri.h"
#include "wasm/export.h"
#include "wasm/mesh_decoders.h"

static struct {
    FileList files; /* the model borrows from them */
    GltfDocument document;
    Viewer *viewer;
    Buffer text;
    Error error;
} loading;

Viewer *loaded_viewer(void)
{
    return loading.viewer;
}

WASM_EXPORT(const char *load_error(void))
{
    return loading.error.message;
}

/* Returns room for its content. The model itself comes first. */
WASM_EXPORT(uint8_t *load_add_file(const char *uri, size_t size))
{
    Arena arena = {0};
    Buffer content = {0};
    uint8_t *room = buffer_extend(&content, size);
    file_list_take(&loading.files, arena_string(&arena, uri_decode_percents(bytes_of(uri), &arena)),
                   &content);
    arena_free(&arena);
    return room;
}

static void write_uris(JsonWriter *json, const Json *list)
{
    for (size_t i = 0; i < json_length(list); i++) {
        const char *uri = json_string_or(json_get(json_at(list, i), "uri"), NULL);
        if (uri && !uri_is_data(uri))
            json_write_string(json, uri);
    }
}

/* {"files":[...],"extensions":[...]} */
WASM_EXPORT(const char *load_parse(void))
{
    Bytes file = loading.files.items[0].bytes;
    if (!check_file_is_real(file, &loading.error) ||
        !gltf_parse(file, &loading.document, &loading.error))
        return NULL;
    const Json *root = loading.document.root, *extensions = json_get(root, "extensionsUsed");
    JsonWriter *json = &(JsonWriter){&loading.text};
    json_begin_object(json);
    json_begin_array(json_key(json, "files"));
    write_uris(json, json_get(root, "buffers"));
    write_uris(json, json_get(root, "images"));
    json_end_array(json);
    json_begin_array(json_key(json, "extensions"));
    for (size_t i = 0; i < json_length(extensions); i++)
        json_write_string(json, json_string_or(json_at(extensions, i), ""));
    json_end_array(json);
    json_end_object(json);
    return buffer_string(&loading.text);
}

/* Only a specular-glossiness material asks, and does without. */
static bool decode_no_image(EncodedImage image, Pixels *pixels, Error *error)
{
    (void)image, (void)pixels;
    return error_set(error,
                     "the viewer does not convert maps; export the model from Firefly first");
}

/* Gives viewer_describe's text. */
WASM_EXPORT(const char *load_read(void))
{
    static const Codecs codecs = {.decode_image = decode_no_image,
                                  .draco = &wasm_draco,
                                  .decode_meshopt = wasm_decode_meshopt};
    const char *name = loading.files.items[0].name;
    ImportHost host = {file_list_source(&loading.files), &codecs, .keeps_own_extras = true};
    ImportedModel imported = {0};
    SideFiles side;
    side_files_begin(&side, &host, name, &imported);
    bool ok = gltf_read_model(&loading.document, &host, &side, &loading.error);
    side_files_end(&side);
    gltf_document_free(&loading.document);
    if (!ok)
        return NULL;
    loading.viewer = viewer_create(&imported);
    loading.text.size = 0;
    viewer_describe(loading.viewer, &(JsonWriter){&loading.text});
    return buffer_string(&loading.text);
}

/* NULL past the last. */
WASM_EXPORT(const EncodedImage *load_image(uint32_t index))
{
    const Model *model = loading.viewer->stage.model;
    return index < model->image_count ? &model->images[index].encoded : NULL;
}

/* Takes over `data`, which is on the heap. */
WASM_EXPORT(void load_pixels(uint32_t index, void *data, uint32_t width, uint32_t height,
                             BlockFormat blocks))
{
    library_set_pixels(&loading.viewer->stage.library, (ImageHandle){index + 1},
                       (Pixels){data, PIXELS_RGBA8, width, height, blocks});
}

WASM_EXPORT(bool load_light(const uint8_t *data, size_t size))
{
    return viewer_read_light(loading.viewer, (Bytes){data, size}, &loading.error);
}
