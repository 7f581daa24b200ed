/* stage.h: a Model as a Frame, without the editor's world between them. Nothing here is edited, so
 * a node needs no id, and its slots in the frame never change. */
#pragma once

#include "assets/model.h"
#include "frame/frame.h"

/* A node has these besides a renderable's flags. Each holds for its descendants too. */
enum { NODE_IS_HIDDEN = 1 << RENDERABLE_FLAG_COUNT, NODE_IS_PASSABLE = NODE_IS_HIDDEN << 1 };

typedef struct {
    uint32_t own_flags, flags;
    uint32_t pose;  /* in the frame's poses, or 0 */
    float *weights; /* of its mesh's morph targets */
} StageNode;

/* What one slot of the frame draws. Its renderable's id is 1 + the node. */
typedef struct {
    uint32_t node, part;
    GeometryHandle geometry; /* the part's own, or what a section leaves of that */
    MaterialHandle fill;     /* for the face of a cut, in place of the part's material */
} Piece;

/* It must stay where it is. */
typedef struct {
    Model *model; /* borrowed. Clips write into it */
    Library library;
    Frame frame;
    Arena arena;
    Mat4 world_from_model;
    Mat4 *matrices; /* from each node to the world */
    StageNode *nodes;
    ARRAY(Piece) pieces;
    int32_t variant; /* or MODEL_NONE */
    Vec4 cut_plane;  /* lamps beyond it are off */
} Stage;

/* In the library, geometries, materials and images have 1 + their index as id. No image has pixels
 * yet. */
void stage_init(Stage *stage, Model *model);
void stage_free(Stage *stage);

/* Brings the frame up to date with the model and the members above. It visits every node. */
void stage_update(Stage *stage);
