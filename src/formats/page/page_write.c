/* A published page: the viewer, a GLB, its light and a poster. As a folder they are files side by
 * side. As one file, each is an element that no browser runs, with deflated bytes in base85:
 *
 *     <script type="application/octet-stream" data-file="room.glb">...</script> */
#include "base/text/path.h"
#include "formats/format.h"
#include "formats/gltf/write/gltf_write.h"
#include "formats/optimise/optimise.h"
#include "formats/page/html.h"
#include "formats/uri.h"
#include "formats/usdz/usdz.h"

/* A browser cannot hold a longer string than 512 MB, and base85 adds a quarter. */
enum { MOST_EMBEDDED_SIZE = 350 << 20, POSTER_QUALITY = 60 };

typedef struct {
    ExportJob *job;
    const char *stem;
    Buffer element; /* <firefly-viewer> */
    Buffer scripts; /* what follows it */
} Page;

/* Each name has ".page" in it, so that sofa.html can be published beside sofa.glb. */
static const char *name_with(const Page *page, const char *extension)
{
    return arena_format(&page->job->arena, "%s.page.%s", page->stem, extension);
}

/* Takes over `content`, and returns the room that it takes. */
static size_t add_file(Page *page, const char *name, Buffer *content)
{
    size_t size = content->size, start = page->scripts.size;
    if (page->job->options.is_folder) {
        file_list_take(&page->job->out.files, name, content);
        return size;
    }
    Buffer deflated = {0};
    page->job->codecs->deflate(buffer_bytes(content), &deflated);
    buffer_free(content);
    buffer_append_string(&page->scripts, "<script type=\"application/octet-stream\" data-file=\"");
    uri_append_encoded(&page->scripts, name);
    buffer_append_string(&page->scripts, "\">");
    html_append_base85(&page->scripts, buffer_bytes(&deflated));
    buffer_append_string(&page->scripts, "</script>\n");
    buffer_free(&deflated);
    return page->scripts.size - start;
}

static void add_link(Page *page, const char *attribute, const char *name)
{
    buffer_format(&page->element, " %s=\"", attribute);
    uri_append_encoded(&page->element, name);
    buffer_append_byte(&page->element, '"');
}

/* Meshopt has a quick decoder, and a plain one of a quarter of its size. */
static bool needs_quick_decoder(const Model *model)
{
    size_t count = model->node_count;
    for (uint32_t i = 0; i < model->geometry_count; i++)
        count += model->geometries[i].vertex_count;
    for (uint32_t c = 0; c < model->clip_count; c++)
        for (uint32_t i = 0; i < model->clips[c].track_count; i++)
            count += model->clips[c].tracks[i].curve.key_count;
    return count > 10000;
}

static bool add_model(Page *page, Error *error)
{
    ExportJob *job = page->job;
    if (!gltf_write(job, error))
        return false;
    Bytes glb = job->out.files.items[0].bytes;
    if (!job->options.is_folder && glb.size > MOST_EMBEDDED_SIZE)
        return error_set(error, "%zu MB is more than one page can hold; publish it as a folder",
                         glb.size >> 20);
    job->out.files.items[0].bytes = (Bytes){0};
    double growth = (double)add_file(page, name_with(page, "glb"),
                                     &(Buffer){(uint8_t *)glb.data, glb.size, glb.size}) /
                    (double)glb.size;
    ExportSizes *sizes = &job->out.sizes;
    size_t *shares[] = {&sizes->geometry, &sizes->animation, &sizes->textures};
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        *shares[i] = (size_t)((double)*shares[i] * growth);
    add_link(page, "src", name_with(page, "glb"));
    return true;
}

/* No host compresses a file of a kind that it does not know, so this one always is. */
static void add_light(Page *page)
{
    Buffer deflated = {0};
    if (!page->job->model->page.light.size)
        return;
    page->job->codecs->deflate(page->job->model->page.light, &deflated);
    page->job->out.sizes.light = add_file(page, name_with(page, "light"), &deflated);
}

/* A JPEG has no transparency, so the picture is laid on the page's own colour. */
static bool add_poster(Page *page, Error *error)
{
    enum { PAPER = 0xF2 };
    ExportJob *job = page->job;
    Bytes given = job->model->page.poster;
    uint8_t *rgba = given.size ? arena_copy(&job->arena, given.data, given.size) : NULL;
    for (size_t i = 0; i < given.size; i++)
        rgba[i] = (uint8_t)(PAPER + (rgba[i] - PAPER) * given.data[i | 3] / 255);
    Buffer jpeg = {0};
    if (!rgba || !job->codecs->encoders->encode_image(
                     (Pixels){rgba, PIXELS_RGBA8, POSTER_WIDTH, POSTER_HEIGHT}, IMAGE_JPEG,
                     POSTER_QUALITY, &jpeg, error))
        return !rgba;
    if (job->options.is_folder) {
        add_link(page, "poster", name_with(page, "jpg"));
        add_file(page, name_with(page, "jpg"), &jpeg);
    } else {
        buffer_append_string(&page->element, " poster=\"data:image/jpeg;base64,");
        html_append_base64(&page->element, buffer_bytes(&jpeg));
        buffer_append_byte(&page->element, '"');
    }
    buffer_free(&jpeg);
    return true;
}

/* From the model with its own textures, which are not yet WebP. A scene without triangles has none.
 */
