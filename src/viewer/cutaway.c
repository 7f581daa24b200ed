#include "viewer/cutaway.h"

#include "assets/mesh_edits/cut.h"

static void make_whole(Stage *stage, StageCut *cut)
{
    while (stage->pieces.count && array_last(&stage->pieces).fill.index)
        stage->pieces.count--;
    for (size_t i = 0; i < stage->pieces.count; i++)
        stage->pieces.items[i].geometry.index =
            (uint32_t)stage->model->parts[stage->pieces.items[i].part].geometry + 1;
    while (cut->geometry_count)
        library_clear_geometry(&stage->library, (GeometryHandle){stage->model->geometry_count +
                                                                 cut->geometry_count--});
    arena_free(&cut->arena);
}

/* None, if it is empty. */
static GeometryHandle add_geometry(Stage *stage, StageCut *cut, const Geometry *geometry)
{
    return geometry->index_count
               ? library_set_geometry(&stage->library,
                                      stage->model->geometry_count + ++cut->geometry_count,
                                      geometry)
               : (GeometryHandle){0};
}

static void cut_piece(Stage *stage, StageCut *cut, size_t index, Vec4 plane, MaterialHandle fill)
{
    Piece piece = stage->pieces.items[index];
    uint32_t pose = stage->nodes[piece.node].pose;
    /* Planes transform by the inverse transpose, so from the world to the mesh by the transpose. */
    Vec4 local = glms_mat4_mulv(glms_mat4_transpose(stage->matrices[piece.node]), plane);
    local = glms_vec4_divs(local, glms_vec3_norm(glms_vec3(local)));
    Box bounds = frame_posed_bounds(&stage->frame, piece.geometry, pose);
    int removed = 0;
    for (int corner = 0; corner < 8; corner++)
        removed += glms_vec4_dot(local, glms_vec4(box_corner(bounds, corner), 1)) > 0;
    if (!removed)
        return;
    Geometry parts[2] = {0};
    if (removed < 8)
        geometry_cut(frame_posed_geometry(&stage->frame, piece.geometry, pose, &cut->arena), local,
                     parts, &cut->arena);
    stage->pieces.items[index].geometry = add_geometry(stage, cut, &parts[0]);
    if (fill.index && parts[1].index_count)
        array_push(&stage->pieces,
                   (Piece){piece.node, piece.part, add_geometry(stage, cut, &parts[1]), fill});
}

void stage_cut(Stage *stage, StageCut *cut, ViewSection section)
{
    make_whole(stage, cut);
    stage->cut_plane = section.plane;
    if (floats_are_zero(section.plane.raw, 3))
        return;
    Material ink = cut_material();
    MaterialHandle fill =
        library_set_material(&stage->library, stage->model->material_count + 1, &ink);
    for (size_t i = 0, count = stage->pieces.count; i < count; i++)
        cut_piece(stage, cut, i, section.plane, section.fills ? fill : (MaterialHandle){0});
}
