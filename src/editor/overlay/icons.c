#include "editor/overlay/icons.h"

#include "scene/drafting/section.h"

/* More than this of one kind would only hide the scene. */
enum { MAX_ICONS = 512, ICON_RADIUS = 11 };

static const Component kinds[] = {COMPONENT_LIGHT, COMPONENT_CAMERA, COMPONENT_NOTE};

static bool find_icon(const Scene *scene, const View *view, Entity entity, Vec2 *pixel)
{
    return scene_is_present(scene, entity) &&
           !(scene_node(scene, entity)->flags & (NODE_HIDDEN | NODE_ASIDE)) &&
           world_id(&scene->world, entity) != view->camera &&
           (scene_node(scene, entity)->flags & NODE_SELECTED ||
            !cutaway_removes(&scene->cutaway, mat4_translation(world_matrix(scene, entity)))) &&
           view_project(view, mat4_translation(world_matrix(scene, entity)), pixel) &&
           glms_vec2_distance(*pixel, glms_vec2_scale(view->size, 0.5F)) <
               glms_vec2_norm(view->size);
}

static Vec2 offset(Vec2 pixel, float x, float y)
{
    return VEC2(pixel.x + x, pixel.y + y);
}

static void draw_light_glyph(const OverlayDraw *pen, Vec2 at, LightKind kind)
{
    if (kind == LIGHT_POINT) {
        overlay_draw_disc(pen, offset(at, 0, -2), 4.5F);
        overlay_draw_line(pen, offset(at, -2, 4), offset(at, 2, 4));
        overlay_draw_line(pen, offset(at, -1, 6.5F), offset(at, 1, 6.5F));
    } else if (kind == LIGHT_AREA) {
        overlay_draw_fill_rectangle(pen, offset(at, -6, -5), offset(at, 6, 1));
        for (int i = -1; i <= 1; i++)
            overlay_draw_line(pen, offset(at, 4.0F * i, 3.5F), offset(at, 4.0F * i, 6.8F));
    } else if (kind == LIGHT_SPOT) {
        overlay_draw_triangle(pen, offset(at, 0, -7), offset(at, -5.5F, 2), offset(at, 5.5F, 2));
        for (int i = -1; i <= 1; i++)
            overlay_draw_line(pen, offset(at, 3.0F * i, 4.5F), offset(at, 4.2F * i, 6.8F));
    } else {
        overlay_draw_disc(pen, at, 3);
        for (int i = 0; i < 8; i++) {
            float x = cosf(GLM_PI_4f * (float)i);
            float y = sinf(GLM_PI_4f * (float)i);
            overlay_draw_line(pen, offset(at, 5.4F * x, 5.4F * y), offset(at, 7.4F * x, 7.4F * y));
        }
    }
}

static void draw_camera_glyph(const OverlayDraw *pen, Vec2 at)
{
    overlay_draw_fill_rectangle(pen, offset(at, -7, -4), offset(at, 2.5F, 4));
    overlay_draw_triangle(pen, offset(at, 1.5F, 0), offset(at, 7, -4), offset(at, 7, 4));
}

static void draw_note_glyph(const OverlayDraw *pen, Vec2 at)
{
    overlay_draw_fill_rectangle(pen, offset(at, -6, -5), offset(at, 6, 3));
    overlay_draw_triangle(pen, offset(at, -4, 3), offset(at, 1, 3), offset(at, -4, 7));
}

/* In these two, `m` is rigid, and `length` is in metres. */
static void draw_light_reach(const OverlayDraw *pen, const Light *light, Mat4 m, float length)
{
    Vec3 origin = mat4_translation(m);
    if (light->kind == LIGHT_DIRECTIONAL) {
        overlay_draw_world_line(pen, origin, mat4_point(m, VEC3(0, 0, -length)));
    } else if (light->kind == LIGHT_AREA) {
        static const float signs[] = {-1, -1, 1, 1, -1, -1};
        Vec3 corners[5];
        for (int i = 0; i < 5; i++)
            corners[i] = mat4_point(
                m, VEC3(signs[i] * light->width / 2, signs[i + 1] * light->height / 2, 0));
        for (int i = 0; i < 4; i++)
            overlay_draw_world_line(pen, corners[i], corners[i + 1]);
        overlay_draw_world_line(pen, origin, mat4_point(m, VEC3(0, 0, -length)));
    } else if (light->kind == LIGHT_SPOT) {
        float slant = light->range > 0 ? light->range : length;
        float angle = glm_rad(light->outer_cone_degrees);
        Vec3 center = mat4_point(m, VEC3(0, 0, -slant * cosf(angle)));
        Vec3 u = glms_vec3_scale(mat4_column(m, 0), slant * sinf(angle));
        Vec3 v = glms_vec3_scale(mat4_column(m, 1), slant * sinf(angle));
        overlay_draw_world_circle(pen, center, u, v);
        for (int i = 0; i < 4; i++)
            overlay_draw_world_line(pen, origin, circle_point(center, u, v, GLM_PI_2f * (float)i));
    } else if (light->range > 0) {
        for (int axis = 0; axis < 3; axis++)
            overlay_draw_world_circle(pen, origin, glms_vec3_scale(vec3_axis(axis), light->range),
                                      glms_vec3_scale(vec3_axis((axis + 1) % 3), light->range));
    }
}

