#include "formats/file_list.h"

void file_list_take(FileList *list, const char *name, Buffer *content)
{
    array_push(list, (NamedFile){memory_copy_string(name), buffer_bytes(content)});
    *content = (Buffer){0};
}

void file_list_add(FileList *list, const char *name, Bytes content)
{
    Bytes copy = {memory_copy(content.data, content.size), content.size};
    array_push(list, (NamedFile){memory_copy_string(name), copy});
}

void file_list_free(FileList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        memory_free(list->items[i].name);
        memory_free((void *)list->items[i].bytes.data);
    }
    array_free(list);
}

/* The index of the first name that does not sort before `name`. */
static size_t lower_bound(const FileList *list, const char *name)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(list->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

NamedFile *file_list_find(const FileList *list, const char *name)
{
    size_t at = lower_bound(list, name);
    return at < list->count && strcmp(list->items[at].name, name) == 0 ? &list->items[at] : NULL;
}

static bool read_file(void *context, const char *path, const char *fence, FileContent *content,
                      Error *error)
{
    (void)fence; /* a list has no links */
    const NamedFile *file = file_list_find(context, path);
    if (!file)
        return error_set(error, "%s: no such file", path);
    *content = (FileContent){file->bytes};
    return true;
}

static void list_folder(void *context, const char *folder, FolderVisitor *visit,
                        void *visitor_context)
{
    const FileList *list = context;
    Buffer text = {0};
    buffer_format(&text, "%s%s", folder, *folder ? "/" : "");
    const char *prefix = buffer_string(&text);

    Bytes last_folder = {0};
    for (size_t i = lower_bound(list, prefix); i < list->count; i++) {
        Bytes path = bytes_of(list->items[i].name);
        if (!bytes_starts_with(path, prefix))
            break;
        Bytes rest = bytes_skip(path, text.size);
        Bytes name = bytes_take_until(&rest, '/');
        if (rest.size == 0) {
            visit(visitor_context, name, false);
        } else if (!bytes_equal(name, last_folder)) {
            visit(visitor_context, name, true);
            last_folder = name;
        }
    }
    buffer_free(&text);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const NamedFile *)a)->name, ((const NamedFile *)b)->name);
}

FileSource file_list_source(FileList *list)
{
    array_sort(list, compare_names);
    return (FileSource){.context = list, .root = "", .read = read_file, .list = list_folder};
}
