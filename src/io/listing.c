#include "io/listing.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "formats/side_files/name_fold.h"

enum { LONGEST_TITLE = 120 };

/* Marks the name and every folder that leads to it. Returns whether the name was free. */
static bool take(Listing *listing, const char *name)
{
    bool was_free = false;
    Id hash = 0;
    for (Bytes rest = bytes_of(name); rest.size;) {
        hash = id_derive(hash, name_folded_hash(bytes_take_until(&rest, '/')));
        was_free = !id_map_get(&listing->taken, hash);
        id_map_put(&listing->taken, hash, 1);
    }
    return was_free;
}

static Id folded_hash(const char *name)
{
    Id hash = 0;
    for (Bytes rest = bytes_of(name); rest.size;)
        hash = id_derive(hash, name_folded_hash(bytes_take_until(&rest, '/')));
    return hash;
}

bool listing_is_taken(const Listing *listing, const char *name)
{
    return id_map_get(&listing->taken, folded_hash(name)) != 0;
}

static bool lies_in_any(const IdMap *folders, const char *name)
{
    for (Bytes folder = {0}; folders->count && (folder = name_next_folder(name, folder)).size;)
        if (id_map_get(folders, bytes_hash(folder)))
            return true;
    return false;
}

static void add_folders(Listing *listing, const char *name)
{
    for (Bytes folder = {0}; (folder = name_next_folder(name, folder)).size;) {
        if (id_map_get(&listing->folder_by_name, bytes_hash(folder)))
            continue;
        array_push(&listing->folders, arena_string(&listing->arena, folder));
        uint32_t number = (uint32_t)listing->folders.count;
        id_map_put(&listing->folder_by_name, bytes_hash(folder), number);
        id_map_put(&listing->folder_by_name, folded_hash(array_last(&listing->folders)), number);
    }
}

const char *listing_find_folder(const Listing *listing, const char *folder)
{
    uint32_t number = id_map_get(&listing->folder_by_name, bytes_hash(bytes_of(folder)));
    number = number ? number : id_map_get(&listing->folder_by_name, folded_hash(folder));
    return number ? listing->folders.items[number - 1] : NULL;
}

void listing_replace(Listing *listing, const FileEntry *entries, size_t count)
{
    listing_free(listing);
    listing_add(listing, entries, count);
}

void listing_add(Listing *listing, const FileEntry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (path_folder(entries[i].name).size &&
            strcmp(path_file_name(entries[i].name), WORKSPACE_MARKER) == 0)
            id_map_put(&listing->inner_workspaces, bytes_hash(path_folder(entries[i].name)), 1);

    for (size_t i = 0; i < count; i++) {
        take(listing, entries[i].name);
        if (lies_in_any(&listing->inner_workspaces, entries[i].name))
            continue;
        const char *name = arena_string(&listing->arena, bytes_of(entries[i].name));
        add_folders(listing, name);
        array_push(&listing->entries,
                   (FileEntry){name, entries[i].size,
                               arena_string(&listing->arena, bytes_of(entries[i].stamp))});
        id_map_put(&listing->number_by_name, bytes_hash(bytes_of(name)),
                   (uint32_t)listing->entries.count);
    }
}

void listing_free(Listing *listing)
{
    arena_free(&listing->arena);
    array_free(&listing->entries);
    id_map_free(&listing->number_by_name);
    id_map_free(&listing->taken);
    id_map_free(&listing->inner_workspaces);
    array_free(&listing->folders);
    id_map_free(&listing->folder_by_name);
}

const FileEntry *listing_find(const Listing *listing, const char *name)
{
    uint32_t number = id_map_get(&listing->number_by_name, bytes_hash(bytes_of(name)));
    return number && strcmp(listing->entries.items[number - 1].name, name) == 0
               ? &listing->entries.items[number - 1]
               : NULL;
}

