/* One-click motion: commands that choose what moves, about what and for how long. */
#include "edit/animation/movements.h"
#include "edit/objects.h"
#include "editor/editor_state.h"
#include "scene/measure.h"
#include "scene/selection.h"

static TimeRange argument_span(const Call *call, float usual_seconds)
{
    float start = argument_number(call, "start", timeline_settings(call->scene)->start_seconds);
    float seconds =
        argument_number(call, "seconds", timeline_seconds_or(call->scene, usual_seconds));
    return (TimeRange){start, fminf(start + seconds, MAX_SECONDS)};
}

static bool run_turn(Call *call)
{
    EntityArray targets;
    if (!argument_topmost_targets(call, &targets) ||
        !motion_check(call->scene, &targets, call->error))
        return false;
    if (targets.count == 0)
        return true;

    /* A turn about an origin that is nearly in the middle needs no keys for the position. */
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < targets.count; i++)
        bounds = box_union(bounds, measure_exact_bounds(call->scene, targets.items[i]));
    Vec3 pivot = box_center(bounds),
         origin = mat4_translation(world_matrix(call->scene, targets.items[0]));
    if (targets.count == 1 &&
        hypotf(origin.x - pivot.x, origin.z - pivot.z) < 0.1F * box_longest_side(bounds))
        pivot = origin;
    for (size_t i = 0; i < targets.count; i++)
        movement_turn(call->history, targets.items[i], pivot, argument_number(call, "degrees", 360),
                      argument_span(call, 6));
    return true;
}

static Entity add_camera(Call *call, const char *name)
{
    Scene *scene = call->scene;
    return view_add_camera(&editor_follow(call->context)->view, call->history,
                           name_index_distinct(&scene->names, &scene->pool, name));
}

/* The camera that has been animated is the one to render, and so to give as the result. */
static void film_with(Call *call, Entity camera)
{
    Scene *scene = call->scene;
    RenderSettings settings = {.camera = world_id(&scene->world, camera)};
    if (scene_stage(scene) == SCENE_DOCUMENT)
        edit_set(call->history, scene_settings(scene), COMPONENT_RENDER,
                 fields_bit(&render_settings_fields,
                            fields_find(&render_settings_fields, bytes_of("camera"))),
                 &settings);
    json_write_id(call->result, settings.camera);
    if (argument_bool(call, "look", false) && view_is_camera(scene, camera))
        view_enter_camera(&editor_follow(call->context)->view, scene, camera);
}

/* The middle of some objects, or with none, of everything. */
static Vec3 middle_of(const Scene *scene, const EntityArray *objects)
{
    Box bounds = objects->count ? BOX_EMPTY : view_stage_bounds(scene);
    for (size_t i = 0; i < objects->count; i++)
        bounds = box_union(bounds, measure_exact_bounds(scene, objects->items[i]));
    return box_is_empty(bounds) ? VEC3(0, 0, 0) : box_center(bounds);
}

/* The one that "camera" names, or a selected one, or the one looked through, or the one that this
 * command made before, or else a new one that looks at the targets as the view looks at its own
 * focus. */
static bool argument_camera(Call *call, const char *new_name, EntityArray *targets, Entity *camera)
{
    const View *view = &editor_follow(call->context)->view;
    *camera = view_camera(view, call->scene);
    size_t kept = 0;
    for (size_t i = 0; i < targets->count; i++)
        if (view_is_camera(call->scene, targets->items[i]))
            *camera = targets->items[i];
        else
            targets->items[kept++] = targets->items[i];
    targets->count = kept;
    if (!argument_object(call, "camera", camera))
        return false;
    const RenderSettings *settings =
        world_get(&call->scene->world, scene_settings(call->scene), COMPONENT_RENDER);
    Entity last = world_find(&call->scene->world, settings->camera);
    if (!*camera && view_is_camera(call->scene, last) &&
        strcmp(scene_name(call->scene, last), new_name) == 0)
        *camera = last;
    if (!*camera) {
        Orbit orbit = view_orbit(view, call->scene);
        orbit.focus = middle_of(call->scene, targets);
        view_place_object(call->history, *camera = add_camera(call, new_name), &orbit);
        scene_update(call->scene);
    }
    film_with(call, *camera);
    return view_is_camera(call->scene, *camera)
               ? motion_check(call->scene, &(EntityArray){camera, 1}, call->error)
               : error_set(call->error, "\"%s\" is not a camera", scene_name(call->scene, *camera));
}

static bool run_orbit(Call *call)
{
    const Scene *scene = call->scene;
    EntityArray targets = {0};
    Entity camera;
    bool has_targets = json_get(call->arguments, "target") || selection_active(scene);
    if ((has_targets && !argument_topmost_targets(call, &targets)) ||
        !argument_camera(call, "Orbit Camera", &targets, &camera))
        return false;
    movement_turn(call->history, camera, middle_of(scene, &targets),
                  argument_number(call, "degrees", 360), argument_span(call, 8));
    call->subject = NULL;
    return true;
}

