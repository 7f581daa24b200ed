/* recovery.h: from a journal back to the state that its tab was in.
 *
 * Each edited document is put back to its base, and the entries are replayed on that. The open
 * scene then believes in files that may have changed since, just as the tab would if it had stayed
 * open. So the next scan merges them in the ordinary way; see outside.h.
 *
 * A base's text can be lost, and version 1 kept none. If that file has changed, nothing tells whose
 * a difference is, and each one becomes a conflict. */
#pragma once

#include "document/journal/journal_format.h"
#include "document/open_scene.h"
#include "workspace/workspace.h"

typedef struct {
    Id id;
    JournalBase *first, *last;
    IdArray saving;    /* hashes of what saves have tried to write since the last base */
    bool is_baseless;  /* the file is not the base, whose text is lost */
    bool file_is_ours; /* the file is the last base, or what a save wrote */
} RecoveredDocument;

/* A zeroed one has nothing to recover. */
typedef struct {
    JournalContent content;
    ARRAY(RecoveredDocument) documents; /* those that have a base */
    IdMap number_by_id;                 /* 1 + an index into `documents` */
    Bytes scene_file;                   /* the text that it has now */
} Recovery;

/* The calls come in this order. This one needs the `content` and the `scene_file`, and has what
 * else it needs by the task's next phase. */
void recovery_read_bases(Task *task, Recovery *recovery);

/* The text of the scene to replay on. False if the scene's base is lost. */
bool recovery_scene_start(const Recovery *recovery, Bytes *text);

/* Of the scene's last base, or 0. */
Id recovery_scene_hash(const Recovery *recovery);

/* Puts the edited prefabs and materials back to their bases. */
void recovery_install_bases(OpenScene *open, Recovery *recovery);

/* Returns whether every entry could be replayed. */
bool recovery_replay(OpenScene *open, const Recovery *recovery);

/* Has the journal carry on from them. Unless it `owns_copies`, its bases' files outlast it. */
void recovery_resume(OpenScene *open, const Recovery *recovery, bool owns_copies);

void recovery_free(Recovery *recovery);
