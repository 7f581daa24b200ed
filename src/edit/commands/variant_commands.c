/* Making, renaming and removing colourways. Choosing one is `set` with the field "variant". */
#include "edit/command/arguments.h"
#include "edit/edit.h"
#include "edit/materials.h"
#include "scene/variants.h"

typedef struct {
    Call *call;
    const char *name;
    VariantList others;
    IdMap varies;           /* the materials that the other variants replace */
    IdMap copy_by_original; /* 1 + an index into `copies` */
    IdArray copies;
} Colourway;

/* After recolouring a part, it is what is selected. It then stands for the product that it is in.
 */
static bool argument_products(Call *call, EntityArray *roots)
{
    const Scene *scene = call->scene;
    if (!argument_topmost_targets(call, roots))
        return false;
    if (json_get(call->arguments, "target"))
        return true;
    IdMap is_listed = {0};
    size_t count = 0;
    for (size_t i = 0; i < roots->count; i++) {
        Entity root = roots->items[i];
        while (root && !world_has(&scene->world, root, COMPONENT_VARIANT))
            root = scene_node(scene, root)->parent;
        root = root ? root : roots->items[i];
        if (!id_map_get(&is_listed, root))
            roots->items[count++] = root;
        id_map_put(&is_listed, root, 1);
    }
    roots->count = count;
    id_map_free(&is_listed);
    return true;
}

static void find_what_varies(Colourway *colourway, Entity root)
{
    const Scene *scene = colourway->call->scene;
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
        uint32_t count = scene_has_variants(scene, e) ? scene_mesh(scene, e)->part_count : 0;
        for (uint32_t part = 0; part < count; part++) {
            Id shown = scene_part_material(scene, e, part);
            for (size_t i = 0; i < colourway->others.names.count; i++)
                if (scene_part_material_in(scene, e, part, colourway->others.names.items[i]) !=
                    scene_part_material_in(scene, e, part, ""))
                    id_map_put(&colourway->varies, shown, 1);
        }
    }
}

/* In the colourway Navy, "Fabric" and "Red Fabric" both become "Navy Fabric". */
static const char *name_copy(const Colourway *colourway, Id material)
{
    const Scene *scene = colourway->call->scene;
    Entity source = world_find(&scene->world, material);
    const char *name = source ? scene_name(scene, source) : "";
    size_t skipped = 0;
    for (size_t i = 0; i < colourway->others.names.count; i++) {
        size_t length = strlen(colourway->others.names.items[i]);
        if (strncmp(name, colourway->others.names.items[i], length) == 0 &&
            (name[length] == ' ' || !name[length]))
            skipped = MAX(skipped, length + (name[length] == ' '));
    }
    return name[skipped]
               ? arena_format(colourway->call->arena, "%s %s", colourway->name, name + skipped)
               : colourway->name;
}

/* The legs of a sofa keep their material, if all its colourways leave them alone. */
static void choose_copy(History *history, void *context, Id current, Id *chosen)
{
    Colourway *colourway = context;
    if (colourway->varies.count && !id_map_get(&colourway->varies, current))
        return;
    if (!id_map_get(&colourway->copy_by_original, current)) {
        const char *name = name_copy(colourway, current);
        array_push(&colourway->copies, materials_create(history, name, current));
        id_map_put(&colourway->copy_by_original, current, (uint32_t)colourway->copies.count);
    }
    *chosen = colourway->copies.items[id_map_get(&colourway->copy_by_original, current) - 1];
}

/* A part without a material needs one, or the variant would have nothing to name. */
static void choose_same(History *history, void *plain, Id current, Id *chosen)
{
    if (!current && !*(Id *)plain)
        *(Id *)plain = materials_create(history, "Plain", 0);
    *chosen = current ? current : *(Id *)plain;
}

static void name_present_look(Call *call, const EntityArray *roots, const char *name)
{
    const Scene *scene = call->scene;
    Id plain = 0;
    for (size_t i = 0; i < roots->count; i++)
        for (Entity e = scene_first(scene, roots->items[i]); e;
             e = scene_next(scene, e, roots->items[i]))
            if (scene_mesh(scene, e))
                materials_choose_in(call->history, e, name, ALL_PARTS, choose_same, &plain);
}

static void choose_variant(Call *call, Entity root, const char *name)
{
    Variant variant = {pool_add_string(&call->scene->pool, name)};
    if (world_has(&call->scene->world, root, COMPONENT_VARIANT))
        edit_set(call->history, root, COMPONENT_VARIANT, 1, &variant);
    else
        edit_add_component(call->history, root, COMPONENT_VARIANT, &variant);
}

static bool has_chosen(const Scene *scene, Entity entity, const char *name)
{
    const Variant *own = world_get(&scene->world, entity, COMPONENT_VARIANT);
    return own && strcmp(pool_string(&scene->pool, own->name), name) == 0;
}

