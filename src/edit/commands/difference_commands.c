/* The prefab commands that list, apply and revert differences. */
#include "edit/command/arguments.h"
#include "edit/command/field_access.h"
#include "edit/command/protection.h"
#include "edit/prefab/apply_conflicts.h"
#include "edit/prefab/differences.h"

enum { MOST_LISTED = 1000 };

/* A member that is switched off or has lost its source can still be named here, by its id. */
static bool find_subjects(Call *call, EntityArray *subjects)
{
    const Scene *scene = call->scene;
    Id id = argument_as_id(call, "target");
    Entity entity = world_find(&scene->world, id);
    if (is_member(&scene->world, entity) && home_of(&scene->world, entity) == scene_stage(scene)) {
        *subjects = single_target(call, entity);
        return true;
    }
    if (!argument_targets(call, subjects))
        return false;
    for (size_t i = 0; i < subjects->count; i++)
        if (!differences_instance(scene, subjects->items[i]))
            return error_set(call->error, "\"%s\" is not part of an instance of a prefab or model",
                             scene_name(scene, subjects->items[i]));
    return true;
}

/* The differences of one subject that the arguments "field" and "only" choose. */
static bool choose_differences(Call *call, Entity subject, Differences *differences)
{
    FieldPath path = {0};
    const char *field = argument_text(call, "field", NULL);
    bool is_alone = argument_bool(call, "only", false);
    bool is_added = argument_bool(call, "added", false);
    if ((field && !field_path_parse(field, &path, call->error)))
        return false;

    /* An instance added to another has differences of its own, and is one; "added" picks that. */
    const Scene *scene = call->scene;
    Entity parent = scene_node(scene, subject)->parent;
    differences->count = 0;
    if (is_added && !is_member(&scene->world, subject) && is_inheriting(&scene->world, parent))
        array_push(differences,
                   (Difference){DIFFERENCE_ADDED_OBJECT, world_id(&scene->world, subject)});
    else
        differences_find(scene, subject, !is_alone && !field, differences);

    size_t kept = 0;
    for (size_t i = 0; i < differences->count; i++) {
        Difference difference = differences->items[i];
        bool is_whole_object =
            difference.kind == DIFFERENCE_ADDED_OBJECT || difference.kind == DIFFERENCE_LOST_OBJECT;
        bool is_named = difference.fields
                            ? difference.fields & path.rows
                            : path.leaf.group == component_types[path.component].fields;
        if (!field || (!is_whole_object && difference.component == path.component && is_named))
            differences->items[kept++] = difference;
    }
    differences->count = kept;
    return true;
}

static void find_levels(const Scene *scene, Entity subject, const Differences *differences,
                        IdArray *levels)
{
    bool is_added = differences->count && differences->items[0].kind == DIFFERENCE_ADDED_OBJECT &&
                    differences->items[0].object == world_id(&scene->world, subject);
    differences_levels(scene, is_added ? scene_node(scene, subject)->parent : subject, levels);
}

/* The prefab that the argument "prefab" chooses for these differences, or else the outermost. */
static bool choose_level(Call *call, Entity subject, const Differences *differences, Id *level)
{
    const Scene *scene = call->scene;
    IdArray levels = {0};
    find_levels(scene, subject, differences, &levels);
    Id prefab = levels.count ? levels.items[0] : 0;
    bool ok = argument_asset(call, "prefab", REFERS_TO_PREFAB, &prefab);
    bool is_level = false;
    for (size_t i = 0; i < levels.count; i++)
        is_level |= levels.items[i] == prefab;

    if (ok && levels.count == 0)
        ok = error_set(call->error,
                       "the prefab of \"%s\" is missing, or is an imported model, which is "
                       "read-only; make a prefab of the instance first",
                       scene_name(scene, subject));
    if (ok && !is_level)
        ok = error_set(call->error, "\"%s\" does not come from that prefab",
                       scene_name(scene, subject));
    array_free(&levels);
    *level = prefab;
    return ok;
}

static bool apply_to_level(Call *call, const Differences *differences, Id prefab)
{
    IdMap *shadows = &call->scene->instances.shadows;
    size_t shadow_count = shadows->count;
    if (!differences_apply(call->history, differences, prefab, call->error))
        return false;
    scene_update(call->scene);
    if (shadows->count <= shadow_count)
        return true;
    history_cancel(call->history);
    instances_forget_shadows(&call->scene->instances, &call->scene->world);
    return error_set(call->error,
                     "another instance has its own copy of an added object, unpacked from the same "
                     "original; delete that copy, or apply a duplicate of this one");
}

/* The path of a difference's field or component, as `get` takes it. */
static const char *field_text(Call *call, Difference difference)
{
    const ComponentType *type = &component_types[difference.component];
    if (!difference.fields || type->is_scalar)
        return type->key;
    int last_row = 31 - __builtin_clz(difference.fields); /* of a rotation, the angles */
    return arena_format(call->arena, "%s.%s", type->key, type->fields->fields[last_row].key);
}

