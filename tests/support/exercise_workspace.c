/* The files that Firefly keeps for itself: journals, sidecars and the records of commits. */
#include "support/exercise.h"

#include "document/journal/journal_format.h"
#include "io/commit/commit_plan.h"
#include "scene/merge/conflicts.h"
#include "scene/scene.h"
#include "workspace/sidecar/links.h"
#include "workspace/sidecar/part_history.h"
#include "workspace/sidecar/sidecar.h"

/* The first line for each id, as a document has only one. */
static RecordList without_repeats(const RecordList *records)
{
    RecordList list = {0};
    IdMap is_listed = {0};
    Record record;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);) {
        if (!id_map_get(&is_listed, record.id))
            record_list_push(&list, &record);
        id_map_put(&is_listed, record.id, 1);
    }
    id_map_free(&is_listed);
    return list;
}

/* Entries are records of any shape, so three of them try the merge on trees that are not whole. */
static void merge_entries(const World *world, const JournalEntry *entries)
{
    RecordList sides[3];
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] = without_repeats(&entries[i].records);
    Merged merged = tree_merge(world, &sides[0], &sides[1], &sides[2]);
    Conflicts conflicts = {0};
    conflicts_add_all(&conflicts, &merged);
    U32Array leaders = conflicts_group(&conflicts);
    ASSERT(leaders.count == conflicts.list.count);

    array_free(&leaders);
    conflicts_free(&conflicts);
    merged_free(&merged);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        buffer_free(&sides[i]);
}

bool exercise_journal(Bytes bytes)
{
    Scene scene;
    Arena arena = {0};
    JournalContent content = {0};
    scene_init(&scene, 1);
    bool ok = journal_read(bytes, &scene.pool, &arena, &content, &(Error){0});
    ASSERT(content.valid_size <= bytes.size);
    for (size_t i = 0; ok && i + 2 < content.entries.count; i++)
        merge_entries(&scene.world, &content.entries.items[i]);
    journal_content_free(&content);
    arena_free(&arena);
    scene_free(&scene);
    return ok;
}

/* Whatever is stored of a model's earlier parts, each present part gets a key of its own. */
static void follow_parts(const Json *stored)
{
    ModelNode nodes[3];
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        nodes[i] = (ModelNode){"Wall", MODEL_NONE, MODEL_NONE, MODEL_NONE, MODEL_NONE};
    Warnings warnings = {0};
    ModelParts parts = part_history_follow((EarlierVersion){stored},
                                           &(Model){.nodes = nodes, .node_count = COUNT_OF(nodes)},
                                           "a", &warnings);
    const PartIdentity *found = parts.lists[PART_NODE].items;
    ASSERT(found[0].key != found[1].key && found[0].key != found[2].key &&
           found[1].key != found[2].key);
    model_parts_free(&parts);
    warnings_free(&warnings);
}

bool exercise_sidecar(Bytes bytes)
{
    Arena arena = {0};
    Asset asset = {0};
    bool ok = sidecar_read(bytes, &arena, &(Sidecar){0}, &(Error){0});
    if (ok) {
        known_file_set(&asset.file, "models/a/a.obj.ffasset", "", bytes);
        const Json *root = sidecar_parse(&asset, &arena);
        links_read(&asset, json_get(root, "files"), bytes_of("models/a"));
        follow_parts(json_get(root, "parts"));
    }
    links_free(&asset.links);
    known_file_free(&asset.file);
    arena_free(&arena);
    return ok;
}

bool exercise_commit(Bytes bytes)
{
    Arena arena = {0};
    CommitPlan plan, again;
    Error error;
    bool ok = commit_plan_read(bytes, &arena, &plan, &error);
    if (ok) {
        Bytes written = commit_plan_write(&plan, &arena);
        bool is_read_again = commit_plan_read(written, &arena, &again, &error);
        ASSERT(is_read_again && bytes_equal(written, commit_plan_write(&again, &arena)));
    }
    arena_free(&arena);
    return ok;
}
