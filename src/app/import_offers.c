#include "app/import_offers.h"

#include "app/app.h"
#include "app/notice.h"
#include "scene/measure.h"

static const float largest_usual_size = 100;
static const float smallest_usual_size = 0.005F;

static float longest_side(Box bounds)
{
    return box_is_empty(bounds) ? 0 : glms_vec3_max(box_size(bounds));
}

bool import_size_is_absurd(Box bounds)
{
    float size = longest_side(bounds);
    return size != 0 && !(size >= smallest_usual_size && size <= largest_usual_size);
}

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

/* Returns whether its size is absurd. */
static bool offer_rescale(App *app, Id instance, Arena *arena)
{
    Entity root = world_find(&app->scene.world, instance);
    Box bounds = measure_rough_bounds(&app->scene, root);
    float size = longest_side(bounds);
    if (!isnormal(size) || !import_size_is_absurd(bounds))
        return false;

    bool is_large = size > largest_usual_size;
    const Offer offers[] = {
        is_large ? rescale(instance, "It is in cm", 0.01F, arena)
                 : rescale(instance, "Scale by 100", 100, arena),
        is_large ? rescale(instance, "It is in mm", 0.001F, arena)
                 : rescale(instance, "Scale by 1,000", 1000, arena),
        rescale(instance, "Fit to 2 m", 2 / size, arena),
    };
    notice_offer(app,
                 arena_format(arena, "%s is %.4g m across. Rescale it?",
                              scene_name(&app->scene, root), size),
                 offers, COUNT_OF(offers));
    return true;
}

void import_offer_help(App *app, Id instance, Id model, Id namesake, bool stage_was_empty)
{
    if (app->mode != APP_EDITOR)
        return;
    Arena arena = {0};
    Buffer ignored = {0};
    if (offer_rescale(app, instance, &arena) || stage_was_empty)
        commands_run_text(&app->commands, bytes_of("{\"op\":\"view.frame\"}"), &ignored,
                          &(Error){0});

    const Asset *old = namesake && namesake != model ? catalog_find(&app->catalog, namesake) : NULL;
    if (old) {
        Offer replace = {
            "Update the old one instead",
            arena_format(
                &arena,
                "{\"op\":\"asset.supersede\",\"asset\":\"%s\",\"by\":\"%s\",\"instance\":\"%s\"}",
                id_format(namesake).text, id_format(model).text, id_format(instance).text)};
        notice_offer(
            app,
            arena_format(&arena,
                         "The workspace already had a different %s. Is this a new version of it?",
                         old->source),
            &replace, 1);
    }
    buffer_free(&ignored);
    arena_free(&arena);
}
