#include "assets/import_settings.h"

#include "math/angles.h"

static const char *const unit_options[] = {"m", "cm", "mm", "in", "ft", NULL};
static const char *const up_options[] = {"y", "z", "x", "-y", "-z", NULL};
const char *const origin_options[] = {"own", "base", "center", "corner", NULL};

/* clang-format off */
static const Field rows[] = {
    {"units", .type = FIELD_ENUM, .offset = offsetof(ImportSettings, units), .options = unit_options},
    {"scale", .type = FIELD_FLOAT, .offset = offsetof(ImportSettings, scale), .min = 1e-6F, .max = 1e6F},
    {"up", .type = FIELD_ENUM, .offset = offsetof(ImportSettings, up), .options = up_options},
    {"origin", .type = FIELD_ENUM, .offset = offsetof(ImportSettings, origin), .options = origin_options},
};
/* clang-format on */

const FieldTable import_settings_fields = {
    sizeof(ImportSettings), &(const ImportSettings){.scale = 1}, rows, COUNT_OF(rows)};

Vec3 origin_point(OriginPlace place, Box bounds)
{
    static const Vec3 shares[] = {
        {{0, 0, 0}}, {{0.5F, 0, 0.5F}}, {{0.5F, 0.5F, 0.5F}}, {{0, 0, 0}}};
    return place == ORIGIN_OWN || box_is_empty(bounds) ? VEC3(0, 0, 0)
                                                       : box_point(bounds, shares[place]);
}

#define COPY(arena, items, count) arena_copy(arena, items, (size_t)(count) * sizeof *(items))

static void *scaled_floats(const void *values, size_t count, float scale, Arena *arena)
{
    float *made = values ? arena_copy(arena, values, count * sizeof(float)) : NULL;
    for (size_t i = 0; made && i < count; i++)
        made[i] = CLAMP(made[i] * scale, -1e30F, 1e30F);
    return made;
}

static void scale_geometry(Geometry *geometry, float scale, Arena *arena)
{
    Deformable *deformable = &geometry->deformable;
    size_t count = 3 * (size_t)geometry->vertex_count;
    geometry->positions = scaled_floats(geometry->positions, count, scale, arena);
    geometry->bounds = geometry_find_bounds(geometry);
    if (!deformable->positions)
        return;
    deformable->positions = scaled_floats(deformable->positions, count, scale, arena);
    MorphDelta *deltas =
        deformable->deltas ? COPY(arena, deformable->deltas, deformable->delta_count) : NULL;
    for (uint32_t i = 0; deltas && i < deformable->delta_count; i++)
        deltas[i].position = glms_vec3_scale(deltas[i].position, scale);
    deformable->deltas = deltas;
    deformable->joint_bounds =
        scaled_floats(deformable->joint_bounds, 6 * (size_t)deformable->joint_count, scale, arena);
    deformable->target_bounds = scaled_floats(deformable->target_bounds,
                                              6 * (size_t)deformable->target_count, scale, arena);
    deformable->unskinned_bounds =
        *(Box *)scaled_floats(&deformable->unskinned_bounds, 6, scale, arena);
}

static ModelRig *scaled_rig(const ModelRig *old, float scale, Arena *arena)
{
    ModelRig *rig = COPY(arena, old, 1);
    Mat4 *binds = COPY(arena, rig->joint_from_mesh, rig->joint_count);
    JointMatrix *palette = COPY(arena, rig->palette, rig->joint_count);
    for (uint32_t joint = 0; joint < rig->joint_count; joint++) {
        for (int axis = 0; axis < 3; axis++) {
            binds[joint].raw[3][axis] *= scale;
            palette[joint].rows[axis].w *= scale;
        }
    }
    rig->joint_from_mesh = binds;
    rig->palette = palette;
    return rig;
}

/* A light keeps the brightness that it gives, at its new distance. */
static void scale_contents(Model *model, float scale, Arena *arena)
{
    model->geometries = COPY(arena, model->geometries, model->geometry_count);
    for (uint32_t i = 0; i < model->geometry_count; i++)
        scale_geometry(&model->geometries[i], scale, arena);
    model->meshes = COPY(arena, model->meshes, model->mesh_count);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        if (model->meshes[i].rig)
            model->meshes[i].rig = scaled_rig(model->meshes[i].rig, scale, arena);
    model->materials = COPY(arena, model->materials, model->material_count);
    for (uint32_t i = 0; i < model->material_count; i++)
        fields_scale_lengths(&material_fields, &model->materials[i].values, scale);
    model->lenses = COPY(arena, model->lenses, model->lens_count);
    for (uint32_t i = 0; i < model->lens_count; i++)
        fields_scale_lengths(&lens_fields, &model->lenses[i], scale);
    model->lights = COPY(arena, model->lights, model->light_count);
    for (uint32_t i = 0; i < model->light_count; i++) {
        if (model->lights[i].kind != LIGHT_DIRECTIONAL)
            model->lights[i].intensity *= scale * scale;
        fields_scale_lengths(&light_fields, &model->lights[i], scale);
    }
}

