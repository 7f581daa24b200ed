#include "support/desk.h"

#include "edit/command/lookup.h"
#include "edit/commands/edit_commands.h"
#include "scene/file/document_write.h"

Desk *desk_create(uint64_t seed)
{
    Desk *desk = NEW(Desk, 1);
    scene_init(&desk->scene, seed);
    history_init(&desk->history, &desk->scene);
    commands_init(&desk->commands, &desk->history);
    edit_commands_register(&desk->commands);
    return desk;
}

void desk_free(Desk *desk)
{
    commands_free(&desk->commands);
    history_free(&desk->history);
    scene_free(&desk->scene);
    arena_free(&desk->arena);
    memory_free(desk);
}

const Json *desk_try(Desk *desk, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = command_text(&desk->arena, format, arguments);
    va_end(arguments);

    Buffer result = {0};
    bool ok = commands_run_text(&desk->commands, bytes_of(command), &result, &desk->error);
    const Json *value = ok ? json_parse(buffer_bytes(&result), &desk->arena, &desk->error) : NULL;
    ASSERT(value || !ok);
    buffer_free(&result);
    return value;
}

Entity desk_object(const Desk *desk, const char *target)
{
    Error error;
    Entity entity = lookup_object(&desk->scene, target, &error);
    if (!entity)
        fail_msg("%s", error.message);
    return entity;
}

Vec3 desk_world_position(const Desk *desk, const char *target)
{
    return mat4_translation(world_matrix(&desk->scene, desk_object(desk, target)));
}

const char *desk_field(Desk *desk, const char *target, const char *field)
{
    return json_text(&desk->arena,
                     desk_run(desk, "{'op':'get','target':'%s','field':'%s'}", target, field));
}

size_t desk_object_count(Desk *desk)
{
    return json_length(desk_run(desk, "{'op':'list'}"));
}

IdArray scene_documents(const Scene *scene)
{
    const World *world = &scene->world;
    IdArray ids = {0};
    array_push(&ids, SCENE_DOCUMENT);
    for (Query q = world_query(world, COMPONENT_HOME); query_next(&q);)
        if (home_of(world, q.entity) == world_id(world, q.entity) &&
            !world_has(world, q.entity, COMPONENT_IMPORTED))
            array_push(&ids, world_id(world, q.entity));
    array_sort(&ids, id_compare);
    return ids;
}

Buffer scene_files(const Scene *scene)
{
    IdArray ids = scene_documents(scene);
    Buffer text = {0};
    for (size_t i = 0; i < ids.count; i++)
        document_write(scene, ids.items[i], (Pooled){0}, &text);
    array_free(&ids);
    return text;
}

Desk *desk_reopen(const Desk *desk)
{
    Desk *other = desk_create(id_scramble(desk->scene.ids.state));
    IdArray ids = scene_documents(&desk->scene);
    for (size_t i = 0; i < ids.count; i++) {
        bool is_prefab =
            is_object(&desk->scene.world, world_find(&desk->scene.world, ids.items[i]));
        DocumentKind asset_kind = is_prefab ? DOCUMENT_PREFAB : DOCUMENT_MATERIAL;
        Buffer text = {0};
        Document document;
        document_write(&desk->scene, ids.items[i], (Pooled){0}, &text);
        if (!document_read(buffer_bytes(&text), ids.items[i] ? asset_kind : DOCUMENT_SCENE,
                           &other->scene.pool, &document, &other->error) ||
            !document_install(&other->scene, &document, &other->error))
            fail_msg("%s in\n%s", other->error.message, buffer_string(&text));
        buffer_free(&document.records);
        buffer_free(&text);
    }
    array_free(&ids);
    scene_update(&other->scene);
    return other;
}
