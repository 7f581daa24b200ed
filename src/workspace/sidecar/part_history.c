#include "workspace/sidecar/part_history.h"

#include "scene/model/part_matching.h"

/* More nodes than this are stored only if some have other keys than their default ones. */
enum { MOST_NODES_STORED = 10000, MOST_SLOTS = 1 << 22, MOST_DOUBTS_NAMED = 5 };

static const char *const kind_keys[PART_KIND_END] = {[PART_NODE] = "nodes",
                                                     [PART_MESH] = "meshes",
                                                     [PART_MATERIAL] = "materials",
                                                     [PART_IMAGE] = "images",
                                                     [PART_SLOT] = "slots"};

static Id read_id(const Json *value)
{
    Id id = 0;
    id_parse(bytes_of(json_string_or(value, "")), &id);
    return id;
}

/* An entry is [key, owner, name and shape, place and label]. A key counts only once, even in a file
 * that was merged by hand. */
static void read_list(const Json *entries, PartKind kind, IdMap *is_read, PartList *list)
{
    for (size_t i = 0; i < json_length(entries); i++) {
        const Json *entry = json_at(entries, i);
        PartIdentity part = {read_id(json_at(entry, 0)), read_id(json_at(entry, 1))};
        for (Trait trait = 0; trait < TRAIT_COUNT; trait += 2) {
            Id both = read_id(json_at(entry, 2 + trait / 2));
            part.traits[trait] = (uint32_t)(both >> 32);
            part.traits[trait + 1] = (uint32_t)both;
        }
        bool is_valid = kind == PART_SLOT ? part.key < MOST_SLOTS : part.key != 0;
        if (is_valid && !id_map_get(is_read, part_full_key(kind, &part)))
            array_push(list, part);
        id_map_put(is_read, part_full_key(kind, &part), 1);
    }
}

static ModelParts read_parts(const Json *stored)
{
    ModelParts parts = {.outline = read_id(json_get(stored, "outline"))};
    IdMap is_read = {0};
    for (PartKind kind = PART_NODE; kind < PART_KIND_END; kind++) {
        PartList *list = &parts.lists[kind];
        if (!kind_keys[kind])
            continue;
        read_list(json_get(stored, kind_keys[kind]), kind, &is_read, list);
        list->live_count = list->count;
        read_list(json_get(json_get(stored, "retired"), kind_keys[kind]), kind, &is_read, list);
    }
    id_map_free(&is_read);
    return parts;
}

static void write_lists(const ModelParts *parts, bool are_retired, JsonWriter *writer)
{
    for (PartKind kind = PART_NODE; kind < PART_KIND_END; kind++) {
        const PartList *list = &parts->lists[kind];
        size_t first = are_retired ? list->live_count : 0;
        size_t end = are_retired ? list->count : list->live_count;
        if (first == end)
            continue;
        json_begin_array(json_key(writer, kind_keys[kind]));
        for (const PartIdentity *part = list->items + first; part < list->items + end; part++) {
            json_begin_array(writer);
            json_write_id(writer, part->key);
            json_write_id(writer, part->owner);
            for (Trait trait = 0; trait < TRAIT_COUNT; trait += 2)
                json_write_id(writer, (Id)part->traits[trait] << 32 | part->traits[trait + 1]);
            json_end_array(writer);
        }
        json_end_array(writer);
    }
}

void part_history_write(const ModelParts *parts, JsonWriter *writer)
{
    json_begin_object(writer);
    json_write_id(json_key(writer, "outline"), parts->outline);
    write_lists(parts, false, writer);
    json_begin_object(json_key(writer, "retired"));
    write_lists(parts, true, writer);
    json_end_object(writer);
    json_end_object(writer);
}

/* Fills in what the sidecar lacks from the earlier model, whose keys were then the default ones. */
static void recall_from_model(ModelParts *old, const Model *model)
{
    ModelParts seen = model_parts_describe(model, true);
    parts_match(&(ModelParts){0}, &seen, NULL);
    if (!old->outline) {
        model_parts_free(old);
        *old = seen;
        return;
    }
    if (seen.outline == old->outline) {
        array_free(&old->lists[PART_NODE]);
        old->lists[PART_NODE] = seen.lists[PART_NODE];
        seen.lists[PART_NODE] = (PartList){0};
    }
    model_parts_free(&seen);
}

/* With nothing to compare them to, all namesakes are in doubt. */
static void doubt_namesakes(const ModelParts *parts, PartKind kind, Warnings *doubts)
{
    IdMap is_seen = {0};
    const PartList *list = &parts->lists[kind];
    for (size_t i = 0; i < list->live_count && doubts->count <= MOST_DOUBTS_NAMED; i++) {
        Id key = kind == PART_SLOT ? list->items[i].owner : list->items[i].traits[TRAIT_NAME];
        if (id_map_get(&is_seen, key))
            warnings_add(doubts, "%s", list->items[i].name);
        id_map_put(&is_seen, key, 1);
    }
    id_map_free(&is_seen);
}

static void report_doubts(const Warnings *doubts, const char *file_name, Warnings *warnings)
{
    Buffer names = {0};
    for (size_t i = 0; i < MIN(doubts->count, MOST_DOUBTS_NAMED); i++)
        buffer_format(&names, "%s\"%.80s\"", i ? ", " : "", doubts->items[i]);
    warnings_add(warnings,
                 "%s: cannot tell which part is which in this version, for %s%s. Edits went to "
                 "them in the file's order; check them",
                 file_name, buffer_string(&names),
                 doubts->count > MOST_DOUBTS_NAMED ? " and more" : "");
    buffer_free(&names);
}

static bool has_default_keys(const PartList *nodes)
{
    IdMap counts = {0};
    bool is_default = nodes->count == nodes->live_count;
    for (size_t i = 0; is_default && i < nodes->count; i++)
        is_default = nodes->items[i].key == part_next_key(&counts, PART_NODE, nodes->items[i].name);
    id_map_free(&counts);
    return is_default;
}

ModelParts part_history_follow(EarlierVersion earlier, const Model *model, const char *file_name,
                               Warnings *warnings)
{
    ModelParts old = read_parts(earlier.stored);
    const PartList *old_nodes = &old.lists[PART_NODE];
    bool has_changed = old.outline ? old.outline != model_outline(model) : earlier.is_another_file;
    if (has_changed && !old_nodes->count && earlier.model)
        recall_from_model(&old, earlier.model);

    bool is_small = model->node_count <= MOST_NODES_STORED;
    ModelParts parts = model_parts_describe(model, is_small || has_changed || old_nodes->count);
    Warnings doubts = {0};
    parts_match(&old, &parts, &doubts);
    for (PartKind kind = PART_NODE; has_changed && kind < PART_KIND_END; kind++)
        if (kind == PART_NODE ? !old_nodes->count : !old.outline)
            doubt_namesakes(&parts, kind, &doubts);
    if (doubts.count)
        report_doubts(&doubts, file_name, warnings);

    if (!is_small && has_default_keys(&parts.lists[PART_NODE])) {
        array_free(&parts.lists[PART_NODE]);
        parts.lists[PART_NODE].live_count = 0;
    }
    warnings_free(&doubts);
    model_parts_free(&old);
    return parts;
}
