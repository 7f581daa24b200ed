#include "formats/fbx/fbx_deform.h"

#include "formats/limits.h"
#include "formats/names.h"

/* Items of one size, each for a point: first as they come, and then sorted by point. */
typedef struct {
    size_t item_size;
    Buffer items;
    U32Array points;
    uint32_t *first; /* for each point, and one more */
} PointLists;

typedef struct {
    Fbx *fbx;
    int32_t node;
    Mat4 geometric;
    size_t point_count;
    PointLists influences, deltas;
    ARRAY(int32_t) joints;
    ARRAY(Mat4) joint_from_mesh;
    ARRAY(const char *) target_names;
    UniqueNames taken;
} RigReader;

static void lists_add(PointLists *lists, uint32_t point, const void *item)
{
    buffer_append(&lists->items, item, lists->item_size);
    array_push(&lists->points, point);
}

/* A counting sort. */
static void lists_sort(PointLists *lists, size_t point_count)
{
    uint32_t *first = lists->first = NEW(uint32_t, point_count + 2);
    for (size_t i = 0; i < lists->points.count; i++)
        first[lists->points.items[i] + 2]++;
    for (size_t point = 2; point < point_count + 2; point++)
        first[point] += first[point - 1];
    Buffer sorted = {0};
    uint8_t *room = buffer_extend(&sorted, lists->items.size);
    for (size_t i = 0; i < lists->points.count; i++)
        memcpy(room + first[lists->points.items[i] + 1]++ * lists->item_size,
               lists->items.data + i * lists->item_size, lists->item_size);
    buffer_free(&lists->items);
    lists->items = sorted;
}

/* Each of a part's vertices gets the items of its point. */
static void *lists_spread(RigReader *reader, const PointLists *lists, const PolygonPart *part,
                          const uint32_t **starts)
{
    Arena *arena = &reader->fbx->builder.out->arena;
    uint32_t count = part->geometry.vertex_count, *first = ARENA_NEW(arena, uint32_t, count + 1);
    uint64_t total = 0;
    for (uint32_t v = 0; v < count; v++) {
        uint32_t point = part->points ? part->points[v] : v;
        first[v + 1] = (uint32_t)(total += lists->first[point + 1] - lists->first[point]);
    }
    if (!fbx_spend(&reader->fbx->tree, reader->fbx->places.items[reader->node].object->node,
                   total * lists->item_size))
        return NULL;
    uint8_t *items = arena_alloc(arena, (size_t)total, lists->item_size);
    for (uint32_t v = 0; v < count && total; v++)
        memcpy(items + first[v] * lists->item_size,
               lists->items.data +
                   lists->first[part->points ? part->points[v] : v] * lists->item_size,
               (first[v + 1] - first[v]) * lists->item_size);
    *starts = first;
    return items;
}

static void lists_free(PointLists *lists)
{
    buffer_free(&lists->items);
    array_free(&lists->points);
    memory_free(lists->first);
}

/* As a file stores it, "Transform" leads from the mesh's node to the joint. */
static Mat4 read_bind_matrix(const RigReader *reader, const FbxObject *cluster, int32_t joint)
{
    Fbx *fbx = reader->fbx;
    const FbxPlace *place = &fbx->places.items[joint];
    Floats numbers;
    FBX_READ(&fbx->tree, fbx_child(cluster->node, "Transform"), AS_FLOATS, &numbers);
    Mat4 m = MAT4_IDENTITY;
    if (numbers.count >= 16) {
        for (size_t column = 0; column < 4; column++)
            m.col[column] = glms_vec4(glms_vec3_scale(*(Vec3 *)(numbers.items + 4 * column),
                                                      column == 3 ? fbx->space.unit : 1),
                                      column == 3);
        m = glms_mat4_mul(glms_quat_mat4(glms_quat_conjugate(place->transform.aim)), m);
    } else if (mat4_invert_affine(place->world_from_local, &m)) {
        m = glms_mat4_mul(m, fbx->places.items[reader->node].world_from_local);
    }
    array_free(&numbers);
    return m;
}