static bool run_follow(Call *call)
{
    const Scene *scene = call->scene;
    EntityArray targets;
    Entity camera;
    TimeRange range = timeline_range(scene);
    if (!argument_targets(call, &targets) ||
        !argument_camera(call, "Follow Camera", &targets, &camera))
        return false;
    if (targets.count != 1)
        return error_set(call->error, "a camera follows one object, not %zu", targets.count);
    Entity target = targets.items[0];
    if (!id_map_get(&scene->mixer.is_mover, target))
        return error_set(call->error, "\"%s\" does not move; give its position some keys first",
                         scene_name(scene, target));
    call->subject = scene_name(scene, target);
    movement_follow(call->history, camera, target, argument_bool(call, "aim", false),
                    argument_span(call, range.end - range.start));
    return true;
}

/* The targets, or the selected cameras if there are two, or else all that stand still. */
static bool argument_stops(Call *call, EntityArray *cameras)
{
    const Scene *scene = call->scene;
    EntityArray given = {0};
    bool is_named = json_get(call->arguments, "target");
    if ((is_named || selection_active(scene)) && !argument_targets(call, &given))
        return false;
    for (size_t i = 0; i < given.count; i++) {
        if (view_is_camera(scene, given.items[i]))
            array_push(cameras, given.items[i]);
        else if (is_named)
            return error_set(call->error, "\"%s\" is not a camera",
                             scene_name(scene, given.items[i]));
    }
    if (!is_named && cameras->count < 2) {
        cameras->count = 0;
        Entity root = scene_stage_root(scene);
        for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
            if (view_is_camera(scene, e) && !id_map_get(&scene->mixer.is_mover, e))
                array_push(cameras, e);
    }
    return cameras->count >= 2 ||
           error_set(call->error, "it needs two cameras or more; add one at each view to pass");
}

static bool run_fly(Call *call)
{
    EntityArray cameras = {0};
    bool ok = argument_stops(call, &cameras);
    if (ok) {
        Entity flyer = add_camera(call, "Flying Camera");
        Lens lens = *(const Lens *)scene_shown(call->scene, cameras.items[0], COMPONENT_CAMERA);
        edit_add_component(call->history, flyer, COMPONENT_CAMERA, &lens);
        movement_fly(call->history, flyer, &cameras,
                     argument_span(call, 3 * (float)(cameras.count - 1)));
        film_with(call, flyer);
        selection_replace(call->scene, &flyer, 1);
    }
    call->subject = NULL;
    array_free(&cameras);
    return ok;
}

#define SPAN_ARGUMENTS                                                                             \
    {"target", ARG_OBJECTS}, {"seconds", ARG_NUMBER, .min = 0.1F, .max = MAX_SECONDS},             \
    {                                                                                              \
        "start", ARG_NUMBER, .max = MAX_SECONDS - 1                                                \
    }
#define DEGREES_ARGUMENT                                                                           \
    {                                                                                              \
        "degrees", ARG_NUMBER, .min = -3600, .max = 3600                                           \
    }

static const Command commands[] = {
    {"animate.turn", COMMAND_EDIT, run_turn, COMMAND_PUBLIC, .label = "Turn",
     .arguments = ARGUMENTS(SPAN_ARGUMENTS, DEGREES_ARGUMENT),
     .help = "Keys objects to turn together about the vertical through their middle: by 360 "
             "`degrees` in 6 `seconds`, from the time `start`."},
    {"animate.orbit", COMMAND_EDIT, run_orbit, COMMAND_PUBLIC, .label = "Orbit Camera",
     .arguments =
         ARGUMENTS(SPAN_ARGUMENTS, DEGREES_ARGUMENT, {"camera", ARG_OBJECT}, {"look", ARG_BOOL}),
     .help = "Keys a camera to circle the targets, or everything, in 8 `seconds`. The `camera` is "
             "else one that is selected or looked through, or a new one at the view's distance and "
             "angle. It becomes "
             "`render.camera`, and its id is given. With `look`, the view enters it."},
    {"animate.follow", COMMAND_EDIT, run_follow, COMMAND_PUBLIC, .label = "Follow",
     .arguments =
         ARGUMENTS(SPAN_ARGUMENTS, {"camera", ARG_OBJECT}, {"look", ARG_BOOL}, {"aim", ARG_BOOL}),
     .help = "Keys a camera, chosen in the same way, to travel with a moving object, or with `aim` "
             "to stand and turn after it."},
    {"animate.fly", COMMAND_EDIT, run_fly, COMMAND_PUBLIC, .label = "Fly through Cameras",
     .arguments = ARGUMENTS(SPAN_ARGUMENTS, {"look", ARG_BOOL}),
     .help = "Adds a camera that flies smoothly through the target cameras in their order, or "
             "through all, in 3 `seconds` for each leg. It becomes `render.camera` too."},
};

const CommandGroup animate_commands = COMMAND_GROUP("Animation", commands);
