#include "editor/overlay/markers.h"

#include "editor/build/pointing.h"
#include "scene/drafting/section.h"

enum { MOST_MARKERS = 512 };

/* Most of a model's empty nodes are joints, so of those only the ones with properties count. */
static void find_empties(const Scene *scene, Empties *empties)
{
    const World *world = &scene->world;
    if (empties->revision == scene->revisions.tree)
        return;
    empties->revision = scene->revisions.tree;
    empties->entities.count = 0;
    for (size_t i = 1; i < world->slots.count && empties->entities.count < MOST_MARKERS; i++) {
        const EntitySlot *slot = &world->slots.items[i];
        if (!(slot->components & CONTENT_COMPONENTS) &&
            !scene->hierarchy.nodes.items[i].first_child && scene_is_present(scene, slot->entity) &&
            !scene_is_placeholder(scene, slot->entity) &&
            (!is_member(world, slot->entity) ||
             world_has(world, slot->entity, COMPONENT_PROPERTIES)))
            array_push(&empties->entities, slot->entity);
    }
}

static bool take_pen(const Editor *editor, Entity entity, Overlay *overlay, OverlayDraw *pen)
{
    uint32_t flags = scene_node(editor->scene, entity)->flags;
    *pen = (OverlayDraw){overlay, &editor->view,
                         flags & NODE_SELECTED ? COLOR_SELECTED : COLOR_NEUTRAL, 1.5F,
                         flags & NODE_LOCKED ? 0 : (int32_t)entity};
    return scene_is_present(editor->scene, entity) &&
           !(flags & (NODE_HIDDEN | NODE_ASIDE | NODE_FADED));
}

/* A cross along its axes, with a longer arm that it faces along. */
static void draw_empty(OverlayDraw pen, Mat4 m)
{
    Vec3 origin = mat4_translation(m);
    float reach = 11 * view_pixel_size(pen.view, origin);
    Vec2 at;
    if (!view_project(pen.view, origin, &at))
        return;
    for (int axis = 0; axis < 3; axis++) {
        Vec3 way = vec3_normalize_or(mat4_column(m, axis), vec3_axis(axis));
        overlay_draw_world_line(&pen, vec3_along(origin, way, -reach),
                                vec3_along(origin, way, axis == 2 ? 2 * reach : reach));
    }
    overlay_draw_disc(&pen, at, 5);
    pen.color = COLOR_DARK;
    overlay_draw_disc(&pen, at, 3.5F);
}

static void draw_rectangle(const OverlayDraw *pen, Mat4 m, Vec3 center, Vec3 u, Vec3 v)
{
    static const float signs[] = {-1, -1, 1, 1, -1, -1};
    for (int i = 0; i < 4; i++)
        overlay_draw_world_line(
            pen, mat4_point(m, vec3_along(vec3_along(center, u, signs[i]), v, signs[i + 1])),
            mat4_point(m, vec3_along(vec3_along(center, u, signs[i + 1]), v, signs[i + 2])));
}

void markers_draw(Editor *editor, Overlay *overlay)
{
    const Scene *scene = editor->scene;
    OverlayDraw pen;
    find_empties(scene, &editor->empties);
    for (size_t i = 0; i < editor->empties.entities.count; i++)
        if (take_pen(editor, editor->empties.entities.items[i], overlay, &pen))
            draw_empty(pen, world_matrix(scene, editor->empties.entities.items[i]));

    size_t count = 0;
    for (Query q = world_query(&scene->world, COMPONENT_OPENING);
         count < MOST_MARKERS && query_next(&q);) {
        const Opening *opening = q.value;
        if (opening->fill != OPENING_BARE || !take_pen(editor, q.entity, overlay, &pen))
            continue;
        Vec3 up = VEC3(0, opening->height / 2, 0);
        pen.color = with_opacity(pen.color, pen.color == COLOR_SELECTED ? 0xFF : 0x50);
        draw_rectangle(&pen, world_matrix(scene, q.entity), up, VEC3(opening->width / 2, 0, 0), up);
        count++;
    }
    for (Query q = world_query(&scene->world, COMPONENT_SECTION); query_next(&q);) {
        if (!drafting_is_shown(scene, q.entity, NO_ENTITY, 0) ||
            !take_pen(editor, q.entity, overlay, &pen))
            continue;
        draw_rectangle(&pen, world_matrix(scene, q.entity), VEC3(0, 0, 0), VEC3(0.3F, 0, 0),
                       VEC3(0, 0, 0.3F));
        draw_empty(pen, world_matrix(scene, q.entity));
    }
}

void markers_draw_dimensions(const Editor *editor, Overlay *overlay)
{
    const Scene *scene = editor->scene;
    Entity camera = view_camera(&editor->view, scene);
    OverlayDraw pen;
    Measurement measurement;
    size_t count = 0;
    for (Query q = world_query(&scene->world, COMPONENT_DIMENSION);
         count < MOST_MARKERS && query_next(&q);) {
        if (drafting_is_shown(scene, q.entity, camera, 0) &&
            take_pen(editor, q.entity, overlay, &pen) &&
            dimension_measure(scene, q.entity, &measurement)) {
            pointing_draw_measurement(editor, &measurement, pen.color, pen.id, overlay);
            count++;
        }
    }
}