static bool find_conflicts(Call *call, const EntityArray *subjects, ApplyConflicts *conflicts)
{
    Differences differences = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < subjects->count; i++) {
        Id prefab;
        ok = choose_differences(call, subjects->items[i], &differences) &&
             choose_level(call, subjects->items[i], &differences, &prefab);
        if (ok)
            apply_conflicts_add(conflicts, call->scene, &differences, prefab);
    }
    apply_conflicts_find(conflicts, call->scene);
    array_free(&differences);
    return ok;
}

/* Such as: Scale of "Leg" */
static const char *describe_conflict(Call *call, const ApplyConflicts *conflicts)
{
    const Claim *claim = &conflicts->example;
    const char *name = scene_name(call->scene, claim->target);
    FieldPath path;
    field_path_parse(field_text(call, claim->difference), &path, call->error);
    if (claim->difference.kind == DIFFERENCE_ADDED_OBJECT || !path.leaf.label)
        return arena_format(call->arena, "\"%.80s\"", name);
    return arena_format(call->arena, "%s of \"%.80s\"", path.leaf.label, name);
}

/* The argument "prefer" names one of the copies that disagree, or a part of it. */
static bool choose_preferred(Call *call, const ApplyConflicts *conflicts, Entity *preferred)
{
    const EntityArray *copies = &conflicts->copies;
    *preferred = NO_ENTITY;
    if (!argument_object(call, "prefer", preferred))
        return false;
    for (; *preferred; *preferred = scene_node(call->scene, *preferred)->parent)
        for (size_t i = 0; i < copies->count; i++)
            if (copies->items[i] == *preferred)
                return true;
    return copies->count == 0 || error_set(call->error,
                                           "\"%.80s\" and \"%.80s\" disagree about %s; "
                                           "apply one of them, or name the one to `prefer`",
                                           scene_name(call->scene, copies->items[0]),
                                           scene_name(call->scene, array_last(copies)),
                                           describe_conflict(call, conflicts));
}

static bool apply_subject(Call *call, Entity subject, const ApplyConflicts *conflicts,
                          Entity preferred)
{
    Differences differences = {0};
    Id prefab;
    bool ok = choose_differences(call, subject, &differences) &&
              choose_level(call, subject, &differences, &prefab);
    if (ok)
        apply_conflicts_filter(conflicts, call->scene, prefab, preferred, &differences);
    ok = ok && apply_to_level(call, &differences, prefab);
    array_free(&differences);
    return ok;
}

static bool run_prefab_apply(Call *call)
{
    EntityArray subjects;
    ApplyConflicts conflicts = {0};
    Entity preferred;
    bool ok = find_subjects(call, &subjects) && find_conflicts(call, &subjects, &conflicts) &&
              choose_preferred(call, &conflicts, &preferred);
    for (size_t i = 0; ok && i < subjects.count; i++) {
        Entity subject = subjects.items[i];
        if (world_is_alive(&call->scene->world, subject)) /* an earlier one may delete it */
            ok = apply_subject(call, subject, &conflicts, preferred);
    }
    apply_conflicts_free(&conflicts);
    return ok;
}

static void write_named(Call *call, Entity entity)
{
    json_begin_object(call->result);
    json_write_id(json_key(call->result, "id"), world_id(&call->scene->world, entity));
    json_write_string(json_key(call->result, "name"), scene_name(call->scene, entity));
    json_end_object(call->result);
}

/* What the page asks before `prefab.apply`. Null if there is nothing to ask. */
static bool run_prefab_conflicts(Call *call)
{
    EntityArray subjects;
    ApplyConflicts conflicts = {0};
    if (find_subjects(call, &subjects) && find_conflicts(call, &subjects, &conflicts) &&
        conflicts.copies.count) {
        json_begin_object(call->result);
        json_write_string(json_key(call->result, "about"), describe_conflict(call, &conflicts));
        json_begin_array(json_key(call->result, "instances"));
        for (size_t i = 0; i < MIN(conflicts.copies.count, MOST_LISTED); i++)
            write_named(call, conflicts.copies.items[i]);
        json_end_array(call->result);
        json_end_object(call->result);
    }
    apply_conflicts_free(&conflicts);
    return true; /* any refusal is for `prefab.apply` to give */
}

static bool revert_unspared(Call *call, Differences *differences)
{
    const World *world = &call->scene->world;
    size_t kept = 0;
    for (size_t i = 0; i < differences->count; i++) {
        Entity entity = world_find(world, differences->items[i].object);
        EntityArray subject = {&entity, 1};
        if (differences->items[i].kind == DIFFERENCE_ADDED_OBJECT)
            protection_filter_subtrees(call, &subject); /* it would be deleted, with all below it */
        else if (is_object(world, entity))
            protection_filter(call, &subject);
        if (subject.count)
            differences->items[kept++] = differences->items[i];
    }
    differences->count = kept;
    return differences_revert(call->history, differences, call->error);
}

