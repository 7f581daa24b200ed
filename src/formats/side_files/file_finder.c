#include "formats/side_files/file_finder.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "formats/side_files/name_fold.h"

/* These keep a search quick beside a huge or endless tree of folders. */
enum { MOST_ENTRIES_SEARCHED = 100000, MOST_FOLDERS_NEARBY = 64, MOST_NAMESAKES = 256 };

struct FoundFile {
    const char *path, *link_name;
    bool is_folder, is_listed, is_hinted;
    FoundFile *parent;   /* NULL above the model until it is asked for */
    FoundFile *namesake; /* the next file anywhere with the same name */
    uint32_t first_child, child_count;
};

const char *found_file_path(const FoundFile *entry)
{
    return entry->path;
}

const char *found_file_link_name(const FoundFile *entry)
{
    return entry->link_name;
}

bool found_file_is_hinted(const FoundFile *entry)
{
    return entry->is_hinted;
}

static Bytes name_of(const FoundFile *entry)
{
    return bytes_of(path_file_name(entry->path));
}

static FoundFile *new_folder(FileFinder *finder, Bytes path)
{
    FoundFile *folder = ARENA_NEW(&finder->arena, FoundFile, 1);
    *folder = (FoundFile){.path = arena_string(&finder->arena, path), .is_folder = true};
    return folder;
}

static FoundFile *parent_of(FileFinder *finder, FoundFile *folder)
{
    const char *root = finder->source->root;
    bool is_top = !*folder->path || (root && strcmp(folder->path, root) == 0);
    if (!folder->parent && !is_top)
        folder->parent = new_folder(finder, path_folder(folder->path));
    return folder->parent;
}

typedef struct {
    FileFinder *finder;
    FoundFile *folder;
} Listing;

static void add_entry(void *context, Bytes name, bool is_folder)
{
    FileFinder *finder = ((Listing *)context)->finder;
    FoundFile *folder = ((Listing *)context)->folder;
    const char *slash = *folder->path || finder->model_path[0] == '/' ? "/" : "";
    FoundFile *entry = ARENA_NEW(&finder->arena, FoundFile, 1);
    *entry = (FoundFile){
        .path =
            arena_format(&finder->arena, "%s%s%.*s", folder->path, slash, BYTES_ARGUMENTS(name)),
        .is_folder = is_folder,
        .parent = folder,
    };
    array_push(&finder->entries, entry);
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp((*(FoundFile *const *)a)->path, (*(FoundFile *const *)b)->path);
}

static Id key_within(const FoundFile *folder, Id name_hash)
{
    return id_derive((uintptr_t)folder, name_hash);
}

static void list_once(FileFinder *finder, FoundFile *folder)
{
    if (folder->is_listed || !folder->is_folder)
        return;
    folder->is_listed = true;
    folder->first_child = (uint32_t)finder->entries.count;
    finder->source->list(finder->source->context, folder->path, add_entry,
                         &(Listing){finder, folder});
    folder->child_count = (uint32_t)finder->entries.count - folder->first_child;
    if (folder->child_count == 0)
        return;

    /* Sorted, so that every host makes the same choice among equals. */
    FoundFile **children = finder->entries.items + folder->first_child;
    array_sort_items(children, folder->child_count, sizeof *children, compare_entries);
    for (uint32_t i = 0; i < folder->child_count; i++) {
        Bytes name = name_of(children[i]);
        uint32_t number = folder->first_child + i + 1;
        id_map_put(&finder->by_exact_name, key_within(folder, bytes_hash(name)), number);
        id_map_put(&finder->by_folded_name, key_within(folder, name_folded_hash(name)), number);
    }
}

static FoundFile *child_named(FileFinder *finder, FoundFile *folder, Bytes name)
{
    list_once(finder, folder);
    uint32_t number = id_map_get(&finder->by_exact_name, key_within(folder, bytes_hash(name)));
    if (!number)
        number = id_map_get(&finder->by_folded_name, key_within(folder, name_folded_hash(name)));
    return number ? finder->entries.items[number - 1] : NULL;
}

