#include "editor/gizmo/light_handles.h"

#include "edit/animation/keying.h"
#include "edit/command/protection.h"
#include "editor/gizmo/gizmo_drag.h"

/* A large selection is there to be moved, and handles would only be in the way. */
enum { MOST_SELECTED = 8, HANDLE_RADIUS = 4 };

static const Light *area_light_of(const Scene *scene, Entity entity)
{
    const Light *light = scene_is_present(scene, entity) && is_editable(scene, entity)
                             ? scene_shown(scene, entity, COMPONENT_LIGHT)
                             : NULL;
    return light && light->kind == LIGHT_AREA ? light : NULL;
}

/* From the light's middle, out through that edge. Its object's scale does not size a light. */
static Ray edge_line(const Scene *scene, LightHandle handle)
{
    Mat4 m = camera_at(world_matrix(scene, handle.light), lens_defaults).world_from_view;
    return (Ray){mat4_translation(m),
                 glms_vec3_scale(mat4_column(m, handle.edge / 2), handle.edge % 2 ? -1 : 1)};
}

/* Handle number `index` of the selection. One that would lie on the light's icon is left out. */
static bool find_handle(const Scene *scene, const View *view, size_t index, LightHandle *handle,
                        Vec2 *pixel)
{
    *handle = (LightHandle){scene->world.sets[COMPONENT_SELECTED].entities.items[index / 4],
                            (int)(index % 4)};
    const Light *light = area_light_of(scene, handle->light);
    if (!light)
        return false;
    Ray line = edge_line(scene, *handle);
    Vec2 middle;
    return view_project(view, line.origin, &middle) &&
           view_project(view, ray_at(line, (handle->edge < 2 ? light->width : light->height) / 2),
                        pixel) &&
           glms_vec2_distance(middle, *pixel) > 4 * HANDLE_RADIUS;
}

static size_t handle_count(const Scene *scene)
{
    size_t selected = scene->world.sets[COMPONENT_SELECTED].entities.count;
    return selected <= MOST_SELECTED ? 4 * selected : 0;
}

LightHandle light_handles_hit(const Scene *scene, const View *view, Vec2 pixel, float slack)
{
    LightHandle handle;
    Vec2 at;
    for (size_t i = 0; i < handle_count(scene); i++)
        if (find_handle(scene, view, i, &handle, &at) &&
            glms_vec2_distance(at, pixel) <= HANDLE_RADIUS + slack / 2)
            return handle;
    return (LightHandle){0};
}

void light_handles_draw(const Scene *scene, const View *view, LightHandle lit, Overlay *overlay)
{
    LightHandle handle;
    Vec2 at;
    for (size_t i = 0; i < handle_count(scene); i++) {
        if (!find_handle(scene, view, i, &handle, &at))
            continue;
        bool is_lit = handle.light == lit.light && handle.edge == lit.edge;
        overlay_draw_disc(&(OverlayDraw){overlay, view, COLOR_DARK}, at, HANDLE_RADIUS + 1.5F);
        overlay_draw_disc(&(OverlayDraw){overlay, view, is_lit ? COLOR_NEUTRAL : COLOR_SELECTED},
                          at, HANDLE_RADIUS);
    }
}

void light_handle_drag(History *history, const View *view, LightHandle handle, Vec2 pixel,
                       float step)
{
    const Light *shown = area_light_of(history->scene, handle.light);
    float reach;
    if (!shown || !pointer_on_line(view, pixel, edge_line(history->scene, handle), &reach))
        return;
    Light light = *shown;
    float side = step > 0 ? step * fmaxf(roundf(2 * reach / step), 1) : fmaxf(2 * reach, 0);
    *(handle.edge < 2 ? &light.width : &light.height) = side;
    fields_clamp(&light_fields, &light);
    keying_set(history, handle.light, COMPONENT_LIGHT,
               fields_differing(&light_fields, shown, &light), &light);
}

void light_handle_describe(const Scene *scene, LightHandle handle, Buffer *text)
{
    const Light *light = area_light_of(scene, handle.light);
    if (!light)
        return;
    length_append(text, light->width, scene_unit(scene));
    buffer_append_string(text, " × ");
    length_append(text, light->height, scene_unit(scene));
}
