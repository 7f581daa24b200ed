#include "scene/drafting/dimensions.h"

#include "scene/measure.h"

/* A dimension in a prefab names the prefab's objects, and in an instance means their copies. */
static Entity anchor_object(const World *world, Entity dimension, Id id)
{
    Entity source = dimension;
    for (int level = 0; level <= PREFAB_MAX_NESTING && source; level++) {
        Entity named = world_find(world, id);
        if (named && home_of(world, named) == home_of(world, source))
            return world_find(world,
                              id_in_copy(id, world_id(world, source), world_id(world, dimension)));
        source = instances_source(world, source);
    }
    return NO_ENTITY;
}

/* Where the box is flat, a point's number is metres from it. */
static OrientedBox anchor_box(const Scene *scene, Entity object)
{
    OrientedBox own = measure_own_box(scene, object);
    own.box = box_is_empty(own.box) ? (Box){0} : own.box;
    for (int axis = 0; axis < 3; axis++)
        if (box_size(own.box).raw[axis] < 1e-5F)
            own.box.max.raw[axis] = own.box.min.raw[axis] + 1;
    return own;
}

static bool find_anchor(const Scene *scene, Entity dimension, Anchor anchor, Vec3 *point)
{
    Entity object = anchor_object(&scene->world, dimension, anchor.object);
    if (!anchor.object) {
        *point = mat4_point(world_matrix(scene, dimension), anchor.point);
    } else if (scene_is_present(scene, object)) {
        OrientedBox own = anchor_box(scene, object);
        *point = mat4_point(own.world_from_box, box_point(own.box, anchor.point));
    } else {
        return false;
    }
    return floats_are_finite(point->raw, 3);
}

static Mat4 axes_of(const Scene *scene, Entity entity)
{
    return glms_quat_mat4(pose_from_matrix(world_matrix(scene, entity)).rotation);
}

Mat4 dimension_axes(const Scene *scene, Entity entity)
{
    const Dimension *dimension = world_get(&scene->world, entity, COMPONENT_DIMENSION);
    Entity object = anchor_object(&scene->world, entity, dimension->from.object);
    return axes_of(scene, scene_is_present(scene, object) ? object : entity);
}

bool dimension_measure(const Scene *scene, Entity entity, Measurement *m)
{
    const Dimension *dimension = world_get(&scene->world, entity, COMPONENT_DIMENSION);
    Mat4 axes = dimension_axes(scene, entity);
    *m = (Measurement){dimension->kind,
                       .along =
                           vec3_normalize_or(mat4_direction(axes, dimension->along), VEC3(0, 0, 0)),
                       .offset = mat4_direction(axes, dimension->offset)};
    if (!find_anchor(scene, entity, dimension->from, &m->from) ||
        !find_anchor(scene, entity, dimension->to, &m->to) ||
        (m->kind != DIMENSION_LENGTH && !find_anchor(scene, entity, dimension->corner, &m->corner)))
        return false;
    /* An object's box takes no notice of mirroring, but a door's hinge changes sides. */
    Entity door = anchor_object(&scene->world, entity, dimension->from.object);
    if (m->kind == DIMENSION_SWING && door && mat4_determinant3(world_matrix(scene, door)) < 0)
        *m = (Measurement){m->kind, m->corner,
                           glms_vec3_add(m->to, glms_vec3_sub(m->from, m->corner)), m->from};
    return true;
}

void dimension_objects(const Scene *scene, Entity entity, Entity objects[3])
{
    const Dimension *dimension = world_get(&scene->world, entity, COMPONENT_DIMENSION);
    const Id ids[] = {dimension->from.object, dimension->to.object, dimension->corner.object};
    for (int i = 0; i < 3; i++)
        objects[i] = ids[i] ? anchor_object(&scene->world, entity, ids[i]) : entity;
}

static Vec3 tidied(Vec3 v)
{
    return VEC3(rintf(v.x * 1e5F) / 1e5F + 0, rintf(v.y * 1e5F) / 1e5F + 0,
                rintf(v.z * 1e5F) / 1e5F + 0);
}

static Anchor anchor_at(const Scene *scene, Entity object, Entity holder, Vec3 point)
{
    OrientedBox own = object ? anchor_box(scene, object)
                             : (OrientedBox){world_matrix(scene, holder), {.max = VEC3(1, 1, 1)}};
    Mat4 box_from_world = MAT4_IDENTITY;
    mat4_invert_affine(own.world_from_box, &box_from_world);
    Vec3 share = glms_vec3_div(glms_vec3_sub(mat4_point(box_from_world, point), own.box.min),
                               box_size(own.box));
    return (Anchor){world_id(&scene->world, object), tidied(share)};
}

Dimension dimension_from(const Scene *scene, const Measurement *m, const Entity objects[3],
                         Entity holder)
{
    Mat4 from_world = glms_mat4_transpose(axes_of(scene, objects[0] ? objects[0] : holder));
    Dimension dimension = {
        anchor_at(scene, objects[0], holder, m->from),
        anchor_at(scene, objects[1], holder, m->to),
        m->kind != DIMENSION_LENGTH ? anchor_at(scene, objects[2], holder, m->corner) : (Anchor){0},
        m->kind,
        tidied(mat4_direction(from_world, m->along)),
        tidied(mat4_direction(from_world, m->offset))};
    fields_clamp(&dimension_fields, &dimension);
    return dimension;
}
