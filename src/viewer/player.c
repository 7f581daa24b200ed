#include "viewer/player.h"

static float *member_of(const FieldTable *table, void *owner, Bytes path, uint32_t width)
{
    const Field *row;
    float *numbers = fields_find_member(table, owner, path, &row);
    return numbers && field_float_count(row) == width ? numbers : NULL;
}

/* NULL if the track's target has no such field. */
static float *find_numbers(Stage *stage, const ModelTrack *track)
{
    Model *model = stage->model;
    Bytes path = bytes_of(track->field), component = bytes_take_until(&path, '.');
    uint32_t width = track->curve.width;
    if (track->node == MODEL_NONE)
        return member_of(&material_fields, &model->materials[track->material].values, path, width);
    ModelNode *node = &model->nodes[track->node];
    const ModelRig *rig = model_node_rig(model, node);
    if (bytes_is(component, "transform"))
        return bytes_is(path, "rotation") ? node->pose.rotation.raw
               : bytes_is(path, "scale")  ? node->pose.scale.raw
                                          : node->pose.position.raw;
    if (bytes_is(component, "light") && node->light != MODEL_NONE)
        return member_of(&light_fields, &model->lights[node->light], path, width);
    if (bytes_is(component, "camera") && node->lens != MODEL_NONE)
        return member_of(&lens_fields, &model->lenses[node->lens], path, width);
    return bytes_is(component, "mesh") && rig && rig->target_count == width
               ? stage->nodes[track->node].weights
               : NULL;
}

/* A curve may overshoot a field's range. */
static void settle(Stage *stage, const ModelTrack *track)
{
    Model *model = stage->model;
    if (track->node == MODEL_NONE) {
        Material *material = &model->materials[track->material].values;
        fields_clamp(&material_fields, material);
        library_set_material(&stage->library, (Id)track->material + 1, material);
    } else if (bytes_starts_with(bytes_of(track->field), "light.")) {
        fields_clamp(&light_fields, &model->lights[model->nodes[track->node].light]);
    } else if (bytes_starts_with(bytes_of(track->field), "camera.")) {
        fields_clamp(&lens_fields, &model->lenses[model->nodes[track->node].lens]);
    }
}

void player_choose(Player *player, Stage *stage, const ModelClip *clip)
{
    for (size_t i = 0; i < player->bindings.count; i++) {
        const Binding *binding = &player->bindings.items[i];
        memcpy(binding->numbers, binding->rest, binding->track->curve.width * sizeof(float));
        settle(stage, binding->track);
    }
    array_free(&player->bindings);
    arena_free(&player->arena);
    *player = (Player){clip};
    for (uint32_t i = 0; clip && i < clip->track_count; i++) {
        const ModelTrack *track = &clip->tracks[i];
        float *numbers = find_numbers(stage, track);
        if (numbers)
            array_push(
                &player->bindings,
                (Binding){track, numbers,
                          arena_copy(&player->arena, numbers, track->curve.width * sizeof(float))});
    }
    player_seek(player, stage, 0);
}

void player_seek(Player *player, Stage *stage, double seconds)
{
    float duration = player->clip ? player->clip->duration : 0;
    player->seconds = seconds > duration && duration > 0 ? (float)fmod(seconds, duration)
                                                         : (float)CLAMP(seconds, 0, duration);
    for (size_t i = 0; i < player->bindings.count; i++) {
        const Binding *binding = &player->bindings.items[i];
        curve_sample(&binding->track->curve, player->seconds, binding->numbers);
        settle(stage, binding->track);
    }
}
