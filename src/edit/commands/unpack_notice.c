#include "edit/commands/unpack_notice.h"

#include "edit/objects.h"
#include "edit/reparent.h"

static const char *describe_loss(Call *call, Entity owner)
{
    const Scene *scene = call->scene;
    Entity source = instances_source(&scene->world, owner);
    const char *relation =
        is_prefab_root(&scene->world, owner) ? "is no longer a variant of" : "no longer follows";
    return arena_format(call->arena, "\"%.80s\" was unpacked, and %s \"%.80s\"",
                        scene_name(scene, owner), relation, scene_name(scene, source));
}

const char *unpack_notice(Call *call, const EntityArray *moving)
{
    const World *world = &call->scene->world;
    IdMap owners = {0};
    Entity owner = NO_ENTITY;
    for (size_t i = 0; i < moving->count; i++) {
        if (is_member(world, moving->items[i])) {
            owner = instances_owner(world, moving->items[i]);
            id_map_put(&owners, owner, 1);
        }
    }
    size_t count = owners.count;
    id_map_free(&owners);
    if (count == 0)
        return NULL;
    const char *loss = count == 1
                           ? describe_loss(call, owner)
                           : arena_format(call->arena,
                                          "%zu instances were unpacked, and no longer follow "
                                          "their prefabs",
                                          count);
    return arena_format(call->arena, "%s, because a part was moved. Undo restores the link.", loss);
}

bool call_reparent(Call *call, const EntityArray *entities, Entity parent, Entity before)
{
    if (objects_stand_at(call->scene, entities, parent, before))
        return true;
    const char *notice = unpack_notice(call, entities);
    size_t posed_count = call->scene->mixer.posed.count;
    bool ok = objects_reparent(call->history, entities, parent, before, call->error);
    if (ok && call->scene->mixer.posed.count < posed_count)
        call_warn(call, "Parts that have left their model no longer follow its clip.");
    if (ok && notice)
        call_warn(call, "%s", notice);
    return ok;
}

Entity call_group(Call *call, const EntityArray *entities, const char *name)
{
    const char *notice = unpack_notice(call, entities);
    Entity group = objects_group(call->history, entities, name, call->error);
    if (group && notice)
        call_warn(call, "%s", notice);
    return group;
}