static FoundFile *follow(FileFinder *finder, FoundFile *entry, Bytes path)
{
    while (entry && path.size) {
        Bytes part = bytes_take_until(&path, '/');
        if (bytes_is(part, ".."))
            entry = parent_of(finder, entry);
        else if (part.size && !bytes_is(part, "."))
            entry = child_named(finder, entry, part);
    }
    return entry && !entry->is_folder ? entry : NULL;
}

static bool is_absolute(Bytes reference)
{
    Bytes first = bytes_take_until(&reference, '/');
    return first.size == 0 || first.data[first.size - 1] == ':';
}

bool reference_leaves_folder(Bytes reference)
{
    if (reference.size && is_absolute(reference))
        return true;
    for (ptrdiff_t depth = 0; reference.size;) {
        Bytes part = bytes_take_until(&reference, '/');
        depth += bytes_is(part, "..") ? -1 : part.size && !bytes_is(part, ".");
        if (depth < 0)
            return true;
    }
    return false;
}

static bool is_another_models(const FileFinder *finder, const FoundFile *entry)
{
    const char *root = finder->source->root;
    if (!root || !bytes_starts_with(bytes_of(entry->path), root))
        return false;
    const char *path = entry->path + strlen(root);
    return file_hints_avoid(&finder->hints, path + (*path == '/'));
}

/* Tries "art/maps/oak.png", then "maps/oak.png", then "oak.png". */
static FoundFile *follow_tails(FileFinder *finder, FoundFile *folder, Bytes reference)
{
    for (; reference.size; bytes_take_until(&reference, '/')) {
        FoundFile *found =
            reference_leaves_folder(reference) ? NULL : follow(finder, folder, reference);
        if (found && !is_another_models(finder, found))
            return found;
    }
    return NULL;
}

/* Other folders may belong to other models, whose "diffuse.png" would be the wrong one. */
static bool is_likely_folder(const FileFinder *finder, const FoundFile *entry)
{
    static const char *const words[] = {"tex", "map", "image", "img", "material", "mtl"};
    if (!entry->is_folder)
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_contains_ignoring_case(name_of(entry), bytes_of(words[i])))
            return true;
    return text_equal_ignoring_case(path_stem(entry->path), path_stem(finder->model_path));
}

static FoundFile *find_in_likely_folders(FileFinder *finder, FoundFile *folder, Bytes reference)
{
    if (!folder)
        return NULL;
    list_once(finder, folder);
    FoundFile *found = NULL;
    for (uint32_t i = 0, tried = 0; !found && i < folder->child_count; i++) {
        FoundFile *child = finder->entries.items[folder->first_child + i];
        if (is_likely_folder(finder, child) && tried++ < MOST_FOLDERS_NEARBY)
            found = follow_tails(finder, child, reference);
    }
    return found;
}

/* Goes through the root breadth first, and chains the files that share a name. */
static void search_root(FileFinder *finder)
{
    finder->has_searched_root = true;
    ARRAY(FoundFile *) queue = {0};
    array_push(&queue, finder->root_folder);
    for (size_t at = 0; at < queue.count && finder->entries.count < MOST_ENTRIES_SEARCHED; at++) {
        FoundFile *folder = queue.items[at];
        list_once(finder, folder);
        for (uint32_t i = folder->first_child; i < folder->first_child + folder->child_count; i++) {
            FoundFile *entry = finder->entries.items[i];
            Bytes name = name_of(entry);
            if (is_another_models(finder, entry))
                continue;
            if (!entry->is_folder) {
                uint32_t last = id_map_get(&finder->anywhere_by_name, name_folded_hash(name));
                entry->namesake = last ? finder->entries.items[last - 1] : NULL;
                id_map_put(&finder->anywhere_by_name, name_folded_hash(name), i + 1);
            } else if (!bytes_starts_with(name, ".") && !bytes_is(name, "node_modules")) {
                array_push(&queue, entry);
            }
        }
    }
    array_free(&queue);
}

