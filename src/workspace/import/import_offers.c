#include "workspace/import/import_offers.h"

#include "formats/file_types.h"
#include "io/notice.h"
#include "scene/animation/borrowed_clips.h"
#include "scene/measure.h"

/* Models that come together may be parts of one thing, so they share a position. Those of absurd
 * size or far away have their origin at the point, so that they stay there when they are rescaled.
 */
Vec3 landing_position(const Landing *landing, float scale)
{
    Box bounds = {glms_vec3_scale(landing->bounds.min, scale),
                  glms_vec3_scale(landing->bounds.max, scale)};
    if (box_is_empty(landing->bounds) || measure_is_absurd(bounds) ||
        !glms_vec3_eq(measure_far_offset(bounds), 0))
        return landing->point;
    Vec3 center = box_resting_center(bounds, landing->point, glms_vec3_normalize(landing->normal));
    return glms_vec3_sub(center, box_center(bounds));
}

static const char *member(const char *key, Vec3 value, Arena *arena)
{
    return arena_format(arena, "\"%s\":[%.9g,%.9g,%.9g]", key, value.x, value.y, value.z);
}

/* The view was fitted to the absurd size, so it has to follow. */
static Offer offer_to_set(Id instance, const char *label, const char *members, Arena *arena)
{
    return (Offer){
        label,
        arena_format(arena,
                     "{\"op\":\"set\",\"target\":\"%s\",\"field\":\"transform\",\"value\":{%s}}",
                     id_format(instance).text, members),
        arena_format(arena, "{\"op\":\"view.frame\",\"target\":\"%s\"}", id_format(instance).text)};
}

/* It lands again, at its new size. */
static Offer rescale(Id instance, const Landing *landing, const char *label, float scale,
                     Arena *arena)
{
    const char *members = member("scale", VEC3(scale, scale, scale), arena);
    if (landing && !box_is_empty(landing->bounds))
        members = arena_format(arena, "%s,%s", members,
                               member("position", landing_position(landing, scale), arena));
    return offer_to_set(instance, label, members, arena);
}

/* Two questions, so that each can be answered. Left alone, it is in metres with Y up. */
static void offer_units_and_axis(Workspace *workspace, Id instance, const Landing *landing)
{
    Arena arena = {0};
    Entity root = world_find(&workspace->scene->world, instance);
    const char *name = scene_name(workspace->scene, root);
    const Offer units[] = {rescale(instance, landing, "mm", 0.001F, &arena),
                           rescale(instance, landing, "cm", 0.01F, &arena),
                           rescale(instance, landing, "Inches", 0.0254F, &arena)};
    notice_offer(workspace->tasks,
                 arena_format(&arena,
                              "%s is %.4g across, and names no unit. If not in metres, it is in:",
                              name, box_longest_side(measure_rough_bounds(workspace->scene, root))),
                 units, COUNT_OF(units));
    Offer stand_up =
        offer_to_set(instance, "Z is up", member("angles", VEC3(-90, 0, 0), &arena), &arena);
    notice_offer(workspace->tasks, arena_format(&arena, "Is %s lying on its back?", name),
                 &stand_up, 1);
    arena_free(&arena);
}

static void offer_origin(Workspace *workspace, Id instance, Vec3 offset)
{
    Arena arena = {0};
    Entity root = world_find(&workspace->scene->world, instance);
    const char *id = arena_format(&arena, "%s", id_format(instance).text);
    Offer bring = {"Bring it to the origin",
                   arena_format(&arena, "{\"op\":\"recentre\",\"target\":\"%s\"}", id),
                   arena_format(&arena, "{\"op\":\"view.frame\",\"target\":\"%s\"}", id)};
    notice_offer(workspace->tasks,
                 arena_format(&arena, "%s lies %.0f km away, where the view moves in jumps.",
                              scene_name(workspace->scene, root), glms_vec3_norm(offset) / 1000),
                 &bring, 1);
    arena_free(&arena);
}

static void offer_darkness(Workspace *workspace, Id instance)
{
    const Scene *scene = workspace->scene;
    Entity root = world_find(&scene->world, instance);
    Buffer command = {0};
    buffer_append_string(&command,
                         "{\"op\":\"set\",\"field\":\"light.intensity\",\"value\":0,\"target\":[");
    size_t count = 0;
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
        if (world_has(&scene->world, e, COMPONENT_LIGHT))
            buffer_format(&command, "%s\"%s\"", count++ ? "," : "",
                          id_format(world_id(&scene->world, e)).text);
    buffer_append_string(&command, "]}");
    const Offer offers[] = {{"Switch them off", buffer_string(&command)},
                            {"Set the exposure", "{\"op\":\"expose\"}"}};
    Arena arena = {0};
    if (count)
        notice_offer(workspace->tasks,
                     arena_format(&arena, "%s brings its own lights.", scene_name(scene, root)),
                     offers, COUNT_OF(offers));
    arena_free(&arena);
    buffer_free(&command);
}

