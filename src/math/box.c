#include "math/box.h"

Box box_transform(Box box, Mat4 m)
{
    if (box_is_empty(box))
        return box;
    /* Each half-edge reaches as far along a new axis as the absolute value of its image (Arvo). */
    Vec3 half_size = glms_vec3_scale(box_size(box), 0.5F);
    Vec3 reach = VEC3(0, 0, 0);
    for (int edge = 0; edge < 3; edge++)
        for (int axis = 0; axis < 3; axis++)
            reach.raw[axis] += fabsf(m.raw[edge][axis]) * half_size.raw[edge];

    Vec3 center = mat4_point(m, box_center(box));
    return (Box){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
}