static size_t shared_folder_count(const char *a, const char *b)
{
    size_t count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

/* Of several files with that name, the nearest to the model; then the least deep. */
static FoundFile *find_anywhere(FileFinder *finder, Bytes reference)
{
    if (!finder->has_searched_root)
        search_root(finder);
    Bytes name = reference;
    while (reference.size)
        name = bytes_take_until(&reference, '/');
    uint32_t number = id_map_get(&finder->anywhere_by_name, name_folded_hash(name));

    FoundFile *best = NULL;
    FoundFile *entry = number ? finder->entries.items[number - 1] : NULL;
    for (int i = 0; entry && i < MOST_NAMESAKES; i++, entry = entry->namesake)
        if (!best || shared_folder_count(entry->path, finder->model_path) >=
                         shared_folder_count(best->path, finder->model_path))
            best = entry;
    return best;
}

static FoundFile *search(FileFinder *finder, const FoundFile *referrer, Bytes reference,
                         FindScope scope)
{
    FoundFile *home = finder->model_folder;
    FoundFile *starts[] = {referrer ? referrer->parent : home, home};
    bool is_followed =
        scope == FIND_INSIDE ? !reference_leaves_folder(reference) : !is_absolute(reference);
    FoundFile *found = NULL;
    for (int i = 0; !found && i < 2 && is_followed; i++)
        found = follow(finder, starts[i], reference);
    for (int i = 0; !found && i < 2; i++)
        found = follow_tails(finder, starts[i], reference);
    if (!found && scope >= FIND_NEARBY)
        found = find_in_likely_folders(finder, home, reference);
    if (!found && scope >= FIND_NEARBY)
        found = find_in_likely_folders(finder, parent_of(finder, home), reference);
    if (!found && scope == FIND_ANYWHERE && finder->source->root)
        found = find_anywhere(finder, reference);
    return found;
}

const char *file_finder_link_name(FileFinder *finder, const FoundFile *referrer, Bytes reference)
{
    Bytes folder =
        referrer && !is_absolute(reference) ? path_folder(referrer->link_name) : bytes_of("");
    return arena_format(&finder->arena, "%.*s%s%.*s", BYTES_ARGUMENTS(folder),
                        folder.size ? "/" : "", BYTES_ARGUMENTS(reference));
}

/* Raw data could be any file at all, so a link to some must at least keep its extension. */
static FoundFile *follow_hint(FileFinder *finder, const char *link_name, FindScope scope)
{
    const char *path = file_hints_find(&finder->hints, link_name);
    if (!path || (scope == FIND_INSIDE && !path_has_extension(path, path_extension(link_name))))
        return NULL;
    return follow(finder, finder->root_folder, bytes_of(path));
}

const FoundFile *file_finder_find(FileFinder *finder, const FoundFile *referrer, Bytes reference,
                                  FindScope scope)
{
    const char *link_name = file_finder_link_name(finder, referrer, reference);
    FoundFile *hinted = follow_hint(finder, link_name, scope);
    FoundFile *found = hinted ? hinted : search(finder, referrer, reference, scope);
    if (found) {
        found->link_name = link_name;
        found->is_hinted = hinted != NULL;
    }
    return found;
}

void file_finder_init(FileFinder *finder, const FileSource *source, const char *model_path,
                      Bytes hints)
{
    *finder = (FileFinder){.source = source, .model_path = model_path};
    finder->model_folder = new_folder(finder, path_folder(model_path));
    finder->root_folder = source->root ? new_folder(finder, bytes_of(source->root)) : NULL;
    finder->hints = file_hints_read(hints, &finder->arena);
}

void file_finder_free(FileFinder *finder)
{
    file_hints_free(&finder->hints);
    arena_free(&finder->arena);
    array_free(&finder->entries);
    id_map_free(&finder->by_exact_name);
    id_map_free(&finder->by_folded_name);
    id_map_free(&finder->anywhere_by_name);
}
