#include "editor/tools/picking.h"

#include "editor/editor_state.h"
#include "editor/overlay/icons.h"
#include "scene/selection.h"

static int device_pixel(const View *view, float css_pixel)
{
    return (int)floorf(css_pixel * view->pixel_ratio);
}

Entity pick_entity(Editor *editor, Vec2 pixel)
{
    if (!editor->picker.pick)
        return NO_ENTITY;
    const View *view = &editor->view;
    int32_t id = editor->picker.pick(editor->picker.context, device_pixel(view, pixel.x),
                                     device_pixel(view, pixel.y));
    return id > 0 && scene_is_present(editor->scene, (Entity)id) ? (Entity)id : NO_ENTITY;
}

void pick_rectangle(Editor *editor, Vec2 a, Vec2 b, EntityArray *entities)
{
    const View *view = &editor->view;
    Vec2 low = glms_vec2_maxv(glms_vec2_minv(a, b), VEC2(0, 0));
    Vec2 high = glms_vec2_minv(glms_vec2_maxv(a, b), view->size);
    int x = device_pixel(view, low.x);
    int y = device_pixel(view, low.y);
    U32Array ids = {0};
    if (editor->picker.pick_rectangle)
        editor->picker.pick_rectangle(editor->picker.context, x, y,
                                      device_pixel(view, high.x) - x + 1,
                                      device_pixel(view, high.y) - y + 1, &ids);
    for (size_t i = 0; i < ids.count; i++)
        if (scene_is_present(editor->scene, ids.items[i]))
            array_push(entities, ids.items[i]);
    array_free(&ids);
    if (editor->settings.shows_icons)
        icons_within(editor->scene, view, low, high, entities);
}

/* The outermost instance around `entity` that has not been entered. */
static Entity whole_of(const Scene *scene, const IdMap *entered, Entity entity)
{
    /* What has nothing to show was picked by its joint's mark, and is meant itself. */
    const World *world = &scene->world;
    if (!(world_components(world, entity) & CONTENT_COMPONENTS) &&
        !scene_is_placeholder(scene, entity))
        return entity;
    if (is_member(world, entity) && !id_map_get(entered, instances_owner(world, entity)))
        return instances_owner(world, entity);
    Entity whole = entity;
    for (Entity e = entity; is_member(world, e) && !id_map_get(entered, e);
         e = scene_node(scene, e)->parent)
        if (instance_get(world, e))
            whole = e;
    return whole;
}

void pick_wholes(const Scene *scene, bool goes_inside, EntityArray *entities)
{
    IdMap entered = {0};
    Entity active = selection_active(scene);
    id_map_put(&entered, scene_stage_root(scene), 1);
    if (goes_inside)
        id_map_put(&entered, active, 1);
    for (Entity e = active; is_member(&scene->world, e); e = scene_node(scene, e)->parent)
        id_map_put(&entered, scene_node(scene, e)->parent, 1);
    for (size_t i = 0; i < entities->count; i++)
        entities->items[i] = whole_of(scene, &entered, entities->items[i]);
    id_map_free(&entered);
}
