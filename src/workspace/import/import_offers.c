#include "workspace/import/import_offers.h"

#include "io/notice.h"
#include "scene/measure.h"

/* The view was fitted to the absurd size, so it has to follow. */
static Offer rescale(Id instance, const char *label, float scale, Arena *arena)
{
    return (Offer){
        label,
        arena_format(
            arena,
            "{\"op\":\"set\",\"target\":\"%s\",\"field\":\"transform.scale\",\"value\":[%g,%g,%g]}",
            id_format(instance).text, scale, scale, scale),
        arena_format(arena, "{\"op\":\"view.frame\",\"target\":\"%s\"}", id_format(instance).text)};
}

bool import_offer_rescale(Workspace *workspace, Id instance)
{
    Entity root = world_find(&workspace->scene->world, instance);
    Box bounds = measure_rough_bounds(workspace->scene, root);
    float size = box_longest_side(bounds);
    if (!isnormal(size) || !measure_is_absurd(bounds))
        return false;

    Arena arena = {0};
    bool is_large = size > 1;
    const Offer offers[] = {
        is_large ? rescale(instance, "It is in cm", 0.01F, &arena)
                 : rescale(instance, "Scale by 100", 100, &arena),
        is_large ? rescale(instance, "It is in mm", 0.001F, &arena)
                 : rescale(instance, "Scale by 1,000", 1000, &arena),
        rescale(instance, "Fit to 2 m", 2 / size, &arena),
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
                       bool stage_was_empty)
{
    if (!workspace->tasks->is_interactive)
        return;
    if (!import_offer_rescale(workspace, instance) && stage_was_empty)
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
