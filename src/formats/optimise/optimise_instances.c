/* An instance is a node with nothing of its own but a name and a pose, under a holder that stands
 * for it and its fellows. They go to the end of the list, where the glTF writer expects them. */
#include "formats/optimise/optimise.h"

#include "formats/mesh/flatten.h"

enum { LEAST_REPEATS = 16 };

typedef struct {
    uint32_t child_count, numbered_count;
    bool is_needed; /* as a node: a clip or a skin names it */
    bool is_bound;  /* to its ancestors: one of them moves, hides, or is in another scene */
    bool is_instance;
} NodeFacts;

static NodeFacts *find_facts(const Model *model, Arena *arena)
{
    NodeFacts *facts = ARENA_NEW(arena, NodeFacts, model->node_count + 1) + 1;
    for (uint32_t c = 0; c < model->clip_count; c++)
        for (uint32_t i = 0; i < model->clips[c].track_count; i++)
            facts[model->clips[c].tracks[i].node].is_needed = true;
    facts[MODEL_NONE].is_needed = false;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        NodeFacts *above = &facts[node->parent];
        above->child_count++;
        facts[i].is_bound = above->is_bound || above->is_needed || node->is_hidden || node->scene;
    }
    for (const ModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        for (uint32_t j = 0; mesh->rig && j < mesh->rig->joint_count; j++)
            facts[mesh->rig->joints[j]].is_needed = true;
    return facts;
}

static bool can_be_instance(const Model *model, const ModelNode *node, NodeFacts facts, Pose pose)
{
    return node->mesh != MODEL_NONE && !model->meshes[node->mesh].rig && !facts.child_count &&
           !facts.is_needed && !node->is_hidden && !node->extras && node->light == MODEL_NONE &&
           node->lens == MODEL_NONE && !pose_has_shear(&pose) &&
           glms_vec3_eq(pose.position_remainder, 0) && glms_vec3_min(pose.scale) > 0;
}

static bool has_number(const char *name, const char *holder, uint32_t number, Arena *arena)
{
    ArenaMark mark = arena_mark(arena);
    bool has = strcmp(name, arena_format(arena, "%s %u", holder, number)) == 0;
    arena_rewind(arena, mark);
    return has;
}

/* "Tree" with "Tree 1", "Tree 2" and so on is what the reader makes of instances. */
static void find_former_instances(Model *model, NodeFacts *facts, Arena *arena)
{
    int32_t *mesh_of = ARENA_NEW(arena, int32_t, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        if (node->parent == MODEL_NONE || model->nodes[node->parent].mesh != MODEL_NONE ||
            !can_be_instance(model, node, facts[i], node->pose))
            continue;
        NodeFacts *holder = &facts[node->parent];
        if (!holder->numbered_count)
            mesh_of[node->parent] = node->mesh;
        holder->numbered_count += mesh_of[node->parent] == node->mesh &&
                                  has_number(node->name, model->nodes[node->parent].name,
                                             holder->numbered_count + 1, arena);
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        const NodeFacts *holder = &facts[model->nodes[i].parent];
        facts[i].is_instance = model->nodes[i].is_numbered_copy =
            holder->numbered_count >= LEAST_REPEATS &&
            holder->numbered_count == holder->child_count;
    }
}

typedef ARRAY(ModelNode) Holders;

/* A new holder's number is that of its place after the model's own nodes. */
static void gather_repeats(ExportJob *job, Model *model, NodeFacts *facts, Holders *holders)
{
    const NodePlace *places = flatten_places(job);
    uint32_t *repeats = ARENA_NEW(&job->arena, uint32_t, model->mesh_count);
    uint32_t *holder_of = ARENA_NEW(&job->arena, uint32_t, model->mesh_count);
    for (int is_counted = 0; is_counted < 2; is_counted++) {
        for (uint32_t i = 0; i < model->node_count; i++) {
            ModelNode *node = &model->nodes[i];
            Pose pose = pose_from_matrix(places[i].world_from_local);
            if (facts[i].is_instance || facts[i].is_bound || dvec3_is_far(places[i].origin) ||
                !can_be_instance(model, node, facts[i], pose))
                continue;
            repeats[node->mesh] += !is_counted;
            if (!is_counted || repeats[node->mesh] < LEAST_REPEATS)
                continue;
            if (!holder_of[node->mesh]) {
                holder_of[node->mesh] = model->node_count + (uint32_t)holders->count;
                array_push(holders, (ModelNode){model->meshes[node->mesh].name, MODEL_NONE,
                                                MODEL_NONE, MODEL_NONE, MODEL_NONE, POSE_IDENTITY});
            }
            node->parent = (int32_t)holder_of[node->mesh];
            node->pose = pose;
            facts[i].is_instance = true;
        }
    }
}

static void renumber(Model *model, const int32_t *place_of, Arena *arena)
{
    for (uint32_t i = 0; i < model->node_count; i++)
        model->nodes[i].parent = place_of[model->nodes[i].parent];
    for (uint32_t c = 0; c < model->clip_count; c++)
        for (uint32_t i = 0; i < model->clips[c].track_count; i++)
            model->clips[c].tracks[i].node = place_of[model->clips[c].tracks[i].node];
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        ModelRig *rig = model->meshes[i].rig;
        if (!rig || !rig->joint_count)
            continue;
        int32_t *joints = ARENA_NEW(arena, int32_t, rig->joint_count);
        for (uint32_t j = 0; j < rig->joint_count; j++)
            joints[j] = place_of[rig->joints[j]];
        rig->joints = joints;
        rig->node = place_of[rig->node];
    }
}

void optimise_instances(ExportJob *job, Model *model)
{
    Arena *arena = &job->arena;
    NodeFacts *facts = find_facts(model, arena);
    Holders holders = {0};
    /* A file that needs no extension to be read is not given one unasked. */
    if (job->options.instances || job->options.compression != COMPRESS_NONE)
        find_former_instances(model, facts, arena);
    if (job->options.instances)
        gather_repeats(job, model, facts, &holders);
    for (uint32_t i = 0; i < model->node_count; i++)
        job->instance_count += facts[i].is_instance;
    if (!job->instance_count)
        return;

    uint32_t count = model->node_count + (uint32_t)holders.count;
    ModelNode *nodes = ARENA_NEW(arena, ModelNode, count);
    int32_t *place_of = ARENA_NEW(arena, int32_t, count + 1) + 1;
    int32_t next = 0, next_instance = (int32_t)(count - job->instance_count);
    place_of[MODEL_NONE] = MODEL_NONE;
    for (uint32_t i = 0; i < count; i++) {
        bool is_own = i < model->node_count;
        place_of[i] = is_own && facts[i].is_instance ? next_instance++ : next++;
        nodes[place_of[i]] = is_own ? model->nodes[i] : holders.items[i - model->node_count];
    }
    model->nodes = nodes;
    model->node_count = count;
    renumber(model, place_of, arena);
    array_free(&holders);
}
