/* What the page needs of the editor after each command: toolbar, cursor and read-out. */
#include "base/json/field_json.h"
#include "editor/build/tool_table.h"
#include "editor/editor_state.h"
#include "scene/selection.h"

/* A CSS cursor. */
static const char *cursor_name(const Editor *editor)
{
    GestureKind kind = editor->gesture.kind;
    if (kind == GESTURE_ORBIT || kind == GESTURE_PAN || kind == GESTURE_TRANSFORM ||
        kind == GESTURE_LIGHT_HANDLE || kind == GESTURE_SIZE_HANDLE)
        return "grabbing";
    if (editor_hovered_side(editor) != SIDE_NONE)
        return "pointer";
    return editor->settings.tool == TOOL_ADD_CUBE || pointer_tool_of(editor) ? "crosshair"
                                                                             : "default";
}

static void write_text_or_null(JsonWriter *writer, const char *text)
{
    if (text)
        json_write_string(writer, text);
    else
        json_write_null(writer);
}

/* What the caption needs, to explain a click or drag that did less than a newcomer hoped. */
static void write_hints(const Editor *editor, JsonWriter *writer)
{
    const Scene *scene = editor->scene;
    Entity lock = world_find(&scene->world, editor->clicked_lock);
    bool is_relevant = world_has(&scene->world, lock, COMPONENT_LOCKED) && !selection_active(scene);
    write_text_or_null(json_key(writer, "clicked_lock"),
                       is_relevant ? scene_name(scene, lock) : NULL);
    write_text_or_null(json_key(writer, "tool_hint"),
                       pointer_tool_of(editor) ? pointer_tool_of(editor)->hint : NULL);
    json_write_bool(json_key(writer, "boxing"), editor->gesture.kind == GESTURE_BOX);
    json_write_bool(json_key(writer, "has_orbited"), editor->navigation.has_orbited);
}

void editor_write_status(Editor *editor, JsonWriter *writer)
{
    const View *view = &editor_follow(editor)->view;
    json_begin_object(writer);
    for (size_t i = 0; i < settings_fields.field_count; i++) {
        const Field *field = &settings_fields.fields[i];
        field_write(field, &editor->settings, NULL, json_key(writer, field->key));
    }
    field_write(fields_find(&lens_fields, bytes_of("projection")), &view->shown.lens, NULL,
                json_key(writer, "projection"));
    write_text_or_null(json_key(writer, "side"),
                       view_side(view) == SIDE_NONE ? NULL : view_side_names[view_side(view)]);
    Entity camera = view_camera(view, editor->scene);
    json_write_bool(json_key(writer, "in_camera"), camera);
    json_write_bool(json_key(writer, "camera_keyed"),
                    mixer_find(&editor->scene->mixer, view_camera(&editor->view, editor->scene),
                               COMPONENT_TRANSFORM));
    write_text_or_null(json_key(writer, "camera"),
                       camera ? scene_name(editor->scene, camera) : NULL);
    json_write_string(json_key(writer, "quality"), editor_quality_name(editor));
    json_write_bool(json_key(writer, "isolating"), editor_is_isolating(editor));
    const Command *preview = commands_kept_preview(editor->commands);
    write_text_or_null(json_key(writer, "preview"), preview ? preview->op : NULL);
    write_hints(editor, writer);
    json_write_bool(json_key(writer, "empty"),
                    !scene_first(editor->scene, scene_stage_root(editor->scene)));
    json_write_string(json_key(writer, "cursor"), cursor_name(editor));

    json_write_string(json_key(writer, "unit"), length_unit_options[scene_unit(editor->scene)]);

    Buffer readout = {0};
    GizmoDrag drag = gesture_shown_drag(&editor->gesture);
    buffer_append_string(&readout, editor->tool.typed);
    if (editor->gesture.kind == GESTURE_TRANSFORM &&
        !(editor->gesture.aid.is_held_by_body &&
          opening_get(&editor->scene->world, editor->gesture.entity)))
        gizmo_drag_describe(&drag, view, scene_unit(editor->scene), &readout);
    if (editor->gesture.kind == GESTURE_LIGHT_HANDLE)
        light_handle_describe(editor->scene, editor->gesture.light_handle, &readout);
    json_write_text(json_key(writer, "readout"), buffer_bytes(&readout));
    buffer_free(&readout);
    json_end_object(writer);
}
