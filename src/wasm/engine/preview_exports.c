/* What the tracer does for the viewport, as web/render/preview calls for it: the Traced view, and
 * baked light. */
#include "frame/stamp.h"
#include "wasm/engine/instance.h"
#include "wasm/engine/render_results.h"
#include "wasm/export.h"

static struct {
    SentAssets sent;
    uint64_t stamp; /* of what was sent last */

    /* The objects' stamp visits them all, so it is kept with what it was made from. */
    uint64_t objects_stamp, objects_revision;
} live;

static uint64_t stamp_of_view(const Frame *frame, const RenderSettings *settings)
{
    uint64_t revision = id_derive(frame->revision, frame->library->revision);
    if (revision != live.objects_revision)
        live.objects_stamp = stamp_of_objects(frame);
    live.objects_revision = revision;
    uint64_t stamp = id_derive(live.objects_stamp, stamp_of_lighting(frame)) +
                     id_derive_bytes(0, &frame->camera, sizeof(Camera));
    stamp = fields_hash(stamp, &environment_fields, &frame->environment);
    return fields_hash(stamp, &render_settings_fields, settings);
}

static RenderSettings view_settings(const Scene *scene, int width, int height)
{
    RenderSettings settings = final_render_settings_with(scene, ENGINE_TRACE, width, height, 0);
    settings.transparent_background = false;
    return settings;
}

/* Whether the viewport, at that size, shows anything other than what was sent last. */
WASM_EXPORT(bool live_has_changed(double seconds, int width, int height))
{
    const Scene *scene = &engine_app()->scene;
    if (scene->unfinished_model_count)
        return false;
    app_update(engine_app(), seconds);
    RenderSettings settings = view_settings(scene, width, height);
    return stamp_of_view(&scene->frame, &settings) != live.stamp;
}

/* As render_pack, but of what the viewport shows, and without the assets that were sent before. */
WASM_EXPORT(uint32_t live_pack(int width, int height, uint32_t cores, double memory))
{
    const Scene *scene = &engine_app()->scene;
    RenderSettings settings = view_settings(scene, width, height);
    live.stamp = stamp_of_view(&scene->frame, &settings);
    frame_pack_next(&scene->frame, &settings, &live.sent, &render_results.pack);
    settings.width = settings.height = 1000; /* the last stage has about so many pixels */
    return final_render_worker_count(&render_results.pack, &settings, cores, (uint64_t)memory,
                                     &render_results.error);
}

WASM_EXPORT(const Bytes *live_look(void))
{
    render_results.look = final_render_look(&engine_app()->scene, NO_ENTITY);
    render_results.look.transparent_background = false;
    return render_give(&render_results.look, sizeof render_results.look);
}

/* Takes over `rgba`, which is on the heap. */
WASM_EXPORT(void live_show(void *rgba, uint32_t width, uint32_t height))
{
    Frame *frame = &engine_app()->scene.frame;
    memory_free(frame->traced.data);
    frame->traced = (Pixels){rgba, PIXELS_RGBA8, width, height};
    frame->traced_revision++;
}

/* The workers have gone, and with them all that they were sent. */
WASM_EXPORT(void live_end(void))
{
    live_show(NULL, 0, 0);
    sent_assets_free(&live.sent);
    live.stamp = 0;
}

/* Light is baked for the final picture, so that hiding a ceiling to work under it changes none. */
static const Frame *describe_for_baking(void)
{
    scene_update(&engine_app()->scene);
    frame_free(&render_results.frame);
    final_render_describe(&engine_app()->scene, NO_ENTITY, &render_results.frame);
    return &render_results.frame;
}

/* 0 if the viewport's bake is fresh. Otherwise it is odd, and changes with the scene. */
WASM_EXPORT(uint32_t bake_wanted(void))
{
    const Bake *bake = engine_app()->scene.frame.bake;
    uint64_t stamp = bake_stamp(describe_for_baking());
    return bake && bake->stamp == stamp ? 0 : (uint32_t)stamp | 1;
}

/* As render_pack. */
WASM_EXPORT(uint32_t bake_pack(uint32_t cores, double memory))
{
    frame_pack(describe_for_baking(), &render_settings_defaults, &render_results.pack);
    return final_render_worker_count(&render_results.pack, &render_settings_defaults, cores,
                                     (uint64_t)memory, &render_results.error);
}

/* An empty one on the heap, to be filled. */
WASM_EXPORT(Bake *bake_create(void))
{
    return NEW(Bake, 1);
}

/* Takes it over. NULL only drops the last. */
WASM_EXPORT(void bake_install(Bake *bake))
{
    Frame *frame = &engine_app()->scene.frame;
    memory_free((Bake *)frame->bake);
    if (bake)
        bake_smooth(bake);
    frame->bake = bake;
}
