/* box.h: axis-aligned bounding boxes. */
#pragma once

#include "math/linear.h"

typedef struct {
    Vec3 min, max;
} Box;

/* Inside out, so that the first point added becomes the whole box. */
#define BOX_EMPTY ((Box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline bool box_is_empty(Box box)
{
    return !(box.min.x <= box.max.x);
}

static inline Box box_union(Box a, Box b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.min.raw[axis] = MIN(a.min.raw[axis], b.min.raw[axis]);
        a.max.raw[axis] = MAX(a.max.raw[axis], b.max.raw[axis]);
    }
    return a;
}

static inline Box box_add_point(Box box, Vec3 point)
{
    return box_union(box, (Box){point, point});
}

static inline Vec3 box_size(Box box)
{
    return glms_vec3_sub(box.max, box.min);
}

static inline Vec3 box_center(Box box)
{
    return vec3_along(box.min, box_size(box), 0.5F);
}

/* The smallest box around the transformed `box`. */
Box box_transform(Box box, Mat4 m);
