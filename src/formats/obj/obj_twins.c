/* A few triangles of each part are sampled. A twin need not be cut into the same triangles, but it
 * runs along one of a sample's edges the other way, in the same plane and facing away. */
#include "formats/obj/obj_twins.h"

#include "base/array.h"
#include "base/id_map.h"

enum { SAMPLES_PER_PART = 8 };

typedef struct {
    Vec3 corners[3];
    int32_t material;
    bool has_twin;
} Sample;

static Sample triangle_of(const Model *model, const ModelPart *part, size_t index)
{
    const Geometry *geometry = &model->geometries[part->geometry];
    Sample triangle = {.material = part->material};
    for (size_t i = 0; i < 3; i++)
        triangle.corners[i] = geometry->positions[geometry->indices[3 * index + i]];
    return triangle;
}

static Vec3 normal_of(const Sample *triangle)
{
    const Vec3 *p = triangle->corners;
    return vec3_normalize_or(glms_vec3_cross(glms_vec3_sub(p[1], p[0]), glms_vec3_sub(p[2], p[0])),
                             VEC3(0, 0, 0));
}

static Id edge_key(Vec3 from, Vec3 to)
{
    uint64_t words[3];
    memcpy(words, (Vec3[]){from, to}, sizeof words);
    return (words[0] * 0x9E3779B97F4A7C15 + words[1]) * 0x9E3779B97F4A7C15 + words[2];
}

void obj_part_twins(Model *model)
{
    if (model->material_count < 2)
        return;
    ARRAY(Sample) samples = {0};
    IdMap sample_by_edge = {0};
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        size_t count = geometry_triangle_count(&model->geometries[part->geometry]);
        for (size_t t = 0; t < count; t += count / SAMPLES_PER_PART + 1) {
            array_push(&samples, triangle_of(model, part, t));
            for (int i = 0; i < 3; i++)
                id_map_put(&sample_by_edge,
                           edge_key(array_last(&samples).corners[(i + 1) % 3],
                                    array_last(&samples).corners[i]),
                           (uint32_t)samples.count);
        }
    }
    for (const ModelPart *part = model->parts;
         samples.items && part < model->parts + model->part_count; part++) {
        for (size_t t = 0; t < geometry_triangle_count(&model->geometries[part->geometry]); t++) {
            Sample triangle = triangle_of(model, part, t);
            for (int i = 0; i < 3; i++) {
                uint32_t number = id_map_get(
                    &sample_by_edge, edge_key(triangle.corners[i], triangle.corners[(i + 1) % 3]));
                Sample *sample = number ? &samples.items[number - 1] : NULL;
                if (sample && sample->material != part->material)
                    sample->has_twin |=
                        glms_vec3_dot(normal_of(sample), normal_of(&triangle)) < -0.999F;
            }
        }
    }
    int32_t *votes = NEW(int32_t, model->material_count);
    for (size_t i = 0; i < samples.count; i++)
        votes[samples.items[i].material] += samples.items[i].has_twin ? 1 : -3;
    for (uint32_t i = 0; i < model->material_count; i++)
        model->materials[i].values.double_sided &= votes[i] <= 0;
    memory_free(votes);
    array_free(&samples);
    id_map_free(&sample_by_edge);
}