static void draw_frustum(const OverlayDraw *pen, const Lens *lens, float aspect, Mat4 m,
                         float length)
{
    bool is_box = lens->projection == PROJECTION_ORTHOGRAPHIC;
    float y = is_box ? lens->height / 2 : length * tanf(glm_rad(lens->fov_y_degrees) / 2);
    float x = y * aspect;
    Vec3 corners[] = {VEC3(-x, y, -length), VEC3(x, y, -length), VEC3(x, -y, -length),
                      VEC3(-x, -y, -length)};
    for (int i = 0; i < 4; i++) {
        Vec3 start = is_box ? VEC3(corners[i].x, corners[i].y, 0) : VEC3(0, 0, 0);
        overlay_draw_world_line(pen, mat4_point(m, start), mat4_point(m, corners[i]));
        overlay_draw_world_line(pen, mat4_point(m, corners[i]),
                                mat4_point(m, corners[(i + 1) % 4]));
    }
    /* Which way is up. */
    overlay_draw_world_triangle(pen, mat4_point(m, VEC3(-0.4F * y, 1.1F * y, -length)),
                                mat4_point(m, VEC3(0.4F * y, 1.1F * y, -length)),
                                mat4_point(m, VEC3(0, 1.5F * y, -length)));
}

static void draw_icon(const Scene *scene, const Query *q, Component kind, Vec2 pixel,
                      OverlayDraw pen)
{
    uint32_t flags = scene_node(scene, q->entity)->flags;
    bool is_selected = flags & NODE_SELECTED;
    uint32_t color = is_selected ? COLOR_SELECTED : COLOR_NEUTRAL;
    Mat4 m = camera_at(world_matrix(scene, q->entity), lens_defaults).world_from_view;
    float length = (is_selected ? 150 : 50) * view_pixel_size(pen.view, mat4_translation(m));

    pen.color = with_opacity(color, is_selected ? 0xFF : 0x70);
    pen.width = 1;
    const Light *light = q->value;
    if (kind == COMPONENT_CAMERA)
        draw_frustum(&pen, q->value, view_camera_aspect(scene, q->value), m, length);
    else if (kind == COMPONENT_LIGHT && (is_selected || light->kind >= LIGHT_DIRECTIONAL))
        draw_light_reach(&pen, light, m, length);

    pen.id = flags & NODE_LOCKED ? 0 : (int32_t)q->entity;
    pen.color = with_opacity(COLOR_DARK, 0xC8);
    overlay_draw_disc(&pen, pixel, ICON_RADIUS);
    pen.color = color;
    pen.width = 1.4F;
    if (kind == COMPONENT_LIGHT)
        draw_light_glyph(&pen, pixel, light->kind);
    else if (kind == COMPONENT_CAMERA)
        draw_camera_glyph(&pen, pixel);
    else
        draw_note_glyph(&pen, pixel);
}

void icons_draw(const Scene *scene, const View *view, Overlay *overlay)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t count = 0;
        Vec2 pixel;
        for (Query q = world_query(&scene->world, kinds[i]); count < MAX_ICONS && query_next(&q);) {
            if (find_icon(scene, view, q.entity, &pixel)) {
                q.value = scene_shown(scene, q.entity, kinds[i]);
                draw_icon(scene, &q, kinds[i], pixel, (OverlayDraw){overlay, view});
                count++;
            }
        }
    }
}

void icons_within(const Scene *scene, const View *view, Vec2 low, Vec2 high, EntityArray *entities)
{
    Vec2 at;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (Query q = world_query(&scene->world, kinds[i]); query_next(&q);)
            if (find_icon(scene, view, q.entity, &at) && low.x <= at.x && at.x <= high.x &&
                low.y <= at.y && at.y <= high.y &&
                !(scene_node(scene, q.entity)->flags & NODE_LOCKED))
                array_push(entities, q.entity);
}

void icons_draw_gate(const Scene *scene, const View *view, Overlay *overlay)
{
    const Lens *lens = scene_shown(scene, view_camera(view, scene), COMPONENT_CAMERA);
    if (!lens)
        return;
    Vec2 size = view->size;
    Vec2 margin = glms_vec2_sub(size, view_gate_size(view, view_camera_aspect(scene, lens)));
    Vec2 low = VEC2(roundf(margin.x / 2), roundf(margin.y / 2));
    Vec2 high = glms_vec2_sub(size, low);

    OverlayDraw pen = {overlay, view, 0x0B0C0EA8, 1};
    overlay_draw_fill_rectangle(&pen, VEC2(0, 0), VEC2(size.x, low.y));
    overlay_draw_fill_rectangle(&pen, VEC2(0, high.y), size);
    overlay_draw_fill_rectangle(&pen, VEC2(0, low.y), VEC2(low.x, high.y));
    overlay_draw_fill_rectangle(&pen, VEC2(high.x, low.y), VEC2(size.x, high.y));
    pen.color = COLOR_NEUTRAL;
    overlay_draw_rectangle(&pen, glms_vec2_subs(low, 0.5F), glms_vec2_adds(high, 0.5F));
}
