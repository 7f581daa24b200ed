/* import_arrivals.h: the first part of importing, which reads the chosen files. Each of them either
 * arrives in the workspace or is refused by name. */
#pragma once

#include "workspace/import/import.h"

/* One model or picture that is being imported. */
typedef struct {
    const char *name; /* as its source has it */
    Id file_name_hash;
    ImportedModel parsed;
    Pixels pixels;    /* a picture's */
    ModelParts parts; /* as its new sidecar has them */
    bool is_dropped;  /* it was refused, or has become a side file of a model that lacked it */
    bool is_known;    /* the workspace has this very file already, as `asset` */
    bool is_placed;   /* or is to be */
    Id asset, instance;
    Id namesake; /* an asset with the same file name and other content */
} Arrival;

/* The state of an import's task. */
typedef struct {
    ImportDesc wanted;
    Arrival *arrivals; /* models first */
    size_t arrival_count;
    IdMap is_settled; /* by name: the files that have a use, or have been refused */
    Warnings refusals;
    Warnings supplies;   /* what was given to models that lacked it, for the user */
    uint64_t node_count; /* of all that are parsed */
    Box bounds;          /* around those to be placed, if they are to rest on a surface */
    bool stage_was_empty;
} Importing;

bool import_is_settled(const Importing *importing, const char *name);
void import_settle(Importing *importing, const char *name);

/* Phases. Pictures that the models do not use come by themselves, and must decode. */
void import_parse_models(Task *task);
void import_parse_pictures(Task *task);
void import_decode_pictures(Task *task);

/* Refuses the files that nothing has a use for. If that leaves nothing at all, the task fails with
 * the first refusal. */
void import_refuse_the_rest(Task *task);
