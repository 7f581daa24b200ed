/* Commands that make the scene's own cameras, look through them, and put objects at the eye. */
#include "edit/command/arguments.h"
#include "edit/objects.h"
#include "editor/editor_state.h"
#include "scene/selection.h"

/* The selected one, else the one that renders use, else the first. */
static Entity likeliest_camera(const Scene *scene)
{
    const RenderSettings *render =
        world_get(&scene->world, scene_settings(scene), COMPONENT_RENDER);
    if (view_is_camera(scene, selection_active(scene)))
        return selection_active(scene);
    if (view_is_camera(scene, world_find(&scene->world, render->camera)))
        return world_find(&scene->world, render->camera);
    Entity root = scene_stage_root(scene);
    Entity entity = scene_first(scene, root);
    while (entity && !view_is_camera(scene, entity))
        entity = scene_next(scene, entity, root);
    return entity;
}

static bool run_camera(Call *call)
{
    View *view = &editor_follow(call->context)->view;
    Entity camera = NO_ENTITY;
    if (!argument_object(call, "target", &camera))
        return false;
    if (!json_get(call->arguments, "target") && !view->camera) {
        camera = likeliest_camera(call->scene);
        if (!camera)
            return error_set(call->error, "the scene has no camera");
    }
    if (camera && !view_is_camera(call->scene, camera))
        return error_set(call->error, "\"%s\" is not a camera", scene_name(call->scene, camera));
    view->camera = 0;
    if (camera)
        view_enter_camera(view, call->scene, camera);
    return true;
}

static bool run_create_camera(Call *call)
{
    Scene *scene = call->scene;
    View *view = &editor_follow(call->context)->view;
    const char *name = argument_text(call, "name", NULL);
    bool looks_through = argument_bool(call, "look", false);

    Pooled text = name ? pool_add_string(&scene->pool, name)
                       : name_index_distinct(&scene->names, &scene->pool, "Camera");
    Entity camera = view_add_camera(view, call->history, text);
    selection_replace(scene, &camera, 1);
    call->subject = scene_name(scene, camera);
    if (looks_through)
        view_enter_camera(view, scene, camera);
    json_write_id(call->result, world_id(&scene->world, camera));
    return true;
}

/* The selection's room, else any, else everything. */
static Entity likeliest_subject(const Scene *scene)
{
    Entity room = room_find(scene, selection_active(scene));
    return room ? room : scene_stage_root(scene);
}

static bool run_plan(Call *call)
{
    Scene *scene = call->scene;
    View *view = &editor_follow(call->context)->view;
    Entity subject = likeliest_subject(scene);
    if (!argument_object(call, "target", &subject))
        return false;
    Entity camera = plan_add(call->history, subject, argument_number(call, "height", 1.2F));
    if (!camera)
        return error_set(call->error, "there is nothing to draw a plan of");
    if (argument_bool(call, "look", false))
        view_enter_camera(view, scene, camera);
    json_write_id(call->result, world_id(&scene->world, camera));
    return true;
}

static bool run_place(Call *call)
{
    EntityArray targets;
    if (!argument_topmost_targets(call, &targets))
        return false;
    Orbit orbit = view_orbit(&editor_follow(call->context)->view, call->scene);
    for (size_t i = 0; i < targets.count; i++)
        view_place_object(call->history, targets.items[i], &orbit);
    return true;
}

static const Command commands[] = {
    {"view.camera", COMMAND_ACTION, run_camera, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"target", ARG_OBJECT}),
     .help = "Looks through a camera, which orbit, pan and zoom then move; null leaves it. Without "
             "a target it enters the likeliest, or leaves."},
    {"camera.create", COMMAND_EDIT, run_create_camera, COMMAND_PUBLIC, .label = "Add",
     .arguments = ARGUMENTS({"name", ARG_NAME}, {"look", ARG_BOOL}),
     .help = "Adds and selects a camera that sees what the view does, and gives its id. With "
             "`look`, enters it."},
    {"plan", COMMAND_EDIT, run_plan, COMMAND_PUBLIC, .label = "Add Plan",
     .arguments = ARGUMENTS({"target", ARG_OBJECT},
                            {"height", ARG_NUMBER, .min = -1e4F, .max = 1e4F}, {"look", ARG_BOOL}),
     .help = "Adds a camera that looks down on a room, with a section `height` above the floor and "
             "the room's dimensions. Renders then use it. Gives its id."},
    {"view.place", COMMAND_EDIT, run_place, COMMAND_PUBLIC, .label = "Move to View",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Puts objects, such as a camera or a spot light, at the eye and facing as it does."},
};

const CommandGroup camera_commands = COMMAND_GROUP("Cameras", commands);