/* Of the model as a whole: first the scale, then the turn, then the shift. */
typedef struct {
    float scale;
    Quat turn;
    Vec3 shift;
} Placing;

static Placing placing_of(const ModelNode *node, Placing whole)
{
    return node->parent == MODEL_NONE ? whole : (Placing){whole.scale, QUAT_IDENTITY};
}

/* Both maps are linear, so they serve a cubic key's slopes too, which only the shift spares. */
static void place_track(ModelTrack *track, Placing placing, Arena *arena)
{
    Curve *curve = &track->curve;
    bool is_position = strcmp(track->field, "transform.position") == 0;
    if (!is_position && !curve->is_rotation)
        return;
    float *values = COPY(arena, curve->values, curve_number_count(curve));
    for (size_t i = 0; i < curve_number_count(curve) / curve->width; i++) {
        float *v = values + i * curve->width;
        bool is_slope = curve->interpolation == INTERPOLATION_CUBIC && i % 3 != 1;
        if (is_position) {
            Vec3 turned = glms_quat_rotatev(placing.turn,
                                            glms_vec3_scale(VEC3(v[0], v[1], v[2]), placing.scale));
            memcpy(v, vec3_along(turned, placing.shift, !is_slope).raw, sizeof(Vec3));
        } else {
            memcpy(v, glms_quat_mul(placing.turn, (Quat){{v[0], v[1], v[2], v[3]}}).raw,
                   sizeof(Quat));
        }
    }
    curve->values = values;
}

static void place_nodes(Model *model, Placing whole, Arena *arena)
{
    model->nodes = COPY(arena, model->nodes, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        Pose *pose = &model->nodes[i].pose;
        Placing placing = placing_of(&model->nodes[i], whole);
        Mat4 turn = glms_quat_mat4(placing.turn);
        Dvec3 p = pose_position(pose);
        double moved[3]; /* the turn only swaps axes, so a far position stays exact */
        for (int k = 0; k < 3; k++)
            moved[k] = placing.shift.raw[k] +
                       placing.scale * (rintf(turn.raw[0][k]) * p.x + rintf(turn.raw[1][k]) * p.y +
                                        rintf(turn.raw[2][k]) * p.z);
        pose_set_position(pose, (Dvec3){moved[0], moved[1], moved[2]});
        pose->rotation = glms_quat_mul(placing.turn, pose->rotation);
    }
    model->clips = COPY(arena, model->clips, model->clip_count);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        ModelClip *clip = &model->clips[i];
        clip->tracks = COPY(arena, clip->tracks, clip->track_count);
        for (uint32_t k = 0; k < clip->track_count; k++)
            if (clip->tracks[k].node != MODEL_NONE)
                place_track(&clip->tracks[k],
                            placing_of(&model->nodes[clip->tracks[k].node], whole), arena);
    }
}

Model import_settings_apply(const ImportSettings *settings, const Model *model, Arena *arena)
{
    static const float metres[] = {1, 0.01F, 0.001F, 0.0254F, 0.3048F};
    static const Vec3 turns[] = {
        {{0, 0, 0}}, {{-90, 0, 0}}, {{0, 0, 90}}, {{180, 0, 0}}, {{90, 0, 0}}};
    Model made = *model;
    Placing placing = {metres[settings->units] * settings->scale,
                       euler_to_quat(turns[settings->up])};
    if (placing.scale != 1)
        scale_contents(&made, placing.scale, arena);
    if (placing.scale != 1 || settings->up != UP_Y)
        place_nodes(&made, placing, arena);
    if (settings->origin != ORIGIN_OWN)
        place_nodes(
            &made,
            (Placing){1, QUAT_IDENTITY,
                      glms_vec3_negate(origin_point(settings->origin, model_exact_bounds(&made)))},
            arena);
    return made;
}
