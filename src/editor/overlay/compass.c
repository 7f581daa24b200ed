#include "editor/overlay/compass.h"

enum { ARM_LENGTH = 30, BALL_RADIUS = 8, MARGIN = 52 };

typedef struct {
    Side side;
    Vec2 center;
    float nearness;
} Ball;

static Vec2 compass_center(const View *view)
{
    return VEC2(view->size.x - MARGIN, MARGIN);
}

static int compare_nearness(const void *a, const void *b)
{
    const Ball *first = a;
    const Ball *second = b;
    if (first->nearness != second->nearness)
        return first->nearness < second->nearness ? -1 : 1;
    return first->side - second->side;
}

/* From back to front. */
static void place_balls(const View *view, Ball balls[SIDE_COUNT])
{
    Mat4 view_from_world = camera_view_from_world(&view->shown);
    Vec2 center = compass_center(view);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Vec3 arm = glms_vec3_scale(mat4_column(view_from_world, side_axis(side)),
                                   side_is_positive(side) ? ARM_LENGTH : -ARM_LENGTH);
        balls[side] = (Ball){side, VEC2(center.x + arm.x, center.y - arm.y), arm.z};
    }
    array_sort_items(balls, SIDE_COUNT, sizeof *balls, compare_nearness);
}

static void draw_letter(const OverlayDraw *pen, int axis, Vec2 center)
{
    static const float strokes[3][3][4] = {
        {{-1, -1, 1, 1}, {-1, 1, 1, -1}},
        {{-1, -1, 0, 0}, {1, -1, 0, 0}, {0, 0, 0, 1}},
        {{-1, -1, 1, -1}, {1, -1, -1, 1}, {-1, 1, 1, 1}},
    };
    for (int i = 0; i < 3; i++) {
        const float *s = strokes[axis][i];
        overlay_draw_line(pen, VEC2(center.x + 2.6F * s[0], center.y + 3.4F * s[1]),
                          VEC2(center.x + 2.6F * s[2], center.y + 3.4F * s[3]));
    }
}

void compass_draw(const View *view, Side lit_side, Overlay *overlay)
{
    Ball balls[SIDE_COUNT];
    place_balls(view, balls);
    for (const Ball *ball = balls; ball < balls + SIDE_COUNT; ball++) {
        bool is_positive = side_is_positive(ball->side);
        OverlayDraw pen = {overlay, view, axis_colors[side_axis(ball->side)], 2};
        if (is_positive)
            overlay_draw_line(&pen, compass_center(view), ball->center);
        if (ball->side == lit_side)
            pen.color = COLOR_NEUTRAL;
        overlay_draw_disc(&pen, ball->center, is_positive ? BALL_RADIUS : BALL_RADIUS - 1.5F);
        pen.color = is_positive ? COLOR_DARK : with_opacity(COLOR_DARK, 0xB0);
        pen.width = 1.4F;
        if (is_positive)
            draw_letter(&pen, side_axis(ball->side), ball->center);
        else
            overlay_draw_disc(&pen, ball->center, BALL_RADIUS - 3);
    }
}

Side compass_hit(const View *view, Vec2 pixel)
{
    Ball balls[SIDE_COUNT];
    place_balls(view, balls);
    for (int i = SIDE_COUNT - 1; i >= 0; i--)
        if (glms_vec2_distance(pixel, balls[i].center) <= BALL_RADIUS + 1)
            return balls[i].side;
    return SIDE_NONE;
}