/* For a model of clips alone: to the characters that have the joints for them. */
static void offer_clips(Workspace *workspace, Id instance, Id model)
{
    const Scene *scene = workspace->scene;
    Arena arena = {0};
    Offer offers[3];
    size_t count = 0;
    for (Query q = world_query(&scene->world, COMPONENT_INSTANCE);
         count < COUNT_OF(offers) && query_next(&q);)
        if (scene_is_present(scene, q.entity) &&
            instance_get(&scene->world, q.entity)->prefab != model &&
            borrowed_clips_count_matches(scene, q.entity, model))
            offers[count++] = (Offer){
                scene_name(scene, q.entity),
                arena_format(&arena, "{\"op\":\"clip.borrow\",\"target\":\"%s\",\"from\":\"%s\"}",
                             id_format(world_id(&scene->world, q.entity)).text,
                             id_format(instance).text)};
    notice_offer(
        workspace->tasks,
        arena_format(&arena, "%s has clips, and nothing to show. %s",
                     scene_name(scene, world_find(&scene->world, instance)),
                     count
                         ? "Give them to:"
                         : "Select it with a character, and choose Animate › Clip › Borrow Clips."),
        offers, count);
    arena_free(&arena);
}

void import_offer_spread(Workspace *workspace, const IdArray *instances, const Landing *landing)
{
    if (instances->count < 2 || !workspace->tasks->is_interactive)
        return;
    Buffer command = {0};
    buffer_format(&command, "{\"op\":\"spread\",\"floor\":%.9g,\"target\":[", landing->point.y);
    for (size_t i = 0; i < instances->count; i++)
        buffer_format(&command, "%s\"%s\"", i ? "," : "", id_format(instances->items[i]).text);
    buffer_append_string(&command, "]}");
    notice_offer(workspace->tasks, "The models stand in one place, as parts of one thing would.",
                 &(Offer){"Set them side by side", buffer_string(&command),
                          "{\"op\":\"select\",\"target\":[]}"},
                 1);
    buffer_free(&command);
}

/* A chair in centimetres has the size of a stadium, which is plausible only in a file with units.
 */
static bool may_be_in_centimetres(Workspace *workspace, Entity root, float size)
{
    const float largest_likely_size = 15;
    const PrefabInstance *instance = instance_get(&workspace->scene->world, root);
    const Asset *asset = instance ? catalog_find(&workspace->catalog, instance->prefab) : NULL;
    return size > largest_likely_size && asset && asset->source &&
           import_has_no_unit(asset->source);
}

bool import_offer_rescale(Workspace *workspace, Id instance, const Landing *landing)
{
    Entity root = world_find(&workspace->scene->world, instance);
    Box bounds = measure_rough_bounds(workspace->scene, root);
    float size = box_longest_side(bounds);
    if (!isnormal(size) ||
        !(measure_is_absurd(bounds) || may_be_in_centimetres(workspace, root, size)))
        return false;

    Arena arena = {0};
    bool is_large = size > 1;
    const Offer offers[] = {
        is_large ? rescale(instance, landing, "It is in cm", 0.01F, &arena)
                 : rescale(instance, landing, "Scale by 100", 100, &arena),
        is_large ? rescale(instance, landing, "It is in mm", 0.001F, &arena)
                 : rescale(instance, landing, "Scale by 1,000", 1000, &arena),
        rescale(instance, landing, "Fit to 2 m", 2 / size, &arena),
    };
    notice_offer(workspace->tasks,
                 arena_format(&arena, "%s is %.4g m across. Rescale it?",
                              scene_name(workspace->scene, root), size),
                 offers, COUNT_OF(offers));
    arena_free(&arena);
    workspace->client.frame_selection(workspace->client.context);
    return true;
}

void import_offer_help(Workspace *workspace, Id instance, Id model, Id namesake,
                       bool stage_was_empty, const Landing *landing)
{
    if (!workspace->tasks->is_interactive)
        return;
    const Asset *asset = catalog_find(&workspace->catalog, model);
    const Model *content = &asset->imported.model;
    Box bounds =
        measure_rough_bounds(workspace->scene, world_find(&workspace->scene->world, instance));
    if (content->clip_count && !content->mesh_count && !content->lens_count &&
        !content->light_count)
        offer_clips(workspace, instance, model);
    else if (import_has_no_up(asset->source))
        offer_units_and_axis(workspace, instance, landing);
    else
        import_offer_rescale(workspace, instance, landing);
    if (content->light_count)
        offer_darkness(workspace, instance);
    if (!glms_vec3_eq(measure_far_offset(bounds), 0))
        offer_origin(workspace, instance, measure_far_offset(bounds));
    if (content->mesh_count && (stage_was_empty || measure_is_absurd(bounds)))
        workspace->client.frame_selection(workspace->client.context);

    Arena arena = {0};
    const Asset *old =
        namesake && namesake != model ? catalog_find(&workspace->catalog, namesake) : NULL;
    if (old) {
        Offer replace = {
            "Update the old one instead",
            arena_format(
                &arena,
                "{\"op\":\"asset.supersede\",\"asset\":\"%s\",\"by\":\"%s\",\"instance\":\"%s\"}",
                id_format(namesake).text, id_format(model).text, id_format(instance).text)};
        notice_offer(
            workspace->tasks,
            arena_format(&arena,
                         "The workspace already had a different %s. Is this a new version of it?",
                         old->source),
            &replace, 1);
    }
    arena_free(&arena);
}
