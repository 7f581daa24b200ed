/* mesh_pass.h: turns a list of draws into as few GL calls as it can. */
#pragma once

#include "render/mesh/draw_list.h"
#include "render/mesh/material_binding.h"
#include "render/renderer.h"

/* Which of the blended layer is drawn. */
typedef enum { BLENDED_ALL, BLENDED_SOLID_PARTS, BLENDED_BUT_GLASS } BlendedPart;

typedef struct {
    Resources *resources;
    const Library *library;
    const InstanceTable *instances;
    Style style;
    Features lighting;

    /* Picking reads this framebuffer's ids, so unpickable draws must leave them. */
    bool guards_ids;
    BlendedPart part;
} MeshPass;

/* The caller has bound the framebuffer, the view, and the instance and slot textures, and has set
 * depth testing and blending. Adds what it draws to `stats`. */
void mesh_pass_draw(const MeshPass *pass, const DrawArray *draws, RenderStats *stats);