/* Windows keeps these for devices, whatever follows a dot, and listings pass over node_modules. */
static bool is_reserved(Bytes title)
{
    static const char *const names[] = {"con", "prn", "aux", "nul", "node_modules"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal_ignoring_case(title, bytes_of(names[i])))
            return true;
    Bytes start = {title.data, 3};
    return title.size == 4 && title.data[3] - (unsigned)'0' <= 9 &&
           (text_equal_ignoring_case(start, bytes_of("com")) ||
            text_equal_ignoring_case(start, bytes_of("lpt")));
}

const char *name_make_safe(Bytes title, Arena *arena)
{
    title = utf8_cut(bytes_trim(title), LONGEST_TITLE);
    size_t size = title.size;
    char *safe = arena_string(arena, title);
    for (size_t i = 0; i < size; i++) {
        bool is_at_edge = i == 0 || i == size - 1;
        if ((uint8_t)safe[i] < ' ' || strchr("/\\:*?\"<>|\x7F", safe[i]) ||
            (is_at_edge && strchr(". ", safe[i])))
            safe[i] = '_';
    }
    if (size == 0)
        return "Untitled";
    Bytes stem = {(const uint8_t *)safe, strcspn(safe, ".")};
    return is_reserved(stem)
               ? arena_format(arena, "%.*s_%s", BYTES_ARGUMENTS(stem), safe + stem.size)
               : safe;
}

char *listing_new_name(Listing *listing, Bytes folder, Bytes title, const char *suffix,
                       Arena *arena)
{
    const char *existing = listing_find_folder(listing, arena_string(arena, folder));
    const char *stem =
        name_join(existing ? bytes_of(existing) : folder, name_make_safe(title, arena), arena);
    char *name = arena_format(arena, "%s%s", stem, suffix);
    for (unsigned number = 2; !take(listing, name); number++)
        name = arena_format(arena, "%s %u%s", stem, number, suffix);
    return name;
}

char *listing_rename(Listing *listing, const char *name, Bytes title, const char *suffix,
                     Arena *arena)
{
    const char *stem = name_join(path_folder(name), name_make_safe(title, arena), arena);
    char *wanted = arena_format(arena, "%s%s", stem, suffix);
    bool is_another = strcmp(wanted, name) != 0 &&
                      (listing_find(listing, wanted) ||
                       id_map_get(&listing->folder_by_name, bytes_hash(bytes_of(wanted))));
    return folded_hash(wanted) == folded_hash(name) && !is_another
               ? wanted
               : listing_new_name(listing, path_folder(name), title, suffix, arena);
}

bool name_holds_asset_id(const char *name)
{
    return path_has_extension(name, "ffasset") || path_has_extension(name, "ffprefab") ||
           path_has_extension(name, "ffmaterial");
}

Bytes name_next_folder(const char *name, Bytes folder)
{
    const char *slash = strchr(name + folder.size + (folder.size > 0), '/');
    return (Bytes){(const uint8_t *)name, slash ? (size_t)(slash - name) : 0};
}

bool name_is_within(const char *name, const char *folder)
{
    size_t size = strlen(folder);
    return size == 0 || (strncmp(name, folder, size) == 0 && (!name[size] || name[size] == '/'));
}

bool name_is_visible(const char *name)
{
    return name[0] != '.' && !strstr(name, "/.");
}

char *name_join(Bytes folder, const char *name, Arena *arena)
{
    return folder.size ? arena_format(arena, "%.*s/%s", BYTES_ARGUMENTS(folder), name)
                       : arena_string(arena, bytes_of(name));
}

bool journal_is_in_use(const char *journal, const Json *tabs)
{
    for (size_t i = 0; i < json_length(tabs); i++)
        if (bytes_is(path_stem(journal), json_string_or(json_at(tabs, i), "")))
            return true;
    return false;
}

const char *trash_original_name(const char *name)
{
    const char *slash = bytes_starts_with(bytes_of(name), TRASH_FOLDER)
                            ? strchr(name + strlen(TRASH_FOLDER), '/')
                            : NULL;
    return slash ? slash + 1 : NULL;
}
