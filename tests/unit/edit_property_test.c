/* Random edits, held against properties that must survive any of them. The reference expansion
 * reads only what would be saved, and is the plainest recursion that could work. */
#include "scene/file/document_write.h"
#include "scene/prefab/overrides.h"
#include "support/desk.h"
#include "support/random_edits.h"

#include <stdlib.h>

enum { COMMANDS_PER_SEED = 200 };

typedef struct {
    Id id, parent;
    ComponentMask components;
    InheritedValues values;
} Expanded;

typedef ARRAY(Expanded) ExpandedList;

static void *value_in(Expanded *object, Component component)
{
    return (uint8_t *)&object->values + component_types[component].offset;
}

static void override(Expanded *object, const Record *record)
{
    const Overrides *overrides = &record->values.overrides;
    for (Component c = 0; record_has(record, COMPONENT_OVERRIDES) && c < INHERITED_COMPONENT_COUNT;
         c++) {
        const FieldTable *table = component_types[c].fields;
        object->components &= ~(overrides->removed & COMPONENT_BIT(c));
        if (overrides->added & COMPONENT_BIT(c)) {
            object->components |= COMPONENT_BIT(c);
            memcpy(value_in(object, c), table->defaults, table->size);
        }
        fields_copy(table, overrides->fields[c], value_in(object, c),
                    overrides_const_value(overrides, c));
    }
}

static const Expanded *find(const ExpandedList *expansion, Id id)
{
    for (size_t i = 0; i < expansion->count; i++)
        if (expansion->items[i].id == id)
            return &expansion->items[i];
    return NULL;
}

static ExpandedList expand(const Scene *scene, Id document);

static void expand_instance(const Scene *scene, const Record *record, ExpandedList *out)
{
    Id prefab_id = record->values.instance.prefab;
    ExpandedList prefab = expand(scene, prefab_id);
    for (size_t i = 0; i < prefab.count; i++) {
        Expanded copy = prefab.items[i];
        copy.parent = copy.id == prefab_id ? record->values.parent.id
                                           : record->id + (copy.parent - prefab_id);
        copy.id = record->id + (copy.id - prefab_id);

        Record own;
        record_read(&scene->world, copy.id, &own);
        override(&copy, &own);
        array_push(out, copy);
    }
    array_free(&prefab);
}

static ExpandedList expand(const Scene *scene, Id document)
{
    ExpandedList out = {0};
    IdArray ids = {0};
    document_list(scene, document, &ids);
    for (size_t i = 0; i < ids.count; i++) {
        Record record;
        record_read(&scene->world, ids.items[i], &record);
        if (!record_has(&record, COMPONENT_PARENT))
            continue;
        Expanded object = {record.id, record.values.parent.id,
                           record.components & INHERITED_COMPONENTS, record.values.inherited};
        if (record_has(&record, COMPONENT_INSTANCE))
            expand_instance(scene, &record, &out);
        else
            array_push(&out, object);
    }
    array_free(&ids);
    return out;
}

static void assert_object_is(const World *world, Expanded *expected, bool is_exact)
{
    Entity entity = world_find(world, expected->id);
    /* A new prefab gets an Animation if its parts have keys. */
    ComponentMask compared =
        INHERITED_COMPONENTS & ~(is_exact ? 0 : COMPONENT_BIT(COMPONENT_ANIMATION));
    assert_int_equal(world_components(world, entity) & compared, expected->components & compared);
    if (is_exact)
        assert_int_equal(parent_get(world, entity)->id, expected->parent);
    for (Component c = 0; c < INHERITED_COMPONENT_COUNT; c++)
        if (world_has(world, entity, c) && compared & COMPONENT_BIT(c))
            assert_int_equal(fields_differing(component_types[c].fields,
                                              world_get(world, entity, c), value_in(expected, c)),
                             0);
}

static void assert_expanded_rightly(const Desk *desk)
{
    const World *world = &desk->scene.world;
    IdArray documents = scene_documents(&desk->scene);
    size_t object_count = 0;
    for (size_t i = 0; i < documents.count; i++) {
        ExpandedList expected = expand(&desk->scene, documents.items[i]);
        for (size_t k = 0; k < expected.count; k++)
            assert_object_is(world, &expected.items[k], true);
        object_count += expected.count;
        array_free(&expected);
    }
    assert_int_equal(world_query(world, COMPONENT_TRANSFORM).remaining, object_count);
    array_free(&documents);
}

/* The incremental systems against working everything out afresh. */
static void assert_derived_rightly(const Scene *scene)
{
    const World *world = &scene->world;
    size_t part_count = 0;
    for (Query q = world_query(world, COMPONENT_TRANSFORM); query_next(&q);) {
        const Node *node = scene_node(scene, q.entity);
        Entity named = world_find(world, parent_get(world, q.entity)->id);
        Entity stand_in = instances_owner(world, is_orphan(world, named) ? named : q.entity);
        bool has_parent = is_object(world, named) || !parent_get(world, q.entity)->id;
        assert_true(has_parent || is_orphan(world, named) || is_member(world, q.entity));
        if (!has_parent && !named && node->parent != stand_in) /* it follows its original */
            assert_int_equal(instances_source(world, node->parent),
                             scene_node(scene, instances_source(world, q.entity))->parent);
        else
            assert_int_equal(node->parent, has_parent ? named : stand_in);
        if (node->next)
            assert_true(parent_get(world, q.entity)->order <= parent_get(world, node->next)->order);

        Mat4 expected = glms_mat4_mul(world_matrix(scene, node->parent),
                                      pose_matrix(mixer_local_pose(scene, q.entity)));
        Mat4 actual = world_matrix(scene, q.entity);
        for (int column = 0; column < 4; column++)
            assert_vec3_near(mat4_column(actual, column), mat4_column(expected, column),
                             id_map_get(&scene->mixer.is_mover, q.entity)
                                 ? 1e-4 * (1 + glms_vec4_norm(expected.col[column]))
                                 : 0);
        if (scene_is_present(scene, q.entity) && scene_mesh(scene, q.entity) &&
            !(node->flags & NODE_UNRENDERED))
            part_count += scene_mesh(scene, q.entity)->part_count;
    }
    assert_int_equal(scene->frame.renderables.count - scene->frame.free_slots.count, part_count);
}