static void read_cluster(RigReader *reader, const FbxObject *cluster)
{
    FbxTree *tree = &reader->fbx->tree;
    const FbxLink *link = fbx_link_to(cluster->children, "Model");
    int32_t joint = link ? fbx_node_of(link->object) : MODEL_NONE;
    if (joint == MODEL_NONE || !fbx_spend(tree, cluster->node, 4 * sizeof(Mat4)))
        return;
    U32Array points;
    Floats weights;
    FBX_READ(tree, fbx_child(cluster->node, "Indexes"), AS_INT32, &points);
    FBX_READ(tree, fbx_child(cluster->node, "Weights"), AS_FLOATS, &weights);
    for (size_t i = 0; i < MIN(points.count, weights.count); i++)
        if (points.items[i] < reader->point_count && weights.items[i] > 1e-12F)
            lists_add(&reader->influences, points.items[i],
                      &(Influence){(uint32_t)reader->joints.count, MIN(weights.items[i], 1e9F)});
    array_push(&reader->joints, joint);
    array_push(&reader->joint_from_mesh, read_bind_matrix(reader, cluster, joint));
    array_free(&points);
    array_free(&weights);
}

static void normalize_influences(const RigReader *reader)
{
    Influence *items = (Influence *)reader->influences.items.data;
    const uint32_t *first = reader->influences.first;
    for (size_t point = 0; point < reader->point_count; point++) {
        double total = 0;
        for (uint32_t i = first[point]; i < first[point + 1]; i++)
            total += items[i].weight;
        for (uint32_t i = first[point]; i < first[point + 1]; i++)
            items[i].weight = (float)(items[i].weight / total);
    }
}

static void read_shape(RigReader *reader, const FbxNode *shape, const char *name)
{
    FbxTree *tree = &reader->fbx->tree;
    U32Array points;
    Floats moves, turns;
    FBX_READ(tree, fbx_child(shape, "Indexes"), AS_INT32, &points);
    FBX_READ(tree, fbx_child(shape, "Vertices"), AS_FLOATS, &moves);
    FBX_READ(tree, fbx_child(shape, "Normals"), AS_FLOATS, &turns);
    /* A normal's change is turned like a direction, which is exact under an even scale. */
    float scale = cbrtf(fabsf(mat4_determinant3(reader->geometric)));
    for (size_t i = 0; i < MIN(points.count, moves.count / 3); i++) {
        MorphDelta delta = {(uint32_t)reader->target_names.count,
                            mat4_direction(reader->geometric, ((Vec3 *)moves.items)[i])};
        if (i < turns.count / 3 && scale > 0)
            delta.normal =
                glms_vec3_divs(mat4_direction(reader->geometric, ((Vec3 *)turns.items)[i]), scale);
        if (points.items[i] < reader->point_count && floats_are_finite(delta.position.raw, 3) &&
            floats_are_finite(delta.normal.raw, 3))
            lists_add(&reader->deltas, points.items[i], &delta);
    }
    fbx_spend(tree, shape, LIMIT_NAME_SIZE + points.count * sizeof(MorphDelta));
    array_push(&reader->target_names, arena_string(&reader->fbx->builder.out->arena,
                                                   bytes_of(unique_name(&reader->taken, name))));
    array_free(&points);
    array_free(&moves);
    array_free(&turns);
}

/* Maya calls a channel "blendShape1.Smile". */
static const char *channel_name(Fbx *fbx, const FbxObject *channel, Bytes deformer)
{
    Bytes name = channel->name;
    if (name.size > deformer.size && name.data[deformer.size] == '.' &&
        bytes_equal(bytes_slice(name, 0, deformer.size), deformer))
        name = bytes_skip(name, deformer.size + 1);
    return builder_name(&fbx->builder, name, "Shape");
}

