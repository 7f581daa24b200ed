/* command.h: the one table of commands that panels, menus, shortcuts, scripts and tests all use.
 * A command is a JSON object, {"op":"add","shape":"cube"}, and gives a JSON value. */
#pragma once

#include "base/json/json_writer.h"
#include "edit/command/signature.h"
#include "edit/history.h"

typedef struct Commands Commands;

/* The hidden and locked objects that a call has left alone; see protection.h. */
typedef struct {
    IdMap entities;
    const char *first_name;
    uint32_t flags; /* NODE_HIDDEN and NODE_LOCKED, if any of them has it */
    bool is_known;  /* the user was told at an earlier step of the same preview */
} Spared;

typedef struct Command Command;

typedef struct {
    const Command *command;
    const Json *arguments; /* the whole JSON object, which has been checked against its table */
    JsonWriter *result;    /* write one value, or none for null */
    Error *error;
    Scene *scene; /* up to date when the command starts */
    History *history;
    void *context; /* what its group was registered with */
    Arena *arena;  /* freed when the command returns */
    Commands *commands;

    const char *subject; /* of an edit, for the step's label. Reading the targets sets it */
    bool spares;
    Spared spared;
} Call;

typedef enum {
    /* Reads, and may run in the middle of a preview or a drag. */
    COMMAND_QUERY,
    /* Changes something other than the document. */
    COMMAND_ACTION,
    /* Changes the selection, so any preview is settled first: cancelling that later would bring
     * the old selection back. */
    COMMAND_SELECT,
    /* Runs inside a transaction, which is committed if it succeeds and cancelled if not. With
     * "preview" it is left open, for `cancel` or `confirm`. The next edit replaces a preview that
     * is true. One that is "keep" is committed, unless that edit is the same preview again. */
    COMMAND_EDIT,
} CommandKind;

enum {
    /* It is in the reference, and promised to scripts. The others are the panels' own. */
    COMMAND_PUBLIC = 1 << 0,

    /* It waits while a scene is being opened. An edit always does both of these. */
    COMMAND_AWAITS_OPENING = 1 << 1,

    /* It also waits for the last parts of a large model. */
    COMMAND_AWAITS_SCENE = 1 << 2,
};

struct Command {
    const char *op;
    CommandKind kind;
    bool (*run)(Call *call);
    uint32_t flags;
    const char *label;         /* an edit's name in the history */
    const Argument *arguments; /* from ARGUMENTS; NULL for none */
    const FieldTable *fields;  /* each of its rows is an optional argument too; may be NULL */
    const char *help;          /* for a public one */
};

typedef struct {
    const char *title;
    const Command *commands;
    size_t count;
} CommandGroup;

#define COMMAND_GROUP(title, commands)                                                             \
    {                                                                                              \
        title, commands, COUNT_OF(commands)                                                        \
    }

typedef struct {
    const CommandGroup *group;
    void *context;
} RegisteredGroup;

struct Commands {
    History *history;
    ARRAY(RegisteredGroup) groups;
    const Command *last_edit;

    void (*on_warning)(void *context, const char *text); /* hears call_warn, and may be NULL */
    void *warning_context;
};

/* It starts with no commands. Each folder that has any registers its own. */
void commands_init(Commands *commands, History *history);
void commands_free(Commands *commands);
void commands_register(Commands *commands, const CommandGroup *group, void *context);

/* The same for a group that is defined in another file, which then needs no header. */
#define COMMANDS_ADD(commands, group, context)                                                     \
    do {                                                                                           \
        extern const CommandGroup group;                                                           \
        commands_register(commands, &(group), context);                                            \
    } while (0)

/* NULL if there is none. `context` may be NULL. */
const Command *commands_find(const Commands *commands, const char *op, void **context);

/* Appends the command's value to `result`. On failure nothing is appended, and the document and the
 * selection are as they were. Either way the scene is up to date afterwards. */
bool commands_run(Commands *commands, const Json *command, Buffer *result, Error *error);
bool commands_run_text(Commands *commands, Bytes command, Buffer *result, Error *error);

/* The command whose "preview":"keep" is open, or NULL. */
const Command *commands_kept_preview(const Commands *commands);

/* Tells the user something although the command succeeds, such as what it left out. */
void call_warn(Call *call, const char *format, ...) PRINTF_LIKE(2);
