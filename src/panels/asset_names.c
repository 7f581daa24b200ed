#include "panels/asset_names.h"

#include "base/text/text.h"

const char *const asset_kinds[] = {"object", "mesh", "material", "image", "prefab", NULL};

typedef struct {
    Id id;
    const char *name, *group;
} Choice;

typedef ARRAY(Choice) Choices;

static const char *entity_name(const Scene *scene, Id id)
{
    Entity entity = world_find(&scene->world, id);
    return entity ? scene_name(scene, entity) : NULL;
}

const char *asset_name(const Scene *scene, FieldReference kind, Id id)
{
    const Library *library = &scene->library;
    if (kind == REFERS_TO_IMAGE)
        return library_image(library, (ImageHandle){id_map_get(&library->image_by_id, id)})->name;
    if (kind != REFERS_TO_MESH)
        return entity_name(scene, id);
    const Mesh *mesh = library_find_mesh(library, id);
    return mesh ? mesh->name : NULL;
}

const char *asset_text(const Scene *scene, FieldReference kind, Id id, Arena *arena)
{
    const char *name = asset_name(scene, kind, id);
    const char *missing = name ? NULL : library_missing_name(&scene->library, id);
    return missing ? arena_format(arena, "%s (missing)", missing) : name;
}

static int compare_choices(const void *a_pointer, const void *b_pointer)
{
    const Choice *a = a_pointer;
    const Choice *b = b_pointer;
    int order = text_compare_naturally(bytes_of(a->group), bytes_of(b->group));
    order = order ? order : text_compare_naturally(bytes_of(a->name), bytes_of(b->name));
    return order ? order : id_compare(&a->id, &b->id);
}

/* Its group is the model that it came with, if any. */
static void add_choice(const Scene *scene, Id id, const char *name, Id model, Choices *choices)
{
    const char *group = model != id ? entity_name(scene, model) : NULL;
    if (id && name)
        array_push(choices, (Choice){id, name, group ? group : ""});
}

static void add_entities(const Scene *scene, FieldReference kind, Choices *choices)
{
    const World *world = &scene->world;
    Component component = kind == REFERS_TO_OBJECT     ? COMPONENT_CAMERA
                          : kind == REFERS_TO_MATERIAL ? COMPONENT_MATERIAL
                                                       : COMPONENT_HOME;
    for (Query q = world_query(world, component); query_next(&q);) {
        if ((kind == REFERS_TO_OBJECT && !scene_is_present(scene, q.entity)) ||
            (kind == REFERS_TO_PREFAB && !is_prefab_root(world, q.entity)))
            continue;
        const Imported *imported = world_get(world, q.entity, COMPONENT_IMPORTED);
        add_choice(scene, world_id(world, q.entity), scene_name(scene, q.entity),
                   imported ? imported->model : 0, choices);
    }
}

static void add_meshes(const Scene *scene, Choices *choices)
{
    for (size_t i = 0; i < scene->library.meshes.count; i++) {
        const Mesh *mesh = &scene->library.meshes.items[i];
        add_choice(scene, mesh->id, mesh->name, mesh->model, choices);
    }
}

static void add_images(const Scene *scene, Choices *choices)
{
    for (size_t i = 0; i < scene->library.images.count; i++) {
        const ImageAsset *image = &scene->library.images.items[i];
        add_choice(scene, image->id, image->name, 0, choices);
    }
}

void asset_choices_write(const Scene *scene, FieldReference kind, JsonWriter *writer)
{
    Choices choices = {0};
    if (kind == REFERS_TO_MESH)
        add_meshes(scene, &choices);
    else if (kind == REFERS_TO_IMAGE)
        add_images(scene, &choices);
    else
        add_entities(scene, kind, &choices);
    array_sort(&choices, compare_choices);

    json_begin_array(writer);
    for (size_t i = 0; i < choices.count; i++) {
        json_begin_object(writer);
        json_write_id(json_key(writer, "id"), choices.items[i].id);
        json_write_string(json_key(writer, "name"), choices.items[i].name);
        json_write_string(json_key(writer, "group"), choices.items[i].group);
        json_end_object(writer);
    }
    json_end_array(writer);
    array_free(&choices);
}