static void read_channel(RigReader *reader, const FbxObject *object, Bytes deformer)
{
    Fbx *fbx = reader->fbx;
    const char *name = channel_name(fbx, object, deformer);
    FbxChannel channel = {object, bytes_of("DeformPercent"), (uint32_t)reader->target_names.count};
    Floats given, peaks = {0};
    FBX_READ(&fbx->tree, fbx_child(object->node, "FullWeights"), AS_FLOATS, &given);
    FBX_EACH (link, object->children, "Geometry") {
        /* For a lone shape Blender writes something else there. */
        bool is_last = !fbx_link_to(link->next, "Geometry"), is_alone = is_last && !peaks.count;
        float peak = peaks.count < given.count && !(is_alone && fbx->is_from_blender)
                         ? given.items[peaks.count]
                         : 100;
        array_push(&peaks, isfinite(peak) && peak != 0 ? peak : 100);
        if (!fbx->tree.has_failed)
            read_shape(reader, link->object->node,
                       is_last
                           ? name
                           : arena_format(&fbx->tree.arena, "%s %g%%", name, array_last(&peaks)));
    }
    if (peaks.count && !fbx->tree.has_failed) {
        channel.target_count = (uint32_t)peaks.count;
        channel.peaks = arena_copy(&fbx->tree.arena, peaks.items, peaks.count * sizeof(float));
        array_push(&fbx->channels, channel);
    }
    array_free(&given);
    array_free(&peaks);
}

/* The slider lies between two peaks, or between one and 0, where no shape counts. It mixes those
 * two, and past the last it goes on as it came. */
void fbx_channel_weights(const FbxChannel *channel, float percent, float *weights)
{
    weights += channel->first_target;
    memset(weights, 0, channel->target_count * sizeof(float));
    const float *peaks = channel->peaks;
    int32_t count = (int32_t)channel->target_count, step = percent < 0 && peaks[0] < 0 ? -1 : 1;
    int32_t far = step > 0 ? 0 : count - 1, near = -1;
    while (far + step >= 0 && far + step < count &&
           (float)step * peaks[far] < fmaxf((float)step * percent, 0)) {
        near = (float)step * peaks[far] > 0 ? far : -1;
        far += step;
    }
    float from = near < 0 ? 0 : peaks[near],
          share = peaks[far] == from ? 1 : (percent - from) / (peaks[far] - from);
    weights[far] = isfinite(share) ? CLAMP(share, -1e6F, 1e6F) : 0;
    if (near >= 0)
        weights[near] = 1 - weights[far];
}

static void read_deformers(RigReader *reader, const FbxObject *geometry)
{
    static const float whole = 100;
    Fbx *fbx = reader->fbx;
    FBX_EACH (deformer, geometry->children, "Deformer") {
        bool is_skin = bytes_is(deformer->object->subclass, "Skin");
        if (!is_skin && !bytes_is(deformer->object->subclass, "BlendShape")) {
            builder_warn(&fbx->builder, "a point cache is left out");
            continue;
        }
        FBX_EACH (link, deformer->object->children, "Deformer") {
            if (!fbx_spend(&fbx->tree, link->object->node, LIMIT_NAME_SIZE))
                return;
            if (is_skin)
                read_cluster(reader, link->object);
            else
                read_channel(reader, link->object, deformer->object->name);
        }
    }
    /* Before version 7 a shape lies inside its mesh, which has a property of the same name. */
    for (const FbxNode *shape = fbx_child(geometry->node, "Shape"); shape && !fbx->tree.has_failed;
         shape = fbx_next(shape, "Shape")) {
        array_push(&fbx->channels, (FbxChannel){geometry, fbx_text(shape, 0),
                                                (uint32_t)reader->target_names.count, 1, &whole});
        read_shape(reader, shape, builder_name(&fbx->builder, fbx_text(shape, 0), "Shape"));
    }
}

