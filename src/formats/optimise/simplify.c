#include "formats/optimise/simplify.h"

#include "assets/detail_ladder.h"
#include "base/array.h"
#include "base/memory.h"
#include "formats/optimise/weld.h"

/* A faceted mesh has a seam of normals along every edge, and so nothing that could collapse. Its
 * vertices are therefore welded without regard to normals, and told apart again afterwards. */
typedef struct {
    uint32_t *indices, index_count;
    uint32_t *next_twin; /* for each vertex, the next that was welded to it; 0 ends the chain */

    /* The simplifier takes any two vertices at one place for a seam, even if no triangle has them.
     * So it gets only the first of each chain, and `indices` count among those until it is done. */
    U32Array firsts;
    ARRAY(Vec3) positions;
} Welded;

static Welded weld(const Geometry *geometry, Arena *arena)
{
    uint32_t *firsts = weld_find_firsts(geometry, WELD_ANY_NORMAL);
    Welded welded = {ARENA_NEW(arena, uint32_t, geometry->index_count), 0,
                     NEW(uint32_t, geometry->vertex_count)};
    uint32_t *numbers = NEW(uint32_t, geometry->vertex_count);
    welded.index_count = weld_indices(geometry, firsts, welded.indices);
    for (uint32_t v = 0; v < geometry->vertex_count; v++) {
        if (firsts[v] == v) {
            numbers[v] = (uint32_t)welded.firsts.count;
            array_push(&welded.firsts, v);
            array_push(&welded.positions, geometry->positions[v]);
        } else {
            welded.next_twin[v] = welded.next_twin[firsts[v]];
            welded.next_twin[firsts[v]] = v;
        }
    }
    for (uint32_t i = 0; i < welded.index_count; i++)
        welded.indices[i] = numbers[welded.indices[i]];
    memory_free(numbers);
    memory_free(firsts);
    return welded;
}

static void welded_free(Welded *welded)
{
    memory_free(welded->next_twin);
    array_free(&welded->firsts);
    array_free(&welded->positions);
}

/* Each corner takes the twin whose normal is nearest to its triangle's. */
static void choose_twins(const Geometry *geometry, const Welded *welded)
{
    enum { MOST_TWINS = 64 };
    for (uint32_t i = 0; geometry->normals && i < geometry_triangle_count(geometry); i++) {
        Triangle triangle = geometry_triangle(geometry, i);
        Vec3 normal = triangle_normal(&triangle);
        for (uint32_t *corner = welded->indices + 3 * (size_t)i, k = 0; k < 3; k++, corner++)
            for (uint32_t twin = welded->next_twin[*corner], n = 0; twin && n < MOST_TWINS;
                 twin = welded->next_twin[twin], n++)
                if (glms_vec3_dot(geometry->normals[twin], normal) >
                    glms_vec3_dot(geometry->normals[*corner], normal))
                    *corner = twin;
    }
}

/* Gives the geometry the welded indices, which then count among its own vertices again. */
static void unweld(Geometry *geometry, const Welded *welded)
{
    for (uint32_t i = 0; i < welded->index_count; i++)
        welded->indices[i] = welded->firsts.items[welded->indices[i]];
    geometry->indices = welded->indices;
    geometry->index_count = welded->index_count;
    choose_twins(geometry, welded);
}

static double count_triangles(const Welded *welded, uint32_t count, const uint32_t *uses)
{
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += (uses ? uses[i] : 1) * (welded[i].index_count / 3.0);
    return total;
}

/* A cube cannot give up half of its triangles. So each round asks all for the same share of what is
 * still too much, and allows more error than the last: the dense meshes make up for the others. */
static void collapse_in_rounds(Welded *welded, uint32_t count, const uint32_t *uses, double wanted,
                               const Encoders *encoders)
{
    static const float errors[] = {0.002F, 0.002F, 0.005F, 0.01F, 0.01F, 0.02F, 0.05F, 0.1F};
    for (size_t round = 0; round < COUNT_OF(errors); round++) {
        double share = wanted / count_triangles(welded, count, uses);
        for (uint32_t i = 0; share < 1 && i < count; i++) {
            Welded *mesh = &welded[i];
            size_t least = 3 * (size_t)MAX(share * mesh->index_count / 3, 4);
            if (least < mesh->index_count)
                mesh->index_count = (uint32_t)encoders->simplify(
                    mesh->indices, mesh->index_count, mesh->positions.items->raw,
                    mesh->positions.count, least, errors[round]);
        }
    }
}

float simplify_geometries(Geometry *geometries, uint32_t count, const uint32_t *uses, float ratio,
                          const Encoders *encoders, Arena *arena)
{
    Welded *welded = NEW(Welded, count);
    double before = 0;
    for (uint32_t i = 0; i < count; i++) {
        before += (double)(uses ? uses[i] : 1) * geometry_triangle_count(&geometries[i]);
        if (geometry_triangle_count(&geometries[i]) && (!uses || uses[i]))
            welded[i] = weld(&geometries[i], arena);
    }
    if (before > 0)
        collapse_in_rounds(welded, count, uses, ratio * before, encoders);
    double after = count_triangles(welded, count, uses);
    for (uint32_t i = 0; i < count; i++) {
        if (welded[i].index_count)
            unweld(&geometries[i], &welded[i]);
        welded_free(&welded[i]);
    }
    memory_free(welded);
    return before > 0 ? (float)(after / before) : ratio;
}

void simplify_to_indices(const Model *model, float ratio, const Encoders *encoders, Buffer *out)
{
    Arena arena = {0};
    Geometry *copies =
        arena_copy(&arena, model->geometries, model->geometry_count * sizeof *copies);
    simplify_geometries(copies, model->geometry_count, NULL, ratio, encoders, &arena);
    for (uint32_t i = 0; i < model->geometry_count; i++) {
        buffer_append_u32_le(out, copies[i].index_count);
        buffer_append(out, copies[i].indices, copies[i].index_count * sizeof(uint32_t));
    }
    arena_free(&arena);
}

/* Each level is made from the one before, so their errors add up. Each gets half of its own. */
static void append_levels(Geometry geometry, const Encoders *encoders, Buffer *out)
{
    Arena arena = {0};
    Welded welded = weld(&geometry, &arena);
    for (int level = 0; level < DETAIL_LEVEL_COUNT; level++) {
        size_t least = 3 * (size_t)detail_level_least_triangles(level);
        if (least < welded.index_count)
            welded.index_count = (uint32_t)encoders->simplify(
                welded.indices, welded.index_count, welded.positions.items->raw,
                welded.positions.count, least, 0.5F / (float)detail_level_span(level));
        uint32_t count = welded.index_count <= geometry.index_count / 2 ? welded.index_count : 0;
        buffer_append_u32_le(out, count);
        if (!count)
            continue;
        ASSERT(welded.firsts.items);
        Welded copy = welded;
        copy.indices = arena_copy(&arena, welded.indices, count * sizeof(uint32_t));
        unweld(&geometry, &copy);
        buffer_append(out, geometry.indices, count * sizeof(uint32_t));
    }
    welded_free(&welded);
    arena_free(&arena);
}

void simplify_to_levels(const Model *model, const Encoders *encoders, Buffer *out)
{
    for (uint32_t i = 0; i < model->geometry_count; i++)
        append_levels(model->geometries[i], encoders, out);
}
