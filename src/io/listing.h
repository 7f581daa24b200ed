/* listing.h: the workspace's files as last listed, and the rules for naming new ones. */
#pragma once

#include "base/id_map.h"
#include "base/json/json.h"
#include "io/host.h"

#define WORKSPACE_MARKER "workspace.ffworkspace"
#define JOURNAL_FOLDER ".firefly/journals/"
#define DRAFT_FOLDER ".firefly/drafts/"
#define TRASH_FOLDER ".firefly/trash/"
#define GONE_FOLDER ".firefly/gone/"
#define SIDECAR_SUFFIX ".ffasset"

typedef struct {
    Arena arena;
    ARRAY(FileEntry) entries;
    IdMap number_by_name; /* by a hash of the name: 1 + an index into `entries` */
    IdMap taken;          /* files and folders, by the folded hashes of a name's parts */
    ARRAY(const char *) folders;
    IdMap folder_by_name;   /* by a hash of the name, and by the folded one: 1 + an index */
    IdMap inner_workspaces; /* a set of folders */
} Listing;

static inline Id name_hash(const char *name)
{
    return bytes_hash(bytes_of(name));
}

/* Leaves out what belongs to another workspace inside this one. */
void listing_replace(Listing *listing, const FileEntry *entries, size_t count);
void listing_add(Listing *listing, const FileEntry *entries, size_t count);
void listing_free(Listing *listing);

/* NULL if there is no such file. */
const FileEntry *listing_find(const Listing *listing, const char *name);

/* The folder as the workspace spells it, which may be in another letter case, or NULL. */
const char *listing_find_folder(const Listing *listing, const char *folder);

/* "folder/Title.ext", or "folder/Title 2.ext" if that is taken, on any file system: the title is
 * made safe, and neither letter case nor the encoding of accents counts. The name is taken from
 * then on. A folder that exists keeps its spelling. `suffix` is empty for a new folder. */
char *listing_new_name(Listing *listing, Bytes folder, Bytes title, const char *suffix,
                       Arena *arena);

/* The same for a file or folder that is now called `name`, and may keep that: "room" can become
 * "Room". */
char *listing_rename(Listing *listing, const char *name, Bytes title, const char *suffix,
                     Arena *arena);

/* Whether a file or folder has this name, by the rules of listing_new_name. */
bool listing_is_taken(const Listing *listing, const char *name);

/* `title` as one part of a name that every file system accepts. */
const char *name_make_safe(Bytes title, Arena *arena);

/* Whether it lies in no hidden folder and is not hidden itself. Only such files are assets. */
bool name_is_visible(const char *name);

/* Whether it is a prefab, a material or a sidecar, whose header has an asset's id. */
bool name_holds_asset_id(const char *name);

/* Steps through the folders that lead to `name`, from the top. It is empty after the last.
 *
 *     for (Bytes folder = {0}; (folder = name_next_folder(name, folder)).size;) */
Bytes name_next_folder(const char *name, Bytes folder);

/* Whether `name` is `folder`, or lies in it at any depth. Everything lies in "". */
bool name_is_within(const char *name, const char *folder);

/* "folder/name", or just the name if `folder` is empty. */
char *name_join(Bytes folder, const char *name, Arena *arena);

/* Whether a journal belongs to one of `tabs`, a list of the names of tabs that are still open. */
bool journal_is_in_use(const char *journal, const Json *tabs);

/* The name that a file in the trash had, or NULL if `name` is not in the trash. */
const char *trash_original_name(const char *name);
