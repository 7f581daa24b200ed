#include "support/easel.h"

enum { PIXEL_RATIO = 2 };

/* The nearest triangle along `ray`, by testing every one. */
static bool geometry_hit(const Geometry *geometry, Ray ray, float *t)
{
    *t = INFINITY;
    for (size_t i = 0; i < geometry_triangle_count(geometry); i++) {
        const Vec3 *positions = geometry->positions;
        const uint32_t *corners = geometry->indices + 3 * i;
        float distance;
        if (ray_hit_triangle(ray, positions[corners[0]], positions[corners[1]],
                             positions[corners[2]], &distance))
            *t = MIN(*t, distance);
    }
    return *t < INFINITY;
}

static int32_t pick(void *context, int x, int y)
{
    Editor *editor = context;
    const Frame *frame = &editor->scene->frame;
    Ray ray = view_ray(&editor->view, VEC2((x + 0.5F) / PIXEL_RATIO, (y + 0.5F) / PIXEL_RATIO));
    int32_t id = PICK_NOTHING;
    float nearest = INFINITY;
    for (size_t i = 0; i < frame->renderables.count; i++) {
        const Renderable *renderable = &frame->renderables.items[i];
        Mat4 local_from_world;
        float t;
        if (renderable->geometry.index &&
            !(renderable->flags & (RENDERABLE_UNPICKABLE | RENDERABLE_OFF_CAMERA)) &&
            mat4_invert_affine(renderable->world_from_local, &local_from_world) &&
            geometry_hit(library_geometry(frame->library, renderable->geometry),
                         ray_transform(ray, local_from_world), &t) &&
            t < nearest) {
            nearest = t;
            id = renderable->id;
        }
    }
    return id;
}

static void pick_rectangle(void *context, int x, int y, int width, int height, U32Array *ids)
{
    enum { STRIDE = 24 };
    IdMap seen = {0};
    for (int row = y; row < y + height; row += STRIDE) {
        for (int column = x; column < x + width; column += STRIDE) {
            int32_t id = pick(context, column, row);
            if (id != PICK_NOTHING && !id_map_get(&seen, (Id)id))
                array_push(ids, (uint32_t)id);
            id_map_put(&seen, (Id)id, 1);
        }
    }
    id_map_free(&seen);
}

void easel_equip(Editor *editor)
{
    editor_set_picker(editor, (Picker){pick, pick_rectangle, editor});
    editor_resize(editor, 800 * PIXEL_RATIO, 600 * PIXEL_RATIO, PIXEL_RATIO);
}

Easel easel_create(void)
{
    Desk *desk = desk_create(7);
    Editor *editor = editor_create(&desk->commands);
    easel_equip(editor);
    return (Easel){desk, editor, ""};
}

void easel_free(Easel *easel)
{
    editor_destroy(easel->editor);
    desk_free(easel->desk);
}

Vec2 easel_pixel(const Easel *easel, Vec3 point)
{
    Vec2 pixel = {0};
    assert_true(view_project(&editor_follow(easel->editor)->view, point, &pixel));
    return pixel;
}

void easel_pointer(const Easel *easel, const char *event, Vec2 pixel)
{
    desk_run(easel->desk, "{'op':'input.pointer','event':'%s','x':%.9g,'y':%.9g%s}", event, pixel.x,
             pixel.y, easel->keys);
    editor_update(easel->editor, 0);
}

void easel_click(const Easel *easel, Vec3 point)
{
    Vec2 pixel = easel_pixel(easel, point);
    easel_pointer(easel, "down", pixel);
    easel_pointer(easel, "up", pixel);
}

void easel_drag(const Easel *easel, Vec2 from, Vec2 to)
{
    easel_pointer(easel, "down", from);
    for (int step = 1; step <= 4; step++)
        easel_pointer(easel, "move", glms_vec2_lerp(from, to, (float)step / 4));
    easel_pointer(easel, "up", to);
}

const char *easel_selection(const Easel *easel)
{
    const Scene *scene = &easel->desk->scene;
    const char *names = "";
    Entity root = scene_stage_root(scene);
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
        if (world_has(&scene->world, e, COMPONENT_SELECTED))
            names = arena_format(&easel->desk->arena, "%s%s%s", names, *names ? "," : "",
                                 scene_name(scene, e));
    return names;
}
