#include "workspace/source_matching.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "workspace/sidecar/sidecar.h"

typedef struct {
    const Listing *listing;
    size_t first_entry; /* of the listing: those before it are settled */
    bool *is_claimed;   /* by entry, from that one on */
    Arena *scratch;
    ARRAY(Asset *) strays; /* whose sidecar has no file beside it */
} Pairing;

static const char *source_named_by_sidecar(const Asset *asset, Arena *arena)
{
    return arena_string(arena, (Bytes){(const uint8_t *)asset->file.name,
                                       strlen(asset->file.name) - strlen(SIDECAR_SUFFIX)});
}

static bool is_free(const Pairing *pairing, const FileEntry *entry)
{
    if (!entry)
        return false;
    const FileEntry *first = pairing->listing->entries.items + pairing->first_entry;
    return entry >= first && !pairing->is_claimed[entry - first] && name_is_visible(entry->name) &&
           (import_is_model(entry->name) || import_is_image(entry->name));
}

static bool has_sidecar(const Pairing *pairing, const FileEntry *entry)
{
    const char *name = arena_format(pairing->scratch, "%s" SIDECAR_SUFFIX, entry->name);
    return listing_find(pairing->listing, name) != NULL;
}

static void claim(const Pairing *pairing, Asset *asset, const FileEntry *entry)
{
    asset->was_seen = true;
    asset->kind = import_is_model(entry->name) ? ASSET_MODEL : ASSET_IMAGE;
    catalog_set_source(asset, entry->name);
    pairing->is_claimed[entry - (pairing->listing->entries.items + pairing->first_entry)] = true;
}

static void pair_beside_sidecar(Pairing *pairing, Catalog *catalog, Asset *asset)
{
    if (asset_is_document(asset) || !asset->was_seen)
        return;
    const FileEntry *entry =
        listing_find(pairing->listing, source_named_by_sidecar(asset, pairing->scratch));
    sidecar_take_in(catalog, asset);
    asset->was_seen = false;
    if (is_free(pairing, entry))
        claim(pairing, asset, entry);
    else
        array_push(&pairing->strays, asset);
}

/* Its file was moved or renamed alone. That is the one without a sidecar that best matches in name
 * and size, if one alone does. */
static void pair_stray(const Pairing *pairing, Asset *asset)
{
    const char *old_name = path_file_name(source_named_by_sidecar(asset, pairing->scratch));
    Sidecar sidecar = {0};
    sidecar_read(buffer_bytes(&asset->file.text), pairing->scratch, &sidecar, &(Error){0});
    const FileEntry *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < pairing->listing->entries.count; i++) {
        const FileEntry *entry = &pairing->listing->entries.items[i];
        if (!is_free(pairing, entry) || !path_has_extension(entry->name, path_extension(old_name)))
            continue;
        int score = 2 * (strcmp(path_file_name(entry->name), old_name) == 0) +
                    (entry->size == sidecar.size);
        if (score == 0 || score < best_score || has_sidecar(pairing, entry))
            continue;
        best = score > best_score ? entry : NULL;
        best_score = score;
    }
    if (best)
        claim(pairing, asset, best);
}

/* Its sidecar is not written yet, or has gone. It keeps the file that it had. */
static void pair_as_before(const Pairing *pairing, Asset *asset)
{
    const FileEntry *entry =
        asset->source && !asset->was_seen ? listing_find(pairing->listing, asset->source) : NULL;
    if (!is_free(pairing, entry))
        return;
    claim(pairing, asset, entry);
    if (asset->file.name && !listing_find(pairing->listing, asset->file.name))
        known_file_free(&asset->file);
}

bool match_sources(Catalog *catalog, size_t first_asset, size_t first_entry, IdGenerator *ids,
                   Arena *scratch)
{
    const Listing *listing = &catalog->listing;
    Pairing pairing = {listing, first_entry,
                       ARENA_NEW(scratch, bool, listing->entries.count - first_entry), scratch};
    for (size_t i = first_asset; i < catalog->assets.count; i++)
        pair_beside_sidecar(&pairing, catalog, catalog->assets.items[i]);
    for (size_t i = 0; i < pairing.strays.count; i++)
        pair_stray(&pairing, pairing.strays.items[i]);
    for (size_t i = first_asset; i < catalog->assets.count; i++)
        pair_as_before(&pairing, catalog->assets.items[i]);
    bool has_strays = pairing.strays.count;
    array_free(&pairing.strays);

    for (size_t i = first_entry; i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if (is_free(&pairing, entry) && !has_sidecar(&pairing, entry))
            claim(&pairing, catalog_add(catalog, id_generate(ids), ASSET_MODEL), entry);
    }
    return has_strays;
}
