#include "frame/measurement.h"

#include "frame/stroke_font.h"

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

static bool project(const Sheet *sheet, Vec3 point, Vec2 *at)
{
    return camera_project(sheet->camera, point, sheet->size, at) && glms_vec2_norm(*at) < 1e5F;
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

/* The open leaf, and the arc of its edge. */
static void draw_swing(const Measurement *m, const Sheet *sheet)
{
    enum { STEPS = 16 };
    Vec3 shut = glms_vec3_sub(m->from, m->corner),
         open = glms_vec3_scale_as(glms_vec3_sub(m->to, m->corner), glms_vec3_norm(shut));
    Vec2 at[STEPS + 2];
    for (int i = 0; i < STEPS + 2; i++) {
        float angle = GLM_PI_2f * (float)i / STEPS;
        Vec3 edge = vec3_along(vec3_along(m->corner, shut, cosf(angle)), open, sinf(angle));
        if (!project(sheet, i > STEPS ? m->corner : edge, &at[i]))
            return;
    }
    for (int i = 0; i <= STEPS; i++)
        draw_line(sheet, 1, at[i], at[i + 1]);
}

void measurement_draw(const Measurement *m, const Sheet *sheet)
{
    if (m->kind == DIMENSION_SWING) {
        draw_swing(m, sheet);
        return;
    }
    bool is_length = m->kind == DIMENSION_LENGTH;
    Vec3 start = is_length ? glms_vec3_add(m->from, m->offset) : m->corner;
    const Vec3 points[] = {m->from, m->to, start,
                           is_length ? glms_vec3_add(start, measured_part(m)) : start};
    Vec2 at[4];
    for (int i = 0; i < 4; i++)
        if (!project(sheet, points[i], &at[i]))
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
