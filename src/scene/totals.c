#include "scene/totals.h"

#include "scene/measure.h"

typedef struct {
    const Library *library;
    Totals totals;
    double *own_areas; /* by geometry handle; 0 until it is known */
    IdMap is_listed;   /* of the materials */
} Counter;

static Counter counter_make(const Library *library)
{
    return (Counter){library, {.bounds = BOX_EMPTY}, NEW(double, library->geometries.count)};
}

static Totals counter_finish(Counter *counter)
{
    id_map_free(&counter->is_listed);
    memory_free(counter->own_areas);
    return counter->totals;
}

/* Most instances need no visit to their triangles: their area follows from the geometry's own,
 * and their box already lies inside the bounds. */
static void add_geometry(Totals *totals, const Geometry *geometry, Mat4 m, double *own_area)
{
    if (geometry->topology == TOPOLOGY_POINTS)
        totals->point_count += geometry->index_count;
    if (!geometry_triangle_count(geometry))
        return;
    totals->triangle_count += geometry_triangle_count(geometry);
    if (mat4_is_similarity(m)) {
        *own_area = *own_area > 0 ? *own_area : geometry_area_under(geometry, MAT4_IDENTITY);
        totals->surface_area += *own_area * glms_vec3_norm2(mat4_column(m, 0));
    } else {
        totals->surface_area += geometry_area_under(geometry, m);
    }

    if (!box_holds(totals->bounds, box_transform(geometry->bounds, m)))
        totals->bounds = box_union(totals->bounds, geometry_bounds_under(geometry, m));
}

static void add_rigid(Counter *counter, GeometryHandle handle, Mat4 m)
{
    add_geometry(&counter->totals, library_geometry(counter->library, handle), m,
                 &counter->own_areas[handle.index]);
}

static void add_deformed(Counter *counter, const Scene *scene, Entity entity, const MeshPart *part)
{
    Arena arena = {0};
    add_geometry(&counter->totals, scene_part_geometry(scene, entity, part, &arena),
                 world_matrix(scene, entity), &(double){0});
    arena_free(&arena);
}

static void add_material(Counter *counter, Id material)
{
    if (material && !id_map_get(&counter->is_listed, material)) {
        id_map_put(&counter->is_listed, material, 1);
        array_push(&counter->totals.materials, material);
    }
}

Totals totals_of_objects(const Scene *scene, Entity root)
{
    Counter counter = counter_make(&scene->library);
    for (Entity entity = scene_first(scene, root); entity;
         entity = measure_next(scene, entity, root)) {
        counter.totals.object_count++;
        const Mesh *mesh = scene_mesh(scene, entity);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            if (skins_pose(&scene->skins, entity))
                add_deformed(&counter, scene, entity, &mesh->parts[part]);
            else
                add_rigid(&counter, mesh->parts[part].geometry, world_matrix(scene, entity));
            add_material(&counter, scene_part_material(scene, entity, part));
        }
    }
    return counter_finish(&counter);
}

/* Each is 1 + a node, or 0. Index 0 is the model's root. */
typedef struct {
    uint32_t first_child, next;
} Family;

static Family *link_main_scene(const Model *model)
{
    Family *families = NEW(Family, (size_t)model->node_count + 1);
    for (uint32_t number = model->node_count; number; number--) {
        const ModelNode *node = &model->nodes[number - 1];
        if (node->parent == MODEL_NONE && node->scene)
            continue;
        families[number].next = families[node->parent + 1].first_child;
        families[node->parent + 1].first_child = number;
    }
    return families;
}

/* In the order of the scene's tree, so that sums round alike. */
Totals totals_of_model(const Library *library, const Model *model, const Id *meshes)
{
    typedef struct {
        Mat4 model_from_parent;
        uint32_t next;
    } Level;
    Counter counter = counter_make(library);
    Family *families = link_main_scene(model);
    ARRAY(Level) levels = {0};
    array_push(&levels, (Level){MAT4_IDENTITY, families[0].first_child});
    counter.totals.object_count = 1;
    while (levels.count) {
        Level *level = &array_last(&levels);
        if (!level->next) {
            levels.count--;
            continue;
        }
        const ModelNode *node = &model->nodes[level->next - 1];
        Family family = families[level->next];
        level->next = family.next;

        Transform transform = {node->pose};
        fields_clamp(component_types[COMPONENT_TRANSFORM].fields, &transform);
        Mat4 m = pose_matrix_under(level->model_from_parent, &transform.pose);
        const Mesh *mesh =
            node->mesh == MODEL_NONE ? NULL : library_find_mesh(library, meshes[node->mesh]);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            add_rigid(&counter, mesh->parts[part].geometry, m);
            add_material(&counter, mesh->parts[part].material);
        }
        counter.totals.object_count++;
        if (family.first_child)
            array_push(&levels, (Level){m, family.first_child});
    }
    array_free(&levels);
    memory_free(families);
    return counter_finish(&counter);
}
