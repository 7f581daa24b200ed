#include "panels/material_list.h"

#include "base/text/search.h"
#include "base/text/text.h"
#include "edit/command/arguments.h"
#include "panels/asset_names.h"

enum { MOST_ROWS = 2000 };

void material_list_free(MaterialList *list)
{
    array_free(&list->sorted);
    id_map_free(&list->users);
}

static int compare_materials(const void *a_pointer, const void *b_pointer)
{
    const ListedMaterial *a = a_pointer;
    const ListedMaterial *b = b_pointer;
    int order = text_compare_naturally(bytes_of(a->name), bytes_of(b->name));
    return order ? order : id_compare(&a->id, &b->id);
}

static void sort_materials(MaterialList *list, const Scene *scene)
{
    if (list->sorted_at == 1 + scene->revisions.materials)
        return;
    list->sorted_at = 1 + scene->revisions.materials;
    list->sorted.count = 0;
    for (Query q = world_query(&scene->world, COMPONENT_MATERIAL); query_next(&q);)
        array_push(&list->sorted, (ListedMaterial){world_id(&scene->world, q.entity),
                                                   scene_name(scene, q.entity)});
    array_sort(&list->sorted, compare_materials);
}

/* Objects that have the same mesh and the same choice of materials. */
typedef struct {
    Entity example;
    uint32_t count;
} Lookalikes;

typedef ARRAY(Lookalikes) LookalikeGroups;

/* An object counts once for a material, however many of its parts use it. */
static void add_users(MaterialList *list, const Scene *scene, Lookalikes group, IdMap *last_user)
{
    const Mesh *mesh = scene_mesh(scene, group.example);
    for (uint32_t part = 0; part < (mesh ? mesh->part_count : 1); part++) {
        Id material = scene_part_material(scene, group.example, part);
        if (id_map_get(last_user, material) == group.example)
            continue;
        id_map_put(last_user, material, group.example);
        id_map_put(&list->users, material, id_map_get(&list->users, material) + group.count);
    }
}

static LookalikeGroups group_by_look(const Scene *scene)
{
    LookalikeGroups groups = {0};
    IdMap number_by_look = {0};
    bool has_variants = false;
    for (size_t i = 1; i < scene->library.meshes.count; i++)
        has_variants |= scene->library.meshes.items[i].variant_count > 0;
    IdMapSlot recent[1024] = {0}; /* a cache before that map */
    for (Query q = world_query(&scene->world, COMPONENT_MESH); query_next(&q);) {
        if (!node_is_present(scene_node(scene, q.entity)))
            continue;
        const MeshRenderer *renderer = q.value;
        bool may_vary = renderer->variants.index || has_variants;
        Id look = renderer->mesh + ((Id)renderer->materials.index << 32) +
                  (may_vary && scene_has_variants(scene, q.entity) ? q.entity : 0);
        IdMapSlot *known = &recent[(renderer->mesh + renderer->materials.index) % COUNT_OF(recent)];
        if (!known->value || known->key != look)
            *known = (IdMapSlot){look, id_map_get(&number_by_look, look)};
        if (!known->value) {
            array_push(&groups, (Lookalikes){q.entity});
            known->value = (uint32_t)groups.count;
            id_map_put(&number_by_look, look, known->value);
        }
        ASSERT(known->value <= groups.count);
        groups.items[known->value - 1].count++;
    }
    id_map_free(&number_by_look);
    return groups;
}

/* A large scene repeats a few looks, so objects are first counted by look. */
static void count_users(MaterialList *list, const Scene *scene)
{
    uint32_t revision = 1 + scene->revisions.references + scene->revisions.tree;
    if (list->counted_at == revision)
        return;
    list->counted_at = revision;

    LookalikeGroups groups = group_by_look(scene);
    IdMap last_user = {0};
    id_map_free(&list->users);
    for (size_t i = 0; i < groups.count; i++)
        add_users(list, scene, groups.items[i], &last_user);
    id_map_free(&last_user);
    array_free(&groups);
}

static void write_material(Call *call, ListedMaterial material)
{
    const MaterialList *list = call->context;
    json_begin_object(call->result);
    json_write_id(json_key(call->result, "id"), material.id);
    json_write_string(json_key(call->result, "name"), material.name);
    json_write_integer(json_key(call->result, "users"), id_map_get(&list->users, material.id));
    json_end_object(call->result);
}

/* Gives some `rows` of the materials that match the search, their `total`, and the `index` among
 * them of the "current" one. */
static bool run_rows(Call *call)
{
    MaterialList *list = call->context;
    int32_t first = argument_integer(call, "first", 0);
    int32_t count = argument_integer(call, "count", MOST_ROWS);
    const char *typed = argument_text(call, "search", "");
    Id current = argument_as_id(call, "current");
    sort_materials(list, call->scene);
    count_users(list, call->scene);

    Search search = search_create(bytes_trim(bytes_of(typed)));
    int32_t total = 0;
    int32_t index = -1;
    json_begin_object(call->result);
    json_begin_array(json_key(call->result, "rows"));
    for (size_t i = 0; i < list->sorted.count; i++) {
        ListedMaterial material = list->sorted.items[i];
        if (!search_finds(&search, bytes_of(material.name)))
            continue;
        if (total >= first && total < first + count)
            write_material(call, material);
        index = material.id == current ? total : index;
        total++;
    }
    search_free(&search);
    json_end_array(call->result);
    json_write_integer(json_key(call->result, "total"), total);
    json_write_integer(json_key(call->result, "index"), index);
    json_end_object(call->result);
    return true;
}

/* One row, or null if there is no such material, as after undoing its creation. */
static bool run_row(Call *call)
{
    const Scene *scene = call->scene;
    Id id = argument_as_id(call, "material");
    Entity entity = world_find(&scene->world, id);
    if (world_has(&scene->world, entity, COMPONENT_MATERIAL)) {
        count_users(call->context, scene);
        write_material(call, (ListedMaterial){id, scene_name(scene, entity)});
    }
    return true;
}

static const Command commands[] = {
    {"materials.rows", COMMAND_QUERY, run_rows,
     .arguments = ARGUMENTS({"first", ARG_INTEGER, .min = 0, .max = 1e9F},
                            {"count", ARG_INTEGER, .min = 0, .max = MOST_ROWS},
                            {"search", ARG_TEXT}, {"current", ARG_JSON})},
    {"materials.row", COMMAND_QUERY, run_row,
     .arguments = ARGUMENTS({"material", ARG_JSON, REQUIRED})},
};

const CommandGroup material_list_commands = COMMAND_GROUP("Materials panel", commands);
