#include "editor/build/dimension_drag.h"

#include "edit/edit.h"
#include "editor/editor_state.h"
#include "scene/drafting/dimensions.h"

void dimension_drag(Editor *editor, Entity entity, Vec2 from_pixel)
{
    Measurement m;
    if (!world_has(&editor->scene->world, entity, COMPONENT_DIMENSION) ||
        !dimension_measure(editor->scene, entity, &m))
        return;
    const View *view = &editor->view;
    Vec2 travel = glms_vec2_scale(glms_vec2_sub(editor->pointer.position, from_pixel),
                                  view_pixel_size(view, m.from));
    Vec3 shift = mat4_direction(view->shown.world_from_view, VEC3(travel.x, -travel.y, 0));
    Vec3 line = vec3_normalize_or(glms_vec3_eq(m.along, 0) ? glms_vec3_sub(m.to, m.from) : m.along,
                                  vec3_axis(0));
    shift = vec3_along(shift, line, -glms_vec3_dot(shift, line));
    Dimension dimension =
        *(const Dimension *)world_get(&editor->scene->world, entity, COMPONENT_DIMENSION);
    dimension.offset = glms_vec3_add(
        dimension.offset,
        mat4_direction(glms_mat4_transpose(dimension_axes(editor->scene, entity)), shift));
    edit_update(editor->history, entity, COMPONENT_DIMENSION, &dimension);
}