static void assert_files_are(const Desk *desk, Buffer *expected)
{
    Buffer files = scene_files(&desk->scene);
    Bytes actual = buffer_bytes(&files);
    for (Bytes wanted = buffer_bytes(expected); actual.size || wanted.size;) {
        Bytes lines[] = {bytes_take_until(&actual, '\n'), bytes_take_until(&wanted, '\n')};
        if (!bytes_equal(lines[0], lines[1]))
            fail_msg("found %.*s\nfor   %.*s", BYTES_ARGUMENTS(lines[0]),
                     BYTES_ARGUMENTS(lines[1]));
    }
    buffer_free(&files);
}

/* These change where things are kept, and must not change what the stage shows. */
static bool keeps_appearance(const char *command)
{
    return strstr(command, "unpack") || (strstr(command, "prefab.create") && !strchr(command, '['));
}

static void assert_still_shown(const Scene *scene, ExpandedList *before, const IdArray *shown)
{
    size_t count = 0;
    for (Entity e = scene_first(scene, scene_stage_root(scene)); e;
         e = scene_next(scene, e, scene_stage_root(scene)))
        count++;
    assert_int_equal(count, shown->count);
    for (size_t i = 0; i < shown->count; i++)
        assert_object_is(&scene->world, (Expanded *)find(before, shown->items[i]), false);
}

static bool run_random_command(Desk *desk, Random *random)
{
    const Scene *scene = &desk->scene;
    Buffer command = {0};
    random_command(random, scene, &command);
    Buffer files = scene_files(&desk->scene);
    ExpandedList before = expand(scene, scene_stage(scene));
    IdArray shown = {0};
    for (Entity e = scene_first(scene, scene_stage_root(scene)); e;
         e = scene_next(scene, e, scene_stage_root(scene)))
        array_push(&shown, world_id(&scene->world, e));

    if (getenv("FIREFLY_SEED"))
        print_message("%s\n", buffer_string(&command));
    bool ok = desk_try(desk, "%s", buffer_string(&command)) != NULL;
    if (!ok)
        assert_files_are(desk, &files);
    if (ok && keeps_appearance(buffer_string(&command)))
        assert_still_shown(scene, &before, &shown);

    buffer_free(&command);
    buffer_free(&files);
    array_free(&before);
    array_free(&shown);
    return ok;
}

static void assert_reopens_alike(const Desk *desk, Buffer *files)
{
    Desk *reopened = desk_reopen(desk);
    assert_files_are(reopened, files);
    assert_expanded_rightly(reopened);
    assert_derived_rightly(&reopened->scene);
    desk_free(reopened);
}

/* Returns how many commands succeeded. */
static size_t run_seed(uint64_t seed)
{
    Desk *desk = desk_create(seed);
    Random random = {seed << 32};
    Buffer states[COMMANDS_PER_SEED + 1] = {
        scene_files(&desk->scene)}; /* by the number of steps applied */
    size_t success_count = 0;
    for (int i = 0; i < COMMANDS_PER_SEED; i++) {
        uint64_t last_number = history_state(&desk->history);
        size_t step_count = desk->history.steps.count;
        uint64_t newest = step_count ? array_last(&desk->history.steps).state : 0;
        success_count += run_random_command(desk, &random);

        Buffer *state = &states[desk->history.applied_count];
        if (history_state(&desk->history) > MAX(last_number, newest)) {
            buffer_free(state);
            *state = scene_files(&desk->scene);
        }
        assert_files_are(desk, state);
        assert_expanded_rightly(desk);
        assert_derived_rightly(&desk->scene);
        if (i % 20 == 19)
            assert_reopens_alike(desk, state);
    }
    while (history_undo(&desk->history))
        assert_files_are(desk, &states[desk->history.applied_count]);
    assert_expanded_rightly(desk);
    while (history_redo(&desk->history))
        assert_files_are(desk, &states[desk->history.applied_count]);
    assert_expanded_rightly(desk);

    for (size_t i = 0; i < COUNT_OF(states); i++)
        buffer_free(&states[i]);
    desk_free(desk);
    return success_count;
}

/* FIREFLY_SEED=N prints that seed's commands; FIREFLY_SEEDS=N tries more seeds. */
TEST(random_edits_undo_redo_reopen_and_expand_as_the_reference_does)
{
    const char *only = getenv("FIREFLY_SEED");
    const char *many = getenv("FIREFLY_SEEDS");
    uint64_t first = only ? strtoull(only, NULL, 10) : 1;
    uint64_t count = many ? strtoull(many, NULL, 10) : 12;
    for (uint64_t seed = first; seed < first + (only && !many ? 1 : count); seed++) {
        print_message("seed %llu\n", (unsigned long long)seed);
        assert_true(run_seed(seed) > COMMANDS_PER_SEED / 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_undo_redo_reopen_and_expand_as_the_reference_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
