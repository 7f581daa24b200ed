/* Giving a character the clips of another file. */
#include "base/json/field_json.h"
#include "edit/command/arguments.h"
#include "edit/objects.h"
#include "scene/animation/borrowed_clips.h"
#include "scene/selection.h"

static bool has_mesh(const Scene *scene, Entity root)
{
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
        if (scene_mesh(scene, e))
            return true;
    return false;
}

/* The model or prefab that an object has its clips from, or 0. */
static Id lender_of(const Scene *scene, Entity entity)
{
    ClipSources sources = clip_sources(&scene->world, entity);
    for (size_t i = 0; i < sources.count; i++)
        if (clips_find(&scene->clips, sources.items[i], (Pooled){0}))
            return sources.items[i];
    return 0;
}

/* Of two selected objects, the character is the one with a mesh, or else the one selected last. */
static bool choose_pair(Call *call, Entity *character, Entity *from)
{
    if (json_get(call->arguments, "from"))
        return argument_object(call, "from", from) && argument_target(call, character);
    EntityArray pair = {0};
    if (!argument_topmost_targets(call, &pair))
        return false;
    if (pair.count != 2)
        return error_set(call->error,
                         "select a character, and the model whose clips it is to play");
    const Scene *scene = call->scene;
    bool is_second = has_mesh(scene, pair.items[0]) == has_mesh(scene, pair.items[1])
                         ? world_id(&scene->world, pair.items[0]) != scene->active
                         : has_mesh(scene, pair.items[1]);
    *character = pair.items[is_second];
    *from = pair.items[!is_second];
    return true;
}

static void add_lender(Scene *scene, Animation *animation, Id lender, const char *name)
{
    Arena arena = {0};
    IdList old = pool_ids(&scene->pool, animation->lenders);
    const Json *old_names = pool_json(&scene->pool, animation->lender_names, &arena);
    Id *ids = ARENA_NEW(&arena, Id, old.count + 1);
    size_t count = 0;
    Buffer names = {0};
    JsonWriter json = {&names};
    json_begin_object(&json);
    for (size_t i = 0; i <= old.count; i++) {
        if (i < old.count && old.items[i] == lender)
            continue;
        ids[count] = i < old.count ? old.items[i] : lender;
        IdText key = id_format(ids[count++]);
        json_write_string(json_key(&json, key.text),
                          json_string_or(json_get(old_names, key.text), name));
    }
    json_end_object(&json);
    animation->lenders = pool_add_ids(&scene->pool, (IdList){ids, count});
    animation->lender_names = pool_add(&scene->pool, buffer_bytes(&names));
    buffer_free(&names);
    arena_free(&arena);
}

/* The first of the clips that it has now, and did not have before. */
static void play_new_clip(Call *call, Entity character, size_t count_before)
{
    Scene *scene = call->scene;
    ClipList clips = {0};
    scene_update(scene);
    clips_list_playable(&scene->clips, &scene->world, character, &clips);
    if (clips.count > count_before)
        edit_set(call->history, character, COMPONENT_ANIMATION, ANIMATION_CLIP,
                 &(Animation){clips.items[count_before]->name});
    array_free(&clips);
}

static bool run_borrow(Call *call)
{
    Scene *scene = call->scene;
    Entity character, from;
    if (!choose_pair(call, &character, &from))
        return false;
    Id lender = lender_of(scene, from);
    if (!lender)
        return error_set(call->error, "\"%.80s\" has no clips", scene_name(scene, from));
    if (!clip_sources(&scene->world, character).count || character == from)
        return error_set(call->error, "\"%.80s\" is not the root of another model",
                         scene_name(scene, character));
    if (!borrowed_clips_count_matches(scene, character, lender))
        return error_set(call->error,
                         "\"%.80s\" has no joint by a name that the clips of \"%.80s\" move",
                         scene_name(scene, character), scene_name(scene, from));

    ClipList before = {0};
    clips_list_playable(&scene->clips, &scene->world, character, &before);
    if (!animation_get(&scene->world, character))
        edit_add_component(call->history, character, COMPONENT_ANIMATION,
                           animation_fields.defaults);
    scene_update(scene);
    Animation animation = *animation_get(&scene->world, character);
    add_lender(scene, &animation, lender, scene_name(scene, from));
    edit_set(call->history, character, COMPONENT_ANIMATION, ANIMATION_LENDERS, &animation);
    play_new_clip(call, character, before.count);
    array_free(&before);
    return has_mesh(scene, from) || scene_node(scene, from)->flags & (NODE_LOCKED | NODE_HIDDEN) ||
           objects_delete(call->history, &(EntityArray){&from, 1}, call->error);
}

static const Command commands[] = {
    {"clip.borrow", COMMAND_EDIT, run_borrow, COMMAND_PUBLIC, .label = "Borrow Clips",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"from", ARG_OBJECT}),
     .help = "Lets a character play the clips of the model `from`, matching joints by name. "
             "Without `from`, it takes two targets. A model of clips alone leaves the scene."},
};

const CommandGroup borrow_commands = COMMAND_GROUP("Animation", commands);
