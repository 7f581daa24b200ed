/* document_write.h: a scene, prefab or material as the text of its file. */
#pragma once

#include "scene/document_read.h"

/* Whether an entity says anything that its prefab does not: everything but a member that has no
 * overrides and no added children. */
bool document_needs_record(const Scene *scene, Entity entity);

/* Appends the ids that a document's file has a line for, sorted. */
void document_list(const Scene *scene, Id document, IdArray *ids);

/* Appends the canonical text: the same document always gives the same bytes. Lines are sorted by
 * id, so that two branches which each add an object seldom touch neighbouring lines. */
void document_write(const Scene *scene, Id document, Pooled unknown_keys, Buffer *out);