static bool run_add(Call *call)
{
    const Scene *scene = call->scene;
    EntityArray roots;
    if (!argument_products(call, &roots))
        return false;
    Colourway colourway = {call, argument_text(call, "name", NULL), {call->arena}};
    for (size_t i = 0; i < roots.count; i++)
        variants_list(scene, roots.items[i], SIZE_MAX, &colourway.others);
    for (size_t n = colourway.others.names.count + 1;
         !json_get(call->arguments, "name") &&
         (!colourway.name || variant_list_has(&colourway.others, colourway.name));
         n++)
        colourway.name = arena_format(call->arena, "Variant %zu", n);
    bool ok = !variant_list_has(&colourway.others, colourway.name) ||
              error_set(call->error, "there is a variant \"%.100s\" already", colourway.name);
    const char *original = argument_text(call, "original", NULL);
    original = colourway.others.names.count ? NULL : original;
    if (ok && original && strcmp(original, colourway.name) == 0)
        ok = error_set(call->error, "the new look and the present one need different names");
    if (ok && original)
        name_present_look(call, &roots, original);
    for (size_t i = 0; ok && i < roots.count; i++)
        find_what_varies(&colourway, roots.items[i]);
    for (size_t i = 0; ok && i < roots.count; i++) {
        Entity root = roots.items[i];
        for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
            if (scene_mesh(scene, e))
                materials_choose_in(call->history, e, colourway.name, ALL_PARTS, choose_copy,
                                    &colourway);
        choose_variant(call, root, colourway.name);
    }
    ok = ok && (colourway.copies.count ||
                error_set(call->error, "a variant needs an object with a mesh"));
    json_begin_array(call->result);
    for (size_t i = 0; i < colourway.copies.count; i++)
        json_write_id(call->result, colourway.copies.items[i]);
    json_end_array(call->result);
    variant_list_free(&colourway.others);
    id_map_free(&colourway.varies);
    id_map_free(&colourway.copy_by_original);
    array_free(&colourway.copies);
    return ok;
}

static bool rename_below(Call *call, Entity root, const char *from, const char *to)
{
    const Scene *scene = call->scene;
    VariantList list = {call->arena};
    variants_list(scene, root, SIZE_MAX, &list);
    bool is_taken = variant_list_has(&list, to), is_own = false;
    variant_list_free(&list);
    if (is_taken)
        return error_set(call->error, "there is a variant \"%.100s\" already", to);
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
        if (has_chosen(scene, e, from))
            choose_variant(call, e, to);
        const Mesh *mesh = scene_has_variants(scene, e) ? scene_mesh(scene, e) : NULL;
        for (uint32_t i = 0; mesh && i < mesh->variant_count; i++)
            if (strcmp(mesh->variant_names[i], from) == 0)
                return error_set(call->error, "\"%.100s\" is named in the model's file", from);
        is_own |= mesh && materials_rename_variant(call->history, e, from, to);
    }
    return is_own || error_set(call->error, "\"%.80s\" is shown in no variant of its own",
                               scene_name(scene, root));
}

static bool run_rename(Call *call)
{
    EntityArray roots;
    bool ok = argument_products(call, &roots);
    for (size_t i = 0; ok && i < roots.count; i++) {
        const char *shown = scene_variant_of(call->scene, roots.items[i]);
        ok = rename_below(call, roots.items[i], arena_string(call->arena, bytes_of(shown)),
                          argument_text(call, "name", ""));
    }
    return ok;
}

static bool run_remove(Call *call)
{
    const Scene *scene = call->scene;
    EntityArray roots;
    if (!argument_products(call, &roots))
        return false;
    for (size_t i = 0; i < roots.count; i++) {
        Entity root = roots.items[i];
        const char *name = argument_text(call, "name", scene_variant_of(scene, root));
        if (!*name)
            return error_set(call->error, "\"%.80s\" is shown in no variant",
                             scene_name(scene, root));
        for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
            if (has_chosen(scene, e, name))
                choose_variant(call, e, "");
            if (scene_has_variants(scene, e))
                materials_forget_variant(call->history, e, name);
        }
    }
    return true;
}

static bool run_show(Call *call)
{
    return variants_force(call->scene, argument_text(call, "name", ""), call->error);
}

static const Command commands[] = {
    {"variant.add", COMMAND_EDIT, run_add, COMMAND_PUBLIC, .label = "New Variant",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"name", ARG_NAME}, {"original", ARG_NAME}),
     .help = "Starts a colourway from the present look, shows it, and gives the ids of its new "
             "materials. If it is the first, that look stays as a variant named `original`. "
             "A material that is assigned while a variant shows holds for that variant alone."},
    {"variant.rename", COMMAND_EDIT, run_rename, COMMAND_PUBLIC, .label = "Rename Variant",
     .arguments = ARGUMENTS({"name", ARG_NAME, REQUIRED}, {"target", ARG_OBJECTS}),
     .help = "Renames the variant that shows, unless a model brought it."},
    {"variant.remove", COMMAND_EDIT, run_remove, COMMAND_PUBLIC, .label = "Forget Variant",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"name", ARG_NAME}),
     .help = "Forgets what was chosen for a variant, by default the one that shows. One that a "
             "model brought stays."},
    {"variant.show", COMMAND_ACTION, run_show, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"name", ARG_TEXT}),
     .help = "Shows everything in one variant, until it is run without a `name`. It is no edit."},
};

const CommandGroup variant_commands = COMMAND_GROUP("Materials", commands);
