/* What the Render panel asks of the engine. */
#include "base/json/field_json.h"
#include "document/open_scene.h"
#include "edit/command/arguments.h"
#include "picture/final_render.h"
#include "picture/sequence.h"
#include "scene/variants.h"

/* The objects that are hidden in the editor, and that a render shows all the same. */
static void write_hidden(const Scene *scene, JsonWriter *out)
{
    for (Query q = world_query(&scene->world, COMPONENT_HIDDEN); query_next(&q);) {
        if (!scene_is_present(scene, q.entity) ||
            scene_node(scene, q.entity)->flags & (NODE_UNRENDERED | NODE_OFF_CAMERA) ||
            scene_node(scene, scene_node(scene, q.entity)->parent)->flags & NODE_HIDDEN ||
            (!scene_node(scene, q.entity)->first_child &&
             !(world_components(&scene->world, q.entity) & CONTENT_COMPONENTS &
               ~COMPONENT_BIT(COMPONENT_CAMERA))))
            continue;
        json_begin_object(out);
        json_write_id(json_key(out, "value"), world_id(&scene->world, q.entity));
        json_write_string(json_key(out, "label"), scene_name(scene, q.entity));
        json_end_object(out);
    }
}

/* What the Render panel shows besides the rows of the settings. */
static bool run_state(Call *call)
{
    const Scene *scene = call->scene;
    JsonWriter *out = call->result;
    json_begin_object(out);
    fields_write(&render_settings_fields, fields_all(&render_settings_fields),
                 final_render_settings(scene), &scene->pool, NULL, json_key(out, "settings"));
    Entity camera = final_render_camera(scene);
    json_write_id(json_key(out, "camera"), camera ? world_id(&scene->world, camera) : 0);

    json_begin_array(json_key(out, "cameras"));
    EntityArray cameras = final_render_cameras(scene, SIZE_MAX);
    for (size_t i = 0; i < cameras.count; i++) {
        json_begin_object(out);
        json_write_id(json_key(out, "value"), world_id(&scene->world, cameras.items[i]));
        json_write_string(json_key(out, "label"), scene_name(scene, cameras.items[i]));
        json_end_object(out);
    }
    array_free(&cameras);
    json_end_array(out);

    VariantList variants = {call->arena};
    if (argument_bool(call, "variants", false))
        variants_list(scene, scene_stage_root(scene), SIZE_MAX, &variants);
    json_begin_array(json_key(out, "variants"));
    for (size_t i = 0; i < variants.names.count; i++)
        json_write_string(out, variants.names.items[i]);
    json_end_array(out);
    variant_list_free(&variants);

    json_begin_array(json_key(out, "hidden"));
    write_hidden(scene, out);
    json_end_array(out);

    Sequence video = sequence_plan(scene, (SequenceDesc){0});
    json_begin_object(json_key(out, "video"));
    json_write_integer(json_key(out, "frames"), video.frame_count);
    json_write_double(json_key(out, "fps"), video.fps);
    json_write_double(json_key(out, "start"), video.start_seconds);
    json_write_bool(json_key(out, "is_turntable"), video.is_turntable);
    json_end_object(out);
    json_end_object(out);
    return true;
}

static const char *const suffixes[] = {".png", ".hdr", ".mp4", "", NULL};

/* A name in the workspace for a picture of the scene that is or was called `scene`, which no file
 * has. */
static bool run_file_name(Call *call)
{
    OpenScene *open = call->context;
    int32_t suffix = argument_option(call, "suffix", 0);
    const char *scene = argument_text(call, "scene", open->title);
    json_write_string(call->result,
                      listing_new_name(&open->workspace->catalog.listing, bytes_of("renders"),
                                       bytes_of(scene), suffixes[suffix], call->arena));
    return true;
}

static const Command commands[] = {
    {"render.state", COMMAND_QUERY, run_state, .arguments = ARGUMENTS({"variants", ARG_BOOL})},
    {"render.file_name", COMMAND_ACTION, run_file_name,
     .arguments =
         ARGUMENTS({"suffix", ARG_OPTION, REQUIRED, .options = suffixes}, {"scene", ARG_TEXT})},
};

const CommandGroup render_commands = COMMAND_GROUP("Final render", commands);
