#include "scene/animation/morph_weights.h"

#include "base/json/field_json.h"

const Field morph_weight_field = {"weight", "Morph weight", NULL, FIELD_FLOAT, 0, -10, 10};

static const Json *stored_weights(const Scene *scene, Entity entity, Arena *arena)
{
    const Json *json =
        pool_json(&scene->pool, mesh_renderer_get(&scene->world, entity)->weights, arena);
    return json_is(json, JSON_OBJECT) ? json : NULL;
}

const float *morph_weights_at_rest(const Scene *scene, Entity entity, Arena *arena)
{
    const Rig *rig = scene_rig(scene, entity);
    const Json *stored = stored_weights(scene, entity, arena);
    if (!stored)
        return rig->weights;
    float *weights = ARENA_NEW(arena, float, rig->target_count);
    for (uint32_t i = 0; i < rig->target_count; i++) {
        double weight = json_number_or(json_get(stored, rig->target_names[i]), rig->weights[i]);
        weights[i] = (float)CLAMP(weight, -1e9, 1e9);
    }
    return weights;
}

const float *morph_weights_shown(const Scene *scene, Entity entity, Arena *arena)
{
    const Posed *posed = mixer_find(&scene->mixer, entity, POSED_WEIGHTS);
    return posed ? posed->value : morph_weights_at_rest(scene, entity, arena);
}

/* The weight of a target that the model has lost stays, in case the target returns. */
Pooled morph_weights_store(Scene *scene, Entity entity, const float *weights)
{
    const Rig *rig = scene_rig(scene, entity);
    Arena arena = {0};
    Buffer text = {0};
    JsonWriter writer = {&text};
    json_begin_object(&writer);
    for (uint32_t i = 0; i < rig->target_count; i++)
        if (weights[i] != rig->weights[i])
            json_write_float(json_key(&writer, rig->target_names[i]), weights[i]);
    const Json *stored = stored_weights(scene, entity, &arena);
    for (size_t i = 0; stored && i < stored->count; i++)
        if (rig_find_target(rig, stored->items[i].key) < 0)
            json_write_value(json_key(&writer, stored->items[i].key), &stored->items[i]);
    json_end_object(&writer);

    bool is_empty = bytes_is(buffer_bytes(&text), "{}");
    Pooled handle = is_empty ? (Pooled){0} : pool_take_json(&scene->pool, &text);
    buffer_free(&text);
    arena_free(&arena);
    return handle;
}
