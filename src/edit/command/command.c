#include "edit/command/command.h"

#include "base/text/text.h"
#include "edit/command/labels.h"
#include "edit/command/protection.h"

#include <stdarg.h>

void commands_init(Commands *commands, History *history)
{
    *commands = (Commands){.history = history};
}

void commands_free(Commands *commands)
{
    array_free(&commands->groups);
}

void commands_register(Commands *commands, const CommandGroup *group, void *context)
{
    for (const Command *command = group->commands; command < group->commands + group->count;
         command++) {
        ASSERT(!commands_find(commands, command->op, NULL));
        ASSERT(command->help || !(command->flags & COMMAND_PUBLIC));
    }
    array_push(&commands->groups, (RegisteredGroup){group, context});
}

const Command *commands_find(const Commands *commands, const char *op, void **context)
{
    for (size_t i = 0; i < commands->groups.count; i++) {
        const CommandGroup *group = commands->groups.items[i].group;
        for (const Command *command = group->commands; command < group->commands + group->count;
             command++) {
            if (strcmp(command->op, op) != 0)
                continue;
            if (context)
                *context = commands->groups.items[i].context;
            return command;
        }
    }
    return NULL;
}

static bool takes_argument(const Command *command, const char *key)
{
    bool is_of_any_edit = strcmp(key, "preview") == 0 || strcmp(key, "spare") == 0;
    return strcmp(key, "op") == 0 || (command->kind == COMMAND_EDIT && is_of_any_edit) ||
           signature_find(command->arguments, key) ||
           (command->fields && fields_find(command->fields, bytes_of(key)));
}

/* A misspelt key is refused: ignoring "traget" would apply the command to the selection. */
static bool check_arguments(const Command *command, const Call *call)
{
    for (size_t i = 0; i < call->arguments->count; i++) {
        const char *key = call->arguments->items[i].key;
        if (takes_argument(command, key))
            continue;
        Buffer keys = {0};
        signature_write_keys(command->arguments, command->fields, &keys);
        error_write(call->error, "there is no argument \"%.60s\"; it takes %s", key,
                    keys.size ? buffer_string(&keys) : "none");
        buffer_free(&keys);
        return false;
    }
    return signature_check(command->arguments, call->arguments, call->error);
}

const Command *commands_kept_preview(const Commands *commands)
{
    return commands->history->is_kept ? commands->last_edit : NULL;
}

static bool run_edit(const Command *command, Call *call)
{
    const Json *preview = json_get(call->arguments, "preview");
    bool is_kept = strcmp(json_string_or(preview, ""), "keep") == 0;
    call->spared.is_known =
        preview && call->history->transaction && call->commands->last_edit == command;
    if (is_kept && commands_kept_preview(call->commands) == command)
        history_cancel(call->history);
    call->spares =
        json_bool_or(json_get(call->arguments, "spare"), !json_get(call->arguments, "target"));

    history_begin(call->history, command->label);
    if (!command->run(call)) {
        history_cancel(call->history);
        return false;
    }
    if (call->subject)
        label_add_subject(call->history, call->subject);
    call->history->is_kept = is_kept;
    call->commands->last_edit = command;
    return is_kept || json_bool_or(preview, false) || history_commit(call->history, call->error);
}

static bool run_command(const Command *command, Call *call)
{
    if (command->kind == COMMAND_SELECT)
        history_settle(call->history);
    return command->kind == COMMAND_EDIT ? run_edit(command, call) : command->run(call);
}

bool commands_run(Commands *commands, const Json *command, Buffer *result, Error *error)
{
    const char *op = json_string_or(json_get(command, "op"), NULL);
    if (!op)
        return error_set(error, "a command is an object with an \"op\", such as {\"op\":\"list\"}");

    Arena arena = {0};
    JsonWriter writer = {result};
    Call call = {NULL,
                 command,
                 &writer,
                 error,
                 commands->history->scene,
                 commands->history,
                 .arena = &arena,
                 .commands = commands};
    const Command *found = call.command = commands_find(commands, op, &call.context);
    if (!found)
        return error_set(error, "there is no command \"%.60s\"", op);

    size_t start = result->size;
    scene_update(call.scene);
    bool ok = check_arguments(found, &call) && run_command(found, &call);
    scene_update(call.scene);
    if (ok && call.spared.entities.count && !call.spared.is_known)
        call_warn(&call, "%s, and %s left alone.", protection_describe(&call),
                  call.spared.entities.count == 1 ? "was" : "were");
    id_map_free(&call.spared.entities);
    arena_free(&arena);
    if (!ok) {
        result->size = start;
        return error_prefix(error, "%s", op);
    }
    if (result->size == start)
        json_write_null(&writer);
    return true;
}

bool commands_run_text(Commands *commands, Bytes command, Buffer *result, Error *error)
{
    Arena arena = {0};
    const Json *json = json_parse(command, &arena, error);
    bool ok = json && commands_run(commands, json, result, error);
    arena_free(&arena);
    return ok;
}

void call_warn(Call *call, const char *format, ...)
{
    const Commands *commands = call->commands;
    if (!commands->on_warning)
        return;
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    error_write_list(&warning, format, arguments);
    va_end(arguments);
    commands->on_warning(commands->warning_context, warning.message);
}
