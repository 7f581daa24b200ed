/* draw_list.h: the renderables that one frustum sees, in the order to draw them. It calls no GL. */
#pragma once

#include "render/frustum.h"
#include "render/mesh/instance_table.h"

/* In the order that they are drawn: glass needs the opaque picture, and blending needs both. */
typedef enum { LAYER_OPAQUE, LAYER_TRANSMISSIVE, LAYER_BLENDED, LAYER_COUNT } Layer;

/* `count` instances of one batch, whose slots start at `first` in the list's `slots`. */
typedef struct {
    uint32_t batch, first, count;
} Draw;

typedef ARRAY(Draw) DrawArray;

/* A zeroed one is empty. */
typedef struct {
    U32Array slots;
    DrawArray layers[LAYER_COUNT]; /* the blended one runs from far to near */
    U32Array visible, cursors;     /* working room, kept from one build to the next */
} DrawList;

/* Without `has_layers`, everything goes in the opaque one. */
void draw_list_build(DrawList *list, const InstanceTable *instances, const Library *library,
                     const Frustum *frustum, bool has_layers);

void draw_list_free(DrawList *list);