static bool run_prefab_revert(Call *call)
{
    EntityArray subjects;
    Differences differences = {0};
    bool ok = find_subjects(call, &subjects);
    for (size_t i = 0; ok && i < subjects.count; i++) {
        if (!world_is_alive(&call->scene->world, subjects.items[i]))
            continue; /* it was an added object of an earlier subject */
        ok = choose_differences(call, subjects.items[i], &differences) &&
             revert_unspared(call, &differences);
        scene_update(call->scene);
    }
    array_free(&differences);
    return ok;
}

static void write_field(Call *call, Entity entity, Difference difference)
{
    const Scene *scene = call->scene;
    const char *text = field_text(call, difference);
    FieldPath path;
    field_path_parse(text, &path, call->error);
    json_write_string(json_key(call->result, "field"), text);
    json_write_string(json_key(call->result, "label"), path.leaf.label ? path.leaf.label : "");

    Entity source = instances_source(&scene->world, entity);
    if (difference.kind == DIFFERENCE_FIELDS)
        field_path_get(scene, entity, &path, json_key(call->result, "value"));
    if (difference.kind == DIFFERENCE_FIELDS && world_has(&scene->world, source, path.component))
        field_path_get(scene, source, &path, json_key(call->result, "prefab_value"));
}

static void write_difference(Call *call, Difference difference)
{
    static const char *const kinds[] = {"field",        "added_component", "removed_component",
                                        "added_object", "deleted_object",  "lost_field",
                                        "lost_object"};
    Entity entity = world_find(&call->scene->world, difference.object);
    json_begin_object(call->result);
    json_write_string(json_key(call->result, "kind"), kinds[difference.kind]);
    json_write_id(json_key(call->result, "object"), difference.object);
    json_write_string(json_key(call->result, "name"), scene_name(call->scene, entity));
    if (difference.kind != DIFFERENCE_ADDED_OBJECT && difference.kind != DIFFERENCE_LOST_OBJECT)
        write_field(call, entity, difference);
    json_end_object(call->result);
}

static void write_levels(Call *call, Entity subject, const Differences *differences)
{
    IdArray levels = {0};
    find_levels(call->scene, subject, differences, &levels);
    json_begin_array(json_key(call->result, "levels"));
    for (size_t i = 0; i < levels.count; i++)
        write_named(call, world_find(&call->scene->world, levels.items[i]));
    json_end_array(call->result);
    array_free(&levels);
}

static bool run_prefab_differences(Call *call)
{
    EntityArray subjects;
    if (!find_subjects(call, &subjects))
        return false;
    if (subjects.count != 1)
        return error_set(call->error, "it needs one object, not %zu", subjects.count);

    Differences differences = {0};
    bool ok = choose_differences(call, subjects.items[0], &differences);
    json_begin_object(call->result);
    write_levels(call, subjects.items[0], &differences);
    json_write_integer(json_key(call->result, "count"), (int64_t)differences.count);
    json_begin_array(json_key(call->result, "differences"));
    for (size_t i = 0; i < MIN(differences.count, MOST_LISTED); i++)
        write_difference(call, differences.items[i]);
    json_end_array(call->result);
    json_end_object(call->result);
    array_free(&differences);
    return ok;
}

static const Command commands[] = {
    {"prefab.differences", COMMAND_QUERY, run_prefab_differences, COMMAND_PUBLIC,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"field", ARG_TEXT}, {"only", ARG_BOOL},
                            {"added", ARG_BOOL}),
     .help = "Gives the `count` and the first 1,000 `differences` of an instance, or part of one, "
             "from its prefab, and the `levels` they can be applied to."},
    {"prefab.apply", COMMAND_EDIT, run_prefab_apply, COMMAND_PUBLIC, .label = "Apply to Prefab",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"field", ARG_TEXT}, {"only", ARG_BOOL},
                            {"added", ARG_BOOL}, {"prefab", ARG_PREFAB}, {"prefer", ARG_OBJECT}),
     .help = "Moves differences into the prefab: those of the target and all below it, of the "
             "target `only`, of one `field` or component, or the target itself as an `added` "
             "object. `prefab` picks a nested level; the default is the outermost. It is refused "
             "where instances disagree, unless `prefer` names the one whose values count; the "
             "others keep theirs as overrides."},
    {"prefab.conflicts", COMMAND_QUERY, run_prefab_conflicts,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"field", ARG_TEXT}, {"only", ARG_BOOL},
                            {"added", ARG_BOOL}, {"prefab", ARG_PREFAB})},
    {"prefab.revert", COMMAND_EDIT, run_prefab_revert, COMMAND_PUBLIC, .label = "Revert to Prefab",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"field", ARG_TEXT}, {"only", ARG_BOOL},
                            {"added", ARG_BOOL}),
     .help = "Drops differences, chosen in the same way. The root's name, position and rotation "
             "are the instance's own, and stay."},
};

const CommandGroup difference_commands = COMMAND_GROUP("Prefabs", commands);
