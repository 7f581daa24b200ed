/* catalog.h: the workspace's assets by id, and which file each lives in.
 *
 * Prefabs and materials are small, and always loaded. A model or image is loaded when something
 * refers to it; until then its sidecar says which ids it provides. A model's nodes may be a
 * million, so they become a prefab only if something refers to the model itself. */
#pragma once

#include "io/listing.h"
#include "scene/model/model_install.h"

typedef enum { ASSET_PREFAB, ASSET_MATERIAL, ASSET_MODEL, ASSET_IMAGE } AssetKind;

/* A file of Firefly's own as it was last read or written. A zeroed one stands for no file. */
typedef struct {
    char *name, *stamp;
    Buffer text;
    Pooled unknown_keys;
} KnownFile;

/* One of the files that a model names. See links.h. */
typedef struct {
    char *name; /* as the model spells it */
    char *file; /* NULL if it was never found. It stays when that file goes, in case it returns */
    Id image;   /* the file's id, if it is an image with a sidecar */
} Link;

typedef ARRAY(Link) Links;

/* A model whose place another has taken. See superseded.h. */
typedef struct {
    Id id;
    bool is_wanted, is_installed;
    IdMap is_look;    /* the ids of its materials and images */
    bool keeps_looks; /* one of those is in use, so it cannot just share the other model's */
    ModelParts parts;
    InstalledModel installed;
} Superseded;

typedef struct {
    Id id;
    AssetKind kind;
    KnownFile file; /* the prefab or material, or the sidecar, which is written on first use */
    bool was_seen;  /* by the scan in progress */
    Pooled title;   /* a prefab's or material's name in that file */
    bool is_wanted; /* something in use refers to it */

    /* Models and images. */
    char *source;
    Id file_name_hash; /* of `source` without its folders */
    bool is_wanted_whole;
    bool is_loaded;
    uint64_t attempted;   /* links_fingerprint when it was last loaded, or failed to load */
    uint32_t complete_at; /* the catalog's relist_count when that last held, with no file lacking */
    ImportedModel imported; /* with its import settings applied */
    Model as_read;          /* without, which is how its parts are told apart */
    ModelParts parts;
    InstalledModel installed;
    ARRAY(Superseded) superseded;
    IdMap superseded_by_id; /* their own ids and those they provide: 1 + an index */
    Links links;
    bool knows_links;      /* false until a sidecar or an import has listed them */
    bool has_new_links;    /* its file has been seen to name others than those */
    uint64_t sidecar_hash; /* of the sidecar that was last taken in or written */
} Asset;

typedef struct {
    Listing listing;
    uint64_t listing_number; /* the host's, for it */
    size_t scanned_count;    /* of its entries: so many are as a finished scan has found them */
    uint32_t relist_count;   /* how often more may have happened than that files were added */
    ARRAY(Asset *) assets;
    IdMap number_by_id; /* an asset's own id and those it provides: 1 + an index into `assets` */
    IdMap reported;     /* faults that the user has been told of */
    uint32_t revision;
} Catalog;

void known_file_set(KnownFile *file, const char *name, const char *stamp, Bytes text);
void known_file_free(KnownFile *file);
void links_free(Links *links);

static inline bool asset_is_document(const Asset *asset)
{
    return asset->kind == ASSET_PREFAB || asset->kind == ASSET_MATERIAL;
}

static inline bool asset_awaits_loading(const Asset *asset)
{
    return asset->source && asset->is_wanted && !asset->attempted;
}

/* Whether it has been read as its files now are, and lacks none. False where that is not known. */
static inline bool catalog_is_complete(const Catalog *catalog, const Asset *asset)
{
    return asset->attempted && asset->complete_at == catalog->relist_count;
}

/* An Asset stays where it is until it is removed. */
Asset *catalog_add(Catalog *catalog, Id id, AssetKind kind);
void catalog_set_source(Asset *asset, const char *name);

/* NULL if there is none. */
Asset *catalog_find(const Catalog *catalog, Id id);

/* The model or image that is `id` or provides it. */
Asset *catalog_find_provider(const Catalog *catalog, Id id);
void catalog_note_provided(Catalog *catalog, const Asset *provider, Id id);

/* The one of a model's superseded models that is `id` or provides it, or NULL. */
Superseded *catalog_find_superseded(const Asset *model, Id id);

/* Has the provider of `id`, if there is one, loaded. */
void catalog_want(Catalog *catalog, Id id);

/* The same for an asset as a whole, and not just for a model's meshes or materials. If that model
 * is loaded already, its prefab is made now. */
void catalog_want_whole(Scene *scene, Asset *asset);

/* Makes the root of a loaded model's prefab, if that is due. Its nodes are to follow. */
void catalog_begin_prefab(Scene *scene, Asset *asset);

void catalog_unload(Scene *scene, Asset *asset);

/* Forgets the assets that were not seen, and unloads those that are models or images. */
void catalog_remove_unseen(Catalog *catalog, Scene *scene);

void catalog_free(Catalog *catalog, Scene *scene);
