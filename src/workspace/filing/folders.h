/* folders.h: the workspace's folders as the user sees them.
 *
 * Two kinds of folder are Firefly's own filing, and are seen through: the standard folders that new
 * files go to, and the folder that holds one model with its side files. So "models/lamp/lamp.obj"
 * is shown at the top, and "Kit/lamp/lamp.obj" in "Kit". */
#pragma once

#include "workspace/catalog.h"
#include "workspace/workspace.h"

/* Listings hold only files, so these empty, hidden ones say what a folder is. The first makes it
 * the user's, which lasts though nothing else is in it. The second makes it a model's own, as
 * those in "models" are without it. */
#define FOLDER_MARKER ".fffolder"
#define MODEL_FOLDER_MARKER ".ffmodel"

/* Where a new file of this kind goes: "prefabs", "materials", "models" or "textures". */
const char *folders_standard(AssetKind kind);

/* Whether it lies right in "models", where a model's own folder needs no marker. */
bool folders_is_in_models(const char *name);

/* A prefab or material that has no file yet is kept in a folder by a hidden file there, its place
 * holder. This is the name of one. */
const char *folders_place_holder(const char *folder, Id document, Arena *arena);

/* The document that `name` holds a place for, or 0 if it is another file. */
Id folders_held_document(const char *name);

typedef struct {
    const char *name;
    uint32_t model_count; /* at any depth */
    bool has_documents;   /* a scene, prefab or material, or a folder of the user's, at any depth */
    bool has_items;       /* anything that the panel lists, at any depth */
    bool is_marked, is_marked_as_models;
} ListedFolder;

/* An index of one listing. It borrows nothing from it. */
typedef struct {
    Arena arena;
    ARRAY(ListedFolder) all;
    IdMap number_by_name;          /* by a hash of the name: 1 + an index into `all` */
    IdMap number_by_held_document; /* likewise */
} Folders;

Folders folders_index(const Listing *listing);
void folders_free(Folders *folders);

/* Whether the panel has a tile for this folder. */
bool folders_is_shown(const Folders *folders, const char *name);

/* The folder that a file or folder is shown in; "" for the top. */
const char *folders_shown_parent(const Folders *folders, const char *name);

bool folders_is_one_models(const Folders *folders, const char *name);

/* The model's own folder that `name` lies in, or NULL. */
const char *folders_model_folder(const Folders *folders, const char *name);

/* The folder that holds a place for this document, or NULL. */
const char *folders_place_of(const Folders *folders, Id document);

/* For Save: the name of a new prefab's or material's file, in the folder that the user has put it
 * in. Notes the removal of its place holder for commit_apply. */
char *folders_name_document(Task *task, const Folders *folders, Id document);
