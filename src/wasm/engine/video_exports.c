/* The frames of a video, as web/render/video calls for them. The page lets nothing else play or
 * draw a picture meanwhile. */
#include "picture/final_render.h"
#include "picture/sequence.h"
#include "scene/animation/timeline.h"
#include "wasm/engine/instance.h"
#include "wasm/engine/render_results.h"
#include "wasm/engine/viewport.h"
#include "wasm/export.h"

static struct {
    Sequence sequence;
    RenderSettings settings;
    Id camera;
    Camera view; /* for when there is none */
    double shown_seconds;
    uint32_t mesh_revision, scene_number;
    size_t image_count;
    Frame frame;
    SentAssets sent;
} video;

/* Returns how many frames there are. */
WASM_EXPORT(uint32_t video_begin(bool uses_view, bool has_alpha))
{
    Scene *scene = &engine_app()->scene;
    playhead_set_playing(scene, false);
    scene_update(scene);
    video.sequence = sequence_plan(scene, (SequenceDesc){0});
    if (video.sequence.is_turntable)
        sequence_measure(&video.sequence, scene);
    video.settings = *final_render_settings(scene);
    video.settings.transparent_background &= has_alpha;
    video.camera = uses_view ? 0 : world_id(&scene->world, final_render_camera(scene));
    video.view = scene->frame.camera;
    video.shown_seconds = scene->playhead.seconds;
    video.mesh_revision = scene->library.mesh_revision;
    video.image_count = scene->library.images.count;
    video.scene_number = engine_app()->tasks.left_scene_count;
    return video.sequence.frame_count;
}

WASM_EXPORT(void video_end(void))
{
    frame_free(&video.frame);
    sent_assets_free(&video.sent);
    playhead_seek(&engine_app()->scene, video.shown_seconds);
    if (viewport_renderer())
        renderer_picture_drop(viewport_renderer());
}

/* Describes a frame, and gives its look. NULL after an error. */
WASM_EXPORT(const Bytes *video_seek(uint32_t index))
{
    Scene *scene = &engine_app()->scene;
    if (video.mesh_revision != scene->library.mesh_revision ||
        video.image_count != scene->library.images.count ||
        video.scene_number != engine_app()->tasks.left_scene_count) {
        error_write(&render_results.error,
                    "The scene's models changed while it was being rendered.");
        return NULL;
    }
    sequence_seek(&video.sequence, scene, index);
    Entity camera = world_find(&scene->world, video.camera);
    frame_free(&video.frame);
    final_render_describe(scene, camera, &video.frame);
    if (!camera)
        video.frame.camera = video.view;
    video.frame.has_transparent_background = video.settings.transparent_background;
    sequence_turn(&video.sequence, index, &video.frame);
    final_render_finish(scene, camera, &video.frame);
    render_results.look = (PostprocessSettings){
        video.frame.environment, video.settings.transparent_background, video.settings.denoise};
    return render_give(&render_results.look, sizeof render_results.look);
}

/* As render_pack. Only the first frame has the geometries and images. */
WASM_EXPORT(uint32_t video_pack(uint32_t cores, double memory))
{
    frame_pack_next(&video.frame, &video.settings, &video.sent, &render_results.pack);
    return final_render_worker_count(&render_results.pack, &video.settings, cores, (uint64_t)memory,
                                     &render_results.error);
}

/* Draws a little more of the frame, and returns the share that is done. Then
 * render_raster_end gives it. */
WASM_EXPORT(float video_raster_step(void))
{
    const RenderSettings *settings = &video.settings;
    return render_step(settings->width, settings->height, PIXELS_RGBA8, &video.frame);
}