static ModelRig *make_rig(RigReader *reader, size_t first_channel)
{
    Fbx *fbx = reader->fbx;
    ImportedModel *out = fbx->builder.out;
    ModelRig *rig = ARENA_NEW(&out->arena, ModelRig, 1);
    rig->node = reader->node;
    rig->joints = IMPORTED_MODEL_TAKE(out, &reader->joints, &rig->joint_count);
    rig->joint_from_mesh = IMPORTED_MODEL_TAKE(out, &reader->joint_from_mesh, &rig->joint_count);
    rig->target_names = IMPORTED_MODEL_TAKE(out, &reader->target_names, &rig->target_count);
    if (fbx->tree.has_failed)
        return rig;

    const FbxPlace *place = &fbx->places.items[reader->node];
    Mat4 mesh_from_world = MAT4_IDENTITY;
    mat4_invert_affine(place->world_from_local, &mesh_from_world);
    JointMatrix *palette = ARENA_NEW(&out->arena, JointMatrix, rig->joint_count);
    for (uint32_t j = 0; j < rig->joint_count; j++) {
        Mat4 m =
            palette_entry(&mesh_from_world, &fbx->places.items[rig->joints[j]].world_from_local,
                          &rig->joint_from_mesh[j]);
        palette[j] = joint_matrix(&m);
        if (!floats_are_finite((const float *)&m, 16))
            fbx_fail(&fbx->tree, place->object->node->name.data,
                     "the skin of %s has a matrix that is not finite",
                     fbx->builder.nodes.items[reader->node].name);
    }
    float *weights = ARENA_NEW(&out->arena, float, rig->target_count);
    for (size_t i = first_channel; i < fbx->channels.count; i++) {
        const FbxChannel *channel = &fbx->channels.items[i];
        FbxNode slider = fbx_property(channel->holder, channel->property);
        fbx_channel_weights(channel, (float)fbx_number(&slider, 0, 0), weights);
    }
    rig->palette = palette;
    rig->weights = weights;
    return rig;
}

static void make_deformable(RigReader *reader, const ModelRig *rig, PolygonPart *part)
{
    Arena *arena = &reader->fbx->builder.out->arena;
    Geometry *geometry = &part->geometry;
    Deformable deformable = {geometry->positions, geometry->normals,
                             .target_count = rig->target_count};
    fbx_spend(&reader->fbx->tree, reader->fbx->places.items[reader->node].object->node,
              ((uint64_t)rig->joint_count + rig->target_count) * sizeof(Box));
    deformable.influences =
        lists_spread(reader, &reader->influences, part, &deformable.first_influence);
    deformable.deltas = lists_spread(reader, &reader->deltas, part, &deformable.first_delta);
    if (reader->fbx->tree.has_failed)
        return;
    deformable_finish(&deformable, geometry->vertex_count, arena);
    geometry->deformable = deformable;
    if (deformable.joint_count || !floats_are_zero(rig->weights, rig->target_count))
        *geometry = geometry_deform(geometry, (Deformation){rig->palette, rig->weights}, arena);
}

ModelRig *fbx_read_rig(Fbx *fbx, int32_t node, const FbxObject *geometry, Mat4 geometric,
                       size_t point_count, PolygonParts *parts)
{
    RigReader reader = {
        fbx, node, geometric, point_count, {sizeof(Influence)}, {sizeof(MorphDelta)}};
    size_t first_channel = fbx->channels.count;
    read_deformers(&reader, geometry);
    ModelRig *rig =
        reader.joints.count || reader.target_names.count ? make_rig(&reader, first_channel) : NULL;
    if (rig) {
        lists_sort(&reader.influences, point_count);
        lists_sort(&reader.deltas, point_count);
        normalize_influences(&reader);
    }
    for (size_t i = 0; rig && i < parts->count && !fbx->tree.has_failed; i++)
        make_deformable(&reader, rig, &parts->items[i]);
    lists_free(&reader.influences);
    lists_free(&reader.deltas);
    unique_names_free(&reader.taken);
    return rig;
}
