/* material_binding.h: from a material and a mesh to the shader and uniforms that draw them. */
#pragma once

#include "render/resources.h"

/* What a pass wants from a surface. */
typedef enum {
    STYLE_SHADED,
    STYLE_NORMALS,
    STYLE_UVS,
    STYLE_PLAIN, /* its shape, with its holes */
    STYLE_SHADOW,
    STYLE_HULL,
    STYLE_WIRE_FILL, /* hides the edges behind it */
    STYLE_WIRE_EDGES,
} Style;

#define SOLID_OPACITY 0.996F

typedef struct {
    Style style;
    Features lighting;   /* the kinds of light that the scene has */
    Features attributes; /* that the mesh has, and FEATURE(DEFORMED) */
    Topology topology;
    bool is_solid_part; /* of a blended material: only what has SOLID_OPACITY, drawn as if opaque */
} SurfaceUse;

/* Makes the program current, with its uniforms and textures. If its `name` is 0, do not draw.
 */
Program material_bind(Resources *resources, const Library *library, MaterialHandle handle,
                      SurfaceUse use);
