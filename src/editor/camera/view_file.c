#include "editor/camera/view_file.h"

#include "base/json/envelope.h"
#include "base/json/field_json.h"
#include "editor/editor_state.h"

#define AT(member) .offset = offsetof(Viewpoint, member)
#define LENGTH .type = FIELD_FLOAT, .min = 1e-9F, .max = 1e15F

/* clang-format off */
static const Field viewpoint_rows[] = {
    {"focus", .type = FIELD_VEC3, AT(focus), .min = -1e15F, .max = 1e15F},
    {"yaw_radians", .type = FIELD_FLOAT, AT(yaw_radians), .min = -2 * GLM_PIf, .max = 2 * GLM_PIf},
    {"pitch_radians", .type = FIELD_FLOAT, AT(pitch_radians), .min = -GLM_PIf, .max = GLM_PIf},
    {"radius", LENGTH, AT(radius)},
    {"orthographic", .type = FIELD_BOOL, AT(is_orthographic)},
    {"axis_view", .type = FIELD_BOOL, AT(is_axis_view)},
    {"height", LENGTH, AT(height)},
    {"camera", .type = FIELD_ID, AT(camera)},
};

static const Field camera_rows[] = {
    {"camera", .type = FIELD_ID, .offset = offsetof(CameraOrbit, camera)},
    {"distance", LENGTH, .offset = offsetof(CameraOrbit, distance)},
};
/* clang-format on */

static const Viewpoint viewpoint_defaults = {.radius = 10, .height = 10};
static const FieldTable viewpoint_fields = {sizeof(Viewpoint), &viewpoint_defaults, viewpoint_rows,
                                            COUNT_OF(viewpoint_rows)};

static const CameraOrbit camera_defaults = {.distance = 10};
static const FieldTable camera_fields = {sizeof(CameraOrbit), &camera_defaults, camera_rows,
                                         COUNT_OF(camera_rows)};

Viewpoint viewpoint_of(const Editor *editor)
{
    const View *view = &editor->view;
    const Orbit *orbit = view->stage == SCENE_DOCUMENT ? &view->orbit : &view->scene_orbit;
    return (Viewpoint){
        .focus = orbit->focus,
        .yaw_radians = orbit->eye.yaw_radians,
        .pitch_radians = orbit->eye.pitch_radians,
        .radius = orbit->eye.radius,
        .is_orthographic = orbit->lens.projection == PROJECTION_ORTHOGRAPHIC,
        .is_axis_view = view->is_axis_view,
        .height = orbit->lens.height,
        .camera = view->camera,
        .camera_distance = view->camera_distance,
    };
}

bool viewpoint_equal(const Viewpoint *a, const Viewpoint *b)
{
    return !fields_differing(&viewpoint_fields, a, b) && a->camera_distance == b->camera_distance;
}

static void end_file(JsonWriter *writer)
{
    json_end_object(writer);
    buffer_append_byte(writer->out, '\n');
}

void view_file_write(const Editor *editor, Buffer *out)
{
    const CameraOrbits *cameras = &editor->view.camera_orbits;
    Viewpoint viewpoint = viewpoint_of(editor);
    JsonWriter writer = {out};
    envelope_begin(&writer, "view");
    fields_write(&viewpoint_fields, fields_all(&viewpoint_fields), &viewpoint, NULL, NULL,
                 json_key(&writer, "view"));
    json_begin_array(json_key(&writer, "cameras"));
    for (size_t i = 0; i < cameras->count; i++)
        fields_write(&camera_fields, fields_all(&camera_fields), &cameras->items[i], NULL, NULL,
                     &writer);
    json_end_array(&writer);
    end_file(&writer);
}

static bool read_cameras(const Json *list, CameraOrbits *cameras, Error *error)
{
    for (size_t i = 0; i < json_length(list); i++) {
        array_push(cameras, camera_defaults);
        if (!fields_read(&camera_fields, json_at(list, i), NULL, &array_last(cameras),
                         &(FieldsRead){0}, error))
            return false;
    }
    return true;
}

static void show(View *view, const Scene *scene, const Viewpoint *viewpoint)
{
    view->orbit = (Orbit){viewpoint->focus,
                          {viewpoint->yaw_radians, viewpoint->pitch_radians, viewpoint->radius},
                          .lens = lens_defaults};
    view->orbit.lens.height = viewpoint->height;
    if (viewpoint->is_orthographic)
        view->orbit.lens.projection = PROJECTION_ORTHOGRAPHIC;
    view->is_axis_view = viewpoint->is_axis_view && viewpoint->is_orthographic;

    Entity camera = world_find(&scene->world, viewpoint->camera);
    view->camera = 0;
    if (view_is_camera(scene, camera))
        view_enter_camera(view, scene, camera);
    view_update(view, scene);
}

bool view_file_read(Editor *editor, Bytes text, Error *error)
{
    Arena arena = {0};
    Viewpoint viewpoint = viewpoint_defaults;
    CameraOrbits cameras = {0};
    const Json *root = envelope_read(text, "view", &arena, error);
    bool ok = root &&
              fields_read(&viewpoint_fields, json_get(root, "view"), NULL, &viewpoint,
                          &(FieldsRead){0}, error) &&
              read_cameras(json_get(root, "cameras"), &cameras, error);
    arena_free(&arena);
    if (!ok) {
        array_free(&cameras);
        return false;
    }
    array_free(&editor->view.camera_orbits);
    editor->view.camera_orbits = cameras;
    show(&editor->view, editor->scene, &viewpoint);
    return true;
}

static const char *const tag_keys[TAG_COUNT] = {
    [TAG_HIDDEN] = "hidden", [TAG_LOCKED] = "locked", [TAG_ISOLATED] = "isolated_away"};

void tags_file_write(const Scene *scene, Buffer *out)
{
    JsonWriter writer = {out};
    envelope_begin(&writer, "tags");
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        IdArray ids = {0};
        tags_list(&scene->tags, tag, &ids);
        json_begin_array(json_key(&writer, tag_keys[tag]));
        for (size_t i = 0; i < ids.count; i++)
            json_write_id(&writer, ids.items[i]);
        json_end_array(&writer);
        array_free(&ids);
    }
    end_file(&writer);
}

/* A damaged id costs only itself. */
static void read_tag(Scene *scene, const Json *list, Tag tag)
{
    IdMap *set = &scene->tags.ids[tag];
    tags_clear(&scene->tags, &scene->world, tag);
    /* The ids come in a table's order, which would pile them up in one that is still growing. */
    id_map_reserve(set, json_length(list));
    for (size_t i = 0; i < json_length(list); i++) {
        Id id;
        if (id_parse(bytes_of(json_string_or(json_at(list, i), "")), &id))
            tags_set(&scene->tags, &scene->world, id, tag, true);
    }
}

bool tags_file_read(Scene *scene, Bytes text, Error *error)
{
    Arena arena = {0};
    const Json *root = envelope_read(text, "tags", &arena, error);
    bool ok = root != NULL;
    for (Tag tag = 0; ok && tag < TAG_COUNT; tag++)
        read_tag(scene, json_get(root, tag_keys[tag]), tag);
    arena_free(&arena);
    scene_update(scene);
    return ok;
}
