#include "document/journal/base_copies.h"

#include "base/text/path.h"
#include "document/open_scene.h"

#define BASE_FOLDER ".firefly/bases/"

enum { LONGEST_TEXT_IN_A_JOURNAL = 256 << 10 };

const char *base_copy_name(Id copy, Arena *arena)
{
    return arena_format(arena, BASE_FOLDER "%s.ffbase", id_format(copy).text);
}

/* A copy that fails to arrive costs no work: recovery then asks about each edit instead. */
static void ask_about(OpenScene *open, Id copy, Request request)
{
    Arena arena = {0};
    request.name = base_copy_name(copy, &arena);
    tasks_ask(open->tasks, NULL, request, task_ignore_answer, NULL);
    arena_free(&arena);
}

void base_copies_take(OpenScene *open, BaseCopies *copies, JournalBase *base)
{
    if (base->text.size <= LONGEST_TEXT_IN_A_JOURNAL)
        return;
    base->copy = id_generate(&open->scene->ids);
    base->has_text = false;
    ask_about(open, base->copy,
              (Request){REQUEST_WRITE, .expected = EXPECT_ANY, .bytes = base->text});

    /* Recovery reads a document's first base and its last, so a third replaces the second. */
    size_t earlier_count = 0;
    for (size_t i = 0; i < copies->count; i++) {
        BaseCopy *old = &copies->items[i];
        if (old->document == base->document && ++earlier_count == 2) {
            ask_about(open, old->copy, (Request){REQUEST_REMOVE});
            old->copy = base->copy;
            return;
        }
    }
    array_push(copies, (BaseCopy){base->document, base->copy});
}

void base_copies_remove(OpenScene *open, BaseCopies *copies)
{
    for (size_t i = 0; i < copies->count; i++)
        ask_about(open, copies->items[i].copy, (Request){REQUEST_REMOVE});
    array_free(copies);
}

void base_copies_sweep(OpenScene *open)
{
    const Listing *listing = &open->workspace->catalog.listing;
    for (size_t i = 0; i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if (entry->size && path_has_extension(entry->name, "ffjournal"))
            return;
    }
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        if (bytes_starts_with(bytes_of(name), BASE_FOLDER))
            tasks_ask(open->tasks, NULL, (Request){REQUEST_REMOVE, name}, task_ignore_answer, NULL);
    }
}
