#include "scene/drafting/dimensions.h"

#include "frame/stroke_font.h"
#include "scene/measure.h"

enum { TEXT_HEIGHT = 10, TICK = 4, ARC_RADIUS = 36 };

static Vec3 measured_part(const Measurement *m)
{
    Vec3 whole = glms_vec3_sub(m->to, m->from);
    return glms_vec3_eq(m->along, 0) ? whole
                                     : glms_vec3_scale(m->along, glms_vec3_dot(whole, m->along));
}

float measurement_value(const Measurement *m)
{
    if (m->kind == DIMENSION_LENGTH)
        return glms_vec3_norm(measured_part(m));
    Vec3 a = glms_vec3_sub(m->from, m->corner), b = glms_vec3_sub(m->to, m->corner);
    return glm_deg(atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b)));
}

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
    return find_anchor(scene, entity, dimension->from, &m->from) &&
           find_anchor(scene, entity, dimension->to, &m->to) &&
           (m->kind == DIMENSION_LENGTH ||
            find_anchor(scene, entity, dimension->corner, &m->corner));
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
        m->kind == DIMENSION_ANGLE ? anchor_at(scene, objects[2], holder, m->corner) : (Anchor){0},
        m->kind,
        tidied(mat4_direction(from_world, m->along)),
        tidied(mat4_direction(from_world, m->offset))};
    fields_clamp(&dimension_fields, &dimension);
    return dimension;
}

/* The first pass draws paper, a little wider than the ink of the second. */
static void draw_line(const Sheet *sheet, int pass, Vec2 a, Vec2 b)
{
    array_push(
        sheet->overlay,
        (OverlayShape){OVERLAY_LINE, {a, b}, pass ? 1.2F : 3.2F, pass ? sheet->ink : sheet->paper});
}

static void draw_label(const Sheet *sheet, const char *text, Vec2 middle)
{
    float half = stroke_text_width(text, TEXT_HEIGHT) / 2 - 2;
    array_push(sheet->overlay,
               (OverlayShape){OVERLAY_LINE,
                              {VEC2(middle.x - half, middle.y), VEC2(middle.x + half, middle.y)},
                              TEXT_HEIGHT + 9,
                              sheet->paper,
                              sheet->id});
    stroke_text(sheet->overlay,
                (OverlayShape){OVERLAY_LINE, .width = 1.3F, .color = sheet->ink, .id = sheet->id},
                text, middle, TEXT_HEIGHT);
}

static Vec2 vec2_along(Vec2 origin, Vec2 direction, float distance)
{
    return glms_vec2_add(origin, glms_vec2_scale(direction, distance));
}

/* `at` has the two points, and then the ends of the line. A label that is longer than its line
 * stands beside it. */
static void draw_length(const Sheet *sheet, const Vec2 at[4], const char *text)
{
    Vec2 way = glms_vec2_normalize(glms_vec2_sub(at[3], at[2])),
         slant = VEC2(way.x + way.y, way.y - way.x);
    Vec2 middle = glms_vec2_lerp(at[2], at[3], 0.5F);
    float width = stroke_text_width(text, TEXT_HEIGHT) + 16, height = TEXT_HEIGHT + 16;
    bool fits = glms_vec2_distance(at[2], at[3]) > fabsf(way.x) * width + fabsf(way.y) * height;
    float gap = fits ? MIN(width / fabsf(way.x), height / fabsf(way.y)) / 2 - 3 : 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int end = 0; end < 2; end++) {
            draw_line(sheet, pass, at[2 + end], vec2_along(middle, way, end ? gap : -gap));
            if (pass) /* a halo would cut the walls that it crosses */
                draw_line(sheet, pass, at[end], at[2 + end]);
            draw_line(sheet, pass, vec2_along(at[2 + end], slant, -TICK),
                      vec2_along(at[2 + end], slant, TICK));
        }
    }
    float aside = fits ? 0 : (fabsf(way.y) * width + fabsf(way.x) * height) / 2 + TICK;
    draw_label(sheet, text, vec2_along(middle, VEC2(way.y, -way.x), aside));
}

/* `at` has the two points, and then the corner. */
static void draw_angle(const Sheet *sheet, const Vec2 at[3], const char *text)
{
    enum { STEPS = 12 };
    Vec2 a = glms_vec2_normalize(glms_vec2_sub(at[0], at[2])), b = glms_vec2_sub(at[1], at[2]);
    float step = atan2f(glms_vec2_cross(a, b), glms_vec2_dot(a, b)) / STEPS;
    for (int pass = 0; pass < 2; pass++) {
        draw_line(sheet, pass, at[2], at[0]);
        draw_line(sheet, pass, at[2], at[1]);
        for (int i = 0; i < STEPS; i++)
            draw_line(sheet, pass,
                      vec2_along(at[2], glms_vec2_rotate(a, step * (float)i), ARC_RADIUS),
                      vec2_along(at[2], glms_vec2_rotate(a, step * (float)(i + 1)), ARC_RADIUS));
    }
    draw_label(sheet, text,
               vec2_along(at[2], glms_vec2_rotate(a, step * STEPS / 2), ARC_RADIUS + 24));
}

void measurement_draw(const Measurement *m, const Sheet *sheet)
{
    bool is_length = m->kind == DIMENSION_LENGTH;
    Vec3 start = is_length ? glms_vec3_add(m->from, m->offset) : m->corner;
    const Vec3 points[] = {m->from, m->to, start,
                           is_length ? glms_vec3_add(start, measured_part(m)) : start};
    Vec2 at[4];
    for (int i = 0; i < 4; i++)
        if (!camera_project(sheet->camera, points[i], sheet->size, &at[i]) ||
            !(glms_vec2_norm(at[i]) < 1e5F))
            return;
    Buffer text = {0};
    if (!is_length) {
        buffer_format(&text, "%g°", rint(measurement_value(m) * 10.0) / 10);
        draw_angle(sheet, at, buffer_string(&text));
    } else if (glms_vec2_distance(at[2], at[3]) > 0.5F) {
        length_append(&text, measurement_value(m), sheet->unit);
        draw_length(sheet, at, buffer_string(&text));
    }
    buffer_free(&text);
}
