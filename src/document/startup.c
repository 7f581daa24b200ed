#include "document/startup.h"

#include "base/text/path.h"
#include "document/open_scene.h"

enum { MOST_FAILURES = 5 };

/* This tab's own journal, or else that of a tab which has closed or crashed. Tab names start with
 * the time, so the last is the newest. A reload takes only its own, which may not be listed
 * yet. */
static const char *choose_journal(const OpenScene *open, const Json *start)
{
    const Listing *listing = &open->workspace->catalog.listing;
    const FileEntry *own = listing_find(listing, open->journal.name);
    if ((own && own->size) || json_bool_or(json_get(start, "reloaded"), false))
        return open->journal.name;
    const char *chosen = NULL;
    for (size_t i = 0; i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if (entry->size && bytes_starts_with(bytes_of(entry->name), JOURNAL_FOLDER) &&
            !journal_is_in_use(entry->name, json_get(start, "other_tabs")))
            chosen = entry->name;
    }
    return chosen;
}

/* `resume` is "file:" and a name, as the status last gave it. Failing that, the first scene. */
static const char *choose_scene(const Listing *listing, const char *resume)
{
    const FileEntry *entry = bytes_starts_with(bytes_of(resume), "file:")
                                 ? listing_find(listing, resume + strlen("file:"))
                                 : NULL;
    if (entry)
        return entry->name;
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        if (name_is_visible(name) && path_has_extension(name, "ffscene"))
            return name;
    }
    return NULL;
}

Startup startup_choose(const OpenScene *open, const Json *arguments)
{
    const char *resume = json_string_or(json_get(arguments, "resume"), "");
    bool was_new = strcmp(resume, "new") == 0;
    const char *file = was_new ? NULL : choose_scene(&open->workspace->catalog.listing, resume);
    double failures = json_number_or(json_get(arguments, "failed_starts"), 0);
    int failure_count = (int)CLAMP(failures, 0, MOST_FAILURES);
    return (Startup){
        .file = file,
        .journal = choose_journal(open, arguments),
        .wants_example = !file && !was_new,
        .failure_count = failure_count,
        .edits_to_leave_out = ((size_t)1 << 2 * failure_count) / 4, /* 0, 1, 4, 16... */
        .gives_up = failures > MOST_FAILURES,
    };
}
