/* solids.h: what a mesh encloses. */
#pragma once

#include "support/desk.h"

typedef struct {
    double area, volume; /* the volume is negative if the faces look inwards */
    size_t open_edges;   /* that no other triangle runs back along */
    size_t wrong_normals;
    size_t triangles;
} Solid;

Solid solid_of_geometry(const Geometry *geometry);

/* Of all parts of an object's mesh, in its own space. */
Solid solid_of(const Desk *desk, const char *target);

/* Closed, with normals that look out, and within `share` of that area and volume. */
#define assert_solid(solid, wanted_area, wanted_volume, share)                                     \
    do {                                                                                           \
        Solid found_ = solid;                                                                      \
        assert_int_equal(found_.open_edges + found_.wrong_normals, 0);                             \
        assert_near(found_.area / (wanted_area), 1, share);                                        \
        assert_near(found_.volume / (wanted_volume), 1, share);                                    \
    } while (0)

/* What `size` gives. `more` is added to its arguments. */
Vec3 desk_size(Desk *desk, const char *target, const char *more);
