/* ply_tables.h: the rows of a PLY file, as far as their columns have a meaning for a mesh. */
#pragma once

#include "formats/mesh/model_builder.h"
#include "formats/mesh/polygons.h"
#include "formats/ply/ply_header.h"

/* A zeroed one is empty. */
typedef struct {
    Polygons polygons; /* a face's slot is the number of its texture */
    U32Array edges;
    bool has_opacity;
} PlyTables;

/* Warns of the columns and tables that it leaves out. */
bool ply_read_tables(const PlyHeader *header, Words data, ModelBuilder *builder, PlyTables *tables,
                     Error *error);
