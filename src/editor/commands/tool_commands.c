/* Commands for the toolbar's settings, and for putting things where the user looks or points. */
#include "base/json/field_json.h"
#include "edit/command/arguments.h"
#include "edit/primitives.h"
#include "editor/build/tool_table.h"
#include "editor/editor_state.h"
#include "editor/tools/placing.h"
#include "scene/selection.h"

static bool run_tool(Call *call)
{
    Editor *editor = call->context;
    Settings settings = editor->settings;
    if (!fields_read(&settings_fields, call->arguments, NULL, &settings, &(FieldsRead){0},
                     call->error))
        return false;
    /* Asking for a gizmo is asking to see it. */
    if (json_get(call->arguments, "gizmo") && !json_get(call->arguments, "tool"))
        settings.tool = TOOL_SELECT;
    Tool tool = settings.tool;
    settings.tool = editor->settings.tool;
    editor->settings = settings;
    if (tool != settings.tool) {
        if (tool >= TOOL_SIZE || settings.tool >= TOOL_SIZE)
            gesture_cancel(editor_follow(editor));
        if (!pointer_tool_choose(editor, tool, call->error))
            return false;
    }
    fields_write(&settings_fields, fields_all(&settings_fields), &editor->settings, NULL, NULL,
                 call->result);
    return true;
}

static bool run_toggle(Call *call)
{
    const char *key = argument_text(call, "setting", "");
    const Field *field = fields_find(&settings_fields, bytes_of(key));
    if (!field || field->type != FIELD_BOOL)
        return error_set(call->error, "\"%.60s\" is not a switch", key);
    bool *value = field_value(field, &((Editor *)call->context)->settings);
    *value = !*value;
    return true;
}

/* Each press of Escape leaves one thing, the innermost first. */
static bool run_escape(Call *call)
{
    Editor *editor = editor_follow(call->context);
    if (gesture_cancel(editor))
        return true;
    if (editor->tool.points.count && editor->settings.tool != TOOL_BRUSH)
        pointer_tool_choose(editor, editor->settings.tool, call->error);
    else if (call->history->transaction && editor->settings.tool != TOOL_PLACE)
        history_cancel(call->history);
    else if (editor->settings.tool != TOOL_SELECT)
        pointer_tool_choose(editor, TOOL_SELECT, call->error);
    else if (editor->view.camera)
        editor->view.camera = 0;
    else if (selection_active(call->scene))
        selection_clear(call->scene);
    else if (scene_stage(call->scene) != SCENE_DOCUMENT)
        scene_set_stage(call->scene, SCENE_DOCUMENT);
    return true;
}

/* The origin while that is well within the view, so that a room built from the menu lines up. */
static SurfacePoint likely_spot(Editor *editor)
{
    const View *view = &editor->view;
    Vec2 middle = glms_vec2_scale(view->size, 0.5F);
    Vec2 origin;
    if (view_project(view, VEC3(0, 0, 0), &origin) &&
        fabsf(origin.x - middle.x) < 0.4F * view->size.x &&
        fabsf(origin.y - middle.y) < 0.4F * view->size.y)
        return (SurfacePoint){.normal = vec3_axis(1)};
    return surface_under(editor, middle);
}

static bool run_add(Call *call)
{
    Editor *editor = editor_follow(call->context);
    int32_t primitive = argument_option(call, "shape", 0);
    if (primitive_is_opening(primitive))
        return placing_add_opening(editor, primitive, call->error);
    placing_add(editor, primitive, likely_spot(editor));
    return true;
}

static bool run_add_prefab(Call *call)
{
    Id prefab = 0;
    Entity parent = NO_ENTITY;
    return argument_asset(call, "prefab", REFERS_TO_PREFAB, &prefab) &&
           argument_object(call, "parent", &parent) &&
           placing_prefab(editor_follow(call->context), prefab, parent, NULL, call->error);
}

static bool run_drop_asset(Call *call)
{
    static const struct {
        const char *key;
        FieldReference kind;
    } choices[] = {
        {"prefab", REFERS_TO_PREFAB}, {"material", REFERS_TO_MATERIAL}, {"image", REFERS_TO_IMAGE}};
    Editor *editor = editor_follow(call->context);
    Vec2 pixel = argument_pixel(call, "x", "y");
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        Id asset = 0;
        if (!argument_asset(call, choices[i].key, choices[i].kind, &asset))
            return false;
        if (asset)
            return placing_drop_asset(editor, choices[i].kind, asset, surface_under(editor, pixel),
                                      call->error);
    }
    return error_set(call->error, "it needs a prefab, a material or an image");
}

static const Command commands[] = {
    {"tool", COMMAND_ACTION, run_tool, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .fields = &settings_fields, .help = "Sets any of the toolbar's settings, and gives them all."},
    {"toggle", COMMAND_ACTION, run_toggle, .arguments = ARGUMENTS({"setting", ARG_TEXT, REQUIRED})},
    {"escape", COMMAND_ACTION, run_escape},
    {"view.add", COMMAND_EDIT, run_add, .label = "Add",
     .arguments = ARGUMENTS({"shape", ARG_OPTION, REQUIRED, .options = primitive_options})},
    {"view.add_prefab", COMMAND_EDIT, run_add_prefab, .label = "Place",
     .arguments = ARGUMENTS({"prefab", ARG_PREFAB, REQUIRED}, {"parent", ARG_OBJECT})},
    {"view.drop_asset", COMMAND_EDIT, run_drop_asset, .label = "Drop",
     .arguments = ARGUMENTS(PIXEL_ARGUMENTS("x", "y", REQUIRED), {"prefab", ARG_PREFAB},
                            {"material", ARG_MATERIAL}, {"image", ARG_IMAGE})},
};

const CommandGroup tool_commands = COMMAND_GROUP("Tools", commands);