static void add_ar_model(Page *page, const Model *original)
{
    ExportJob *job = page->job;
    ExportOptions options = job->options;
    options.compression = COMPRESS_NONE;
    options.texture_format = TEXTURES_JPEG;
    ExportJob ar = {original, job->codecs, name_with(page, "usdz"), .options = options};
    Buffer archive = {0};
    optimise(&ar);
    if (usdz_pack(&ar, &archive, &(Error){0})) {
        add_link(page, "ios-src", ar.file_name);
        add_file(page, ar.file_name, &archive);
    }
    for (size_t i = 0; i < ar.out.warnings.count; i++)
        warnings_add(&job->out.warnings, "%s", ar.out.warnings.items[i]);
    warnings_free(&ar.out.warnings);
    arena_free(&ar.arena);
}

/* For a page that is one file, the build has put each of the viewer's into an element already. */
static bool add_viewer_file(Page *page, const char *name, const char *inline_name, Error *error)
{
    ExportJob *job = page->job;
    Buffer content = {0};
    bool is_folder = job->options.is_folder;
    bool ok =
        job->codecs->encoders->read_viewer_file(is_folder ? name : inline_name, &content, error);
    job->out.sizes.viewer += content.size;
    if (is_folder)
        file_list_take(&job->out.files, name, &content);
    else
        buffer_append(&page->scripts, content.data, content.size);
    buffer_free(&content);
    return ok;
}

static bool has_ktx2(const Model *model)
{
    bool has = false;
    for (uint32_t i = 0; i < model->image_count; i++)
        has |= model->images[i].encoded.format == IMAGE_KTX2;
    return has;
}

static bool add_viewer(Page *page, Error *error)
{
    ExportJob *job = page->job;
    bool is_folder = job->options.is_folder;
    const char *meshopt =
        needs_quick_decoder(job->model) ? "viewer-meshopt.html" : "viewer-meshopt-plain.html";
    if (is_folder)
        buffer_append_string(&page->scripts,
                             "<script type=\"module\" src=\"firefly-viewer.js\"></script>\n");
    return (job->options.compression != COMPRESS_MESHOPT ||
            add_viewer_file(page, "viewer-meshopt.js", meshopt, error)) &&
           (!has_ktx2(job->model) ||
            add_viewer_file(page, "viewer-basis.js", "viewer-basis.html", error)) &&
           (!is_folder || add_viewer_file(page, "viewer.wasm", NULL, error)) &&
           add_viewer_file(page, "firefly-viewer.js", "viewer-inline.html", error);
}

static void add_snippet(Page *page, Bytes title)
{
    Buffer text = {0};
    buffer_append_string(&text, "<!-- Put this folder on your site, and this in any page, with the "
                                "folder's path for FOLDER. -->\n<iframe src=\"FOLDER/");
    uri_append_encoded(&text, page->job->file_name);
    buffer_append_string(&text, "\" title=\"");
    html_append_text(&text, title);
    buffer_format(&text,
                  "\" allow=\"fullscreen\" style=\"width: 100%%; aspect-ratio: 16 / 10; border: "
                  "0\"></iframe>\n\n"
                  "<!-- Or, in a page that lies in the folder itself: -->\n%s%s",
                  buffer_string(&page->element), buffer_string(&page->scripts));
    add_file(page, name_with(page, "embed.txt"), &text);
}

/* The template has a place for the title, and then one for the rest. */
static bool fill_template(Page *page, Bytes title, Error *error)
{
    Buffer template = {0}, html = {0};
    if (!page->job->codecs->encoders->read_viewer_file("viewer-page.html", &template, error))
        return false;
    Bytes rest = buffer_bytes(&template), piece = bytes_take_until(&rest, '$');
    buffer_append(&html, piece.data, piece.size);
    html_append_text(&html, title);
    piece = bytes_take_until(&rest, '$');
    buffer_append(&html, piece.data, piece.size);
    buffer_append(&html, page->element.data, page->element.size);
    buffer_append(&html, page->scripts.data, page->scripts.size);
    buffer_append(&html, rest.data, rest.size);
    export_set_main_file(page->job, &html);
    buffer_free(&template);
    return true;
}

/* If the model's own look is one of its colourways, that one's button starts pressed. */
static void add_shown_variant(Page *page)
{
    const Model *model = page->job->model;
    for (uint32_t variant = 0; variant < model->variant_count; variant++) {
        bool is_shown = true;
        for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++)
            is_shown &= !part->variant_materials ||
                        part->variant_materials[variant] == MODEL_NONE ||
                        part->variant_materials[variant] == part->material;
        if (!is_shown)
            continue;
        buffer_append_string(&page->element, " variant=\"");
        html_append_text(&page->element, bytes_of(model->variant_names[variant]));
        buffer_append_byte(&page->element, '"');
        return;
    }
}

static bool write(ExportJob *job, Error *error)
{
    Page page = {job, arena_string(&job->arena, path_stem(job->file_name))};
    Bytes title = bytes_of(job->model->page.title ? job->model->page.title : page.stem);
    buffer_append_string(&page.element, "<firefly-viewer alt=\"");
    html_append_text(&page.element, title);
    buffer_append_byte(&page.element, '"');
    add_shown_variant(&page);
    bool ok = add_model(&page, error) && add_poster(&page, error);
    if (ok)
        add_light(&page);
    if (ok && job->options.is_folder)
        add_ar_model(&page, job->whole_model);
    /* What is inside shows only until the script has run, and from the disk a folder's never does.
     */
    buffer_format(&page.element, ">%s</firefly-viewer>\n",
                  job->options.is_folder ? "Loading. This 3D view needs a web server." : "");
    if (!job->model->node_count)
        export_warn(job, "there is nothing in it to show");
    ok = ok && add_viewer(&page, error) && fill_template(&page, title, error);
    if (ok && job->options.is_folder)
        add_snippet(&page, title);
    buffer_free(&page.element);
    buffer_free(&page.scripts);
    return ok;
}

const Format page_format = {.write = write};
