/* document_read.h: scene, prefab and material files to records, and those into the world. */
#pragma once

#include "base/warnings.h"
#include "scene/record.h"
#include "scene/scene.h"

typedef enum { DOCUMENT_SCENE, DOCUMENT_PREFAB, DOCUMENT_MATERIAL } DocumentKind;

/* "scene", "prefab" or "material". The file's extension is "ff" and that. */
const char *document_kind_name(DocumentKind kind);

typedef struct {
    Id id; /* SCENE_DOCUMENT for a scene */
    RecordList records;
    Pooled unknown_keys; /* of the outer object, for document_write */
} Document;

/* Checks the whole file and touches no world, so a refused file changes nothing. An error gives
 * the line and the cause. The caller frees `document->records`. */
bool document_read(Bytes file, DocumentKind kind, Pool *pool, Document *document, Error *error);

/* Fails if another document already has one of its ids. */
bool document_check_ids(const Scene *scene, const Document *document, Error *error);

/* Replaces what the world has of that document, or fails as document_check_ids does and changes
 * nothing. It is not an edit, and needs a scene_update afterwards. */
bool document_install(Scene *scene, const Document *document, Error *error);

/* Moves objects whose parent is missing, or which are their own ancestors, to the top level, and
 * says so. Call it once the models are loaded, since a parent may be part of one. */
void document_repair(Scene *scene, Warnings *warnings);

/* Says what the scene has to do without, and is kept as it is: prefabs that cannot be expanded,
 * missing assets, and overrides of parts that are gone. */
void document_find_faults(const Scene *scene, Warnings *warnings);

/* An object is stranded if it was added under a member that a prefab has since deleted. The first
 * gives the next one below `root` after `entity`, which starts as `root`. The second names all of
 * the scene's. */
Entity document_next_stranded(const Scene *scene, Entity entity, Entity root);
void document_find_stranded(const Scene *scene, Warnings *warnings);
