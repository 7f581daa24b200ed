/* The public library: a Session, behind checks that trust nothing about the caller. */
#include "firefly.h"

#include "native/library/picture.h"
#include "native/model_files.h"
#include "native/session.h"

#include <locale.h>
#include <stdio.h>

struct FireflyScene {
    Session session;
    Painter painter;

    /* The latest results, which the caller borrows. */
    Buffer value;
    Pixels pixels;
    FireflyPicture picture;
};

/* One call from outside. The engine reads and writes numbers in the "C" locale, which the calling
 * program may have left. */
typedef struct {
    locale_t callers_locale;
    Error error;
} Visit;

static Visit visit_begin(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        fatal("out of memory");
    return (Visit){uselocale(plain)};
}

static bool visit_end(const Visit *visit, bool ok, FireflyError *error)
{
    freelocale(uselocale(visit->callers_locale));
    if (!ok && error)
        snprintf(error->message, sizeof error->message, "%s", visit->error.message);
    return ok;
}

static bool check_reserved(const uint64_t *reserved, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++)
        if (reserved[i])
            return error_set(
                error,
                "the options were not zeroed, or need a libfirefly newer than " FIREFLY_VERSION);
    return true;
}

const char *firefly_version(void)
{
    return FIREFLY_VERSION;
}

static bool open_session(Session *session, const char *path, const FireflyOpenOptions *options,
                         Error *error)
{
    SessionDesc desc = {.decodes_images = true,
                        .may_create = options->create,
                        .is_quiet = true,
                        .on_warning = options->on_warning,
                        .context = options->context};
    return check_reserved(options->reserved, COUNT_OF(options->reserved), error) &&
           (path ? session_open(session, path, &desc, error)
                 : session_open_workspace(session, NULL, &desc, error));
}

FireflyScene *firefly_open(const char *path, const FireflyOpenOptions *options, FireflyError *error)
{
    Visit visit = visit_begin();
    FireflyScene *scene = NEW(FireflyScene, 1);
    bool ok = open_session(&scene->session, path, options ? options : &(FireflyOpenOptions){0},
                           &visit.error);
    if (visit_end(&visit, ok, error))
        return scene;
    memory_free(scene);
    return NULL;
}

void firefly_close(FireflyScene *scene)
{
    if (!scene)
        return;
    painter_free(&scene->painter);
    session_close(&scene->session);
    buffer_free(&scene->value);
    memory_free(scene->pixels.data);
    memory_free(scene);
}

static bool is_save(Bytes command)
{
    Arena arena = {0};
    const Json *json = json_parse(command, &arena, &(Error){0});
    bool result = strcmp(json_string_or(json_get(json, "op"), ""), "save") == 0;
    arena_free(&arena);
    return result;
}

/* A script's session holds its files back to the end. Here each command is its own end. */
static bool write_exports(Session *session, Error *error)
{
    bool ok = true;
    for (size_t i = 0; i < session->exports.count; i++) {
        HeldExport *held = &session->exports.items[i];
        ok = ok && export_write_files(&held->exported.files, held->path, error);
        exported_files_free(&held->exported);
        memory_free(held->path);
    }
    session->exports.count = 0;
    return ok;
}

static bool run_command(Session *session, Bytes command, Buffer *value, Error *error)
{
    bool saves = is_save(command);
    if (saves && !session->staging.root)
        return error_set(error, "save: this scene has no file; export it, or open a .ffscene");
    bool ok = session_run(session, command, value, error);
    if (!write_exports(session, error) || !ok ||
        (saves && !staging_commit(&session->staging, error)))
        return false;
    if (saves)
        staging_clear(&session->staging);
    if (value->size == 0)
        buffer_append_string(value, "null");
    return true;
}

const char *firefly_run(FireflyScene *scene, const char *command, FireflyError *error)
{
    Visit visit = visit_begin();
    Buffer value = {0}; /* not the scene's yet, since `command` may be the last value */
    bool ok = scene && command
                  ? run_command(&scene->session, bytes_of(command), &value, &visit.error)
                  : error_set(&visit.error, "firefly_run needs a scene and a command");
    if (!visit_end(&visit, ok, error)) {
        buffer_free(&value);
        return NULL;
    }
    buffer_free(&scene->value);
    scene->value = value;
    return buffer_string(&scene->value);
}

const FireflyPicture *firefly_render(FireflyScene *scene, const FireflyRenderOptions *options,
                                     FireflyError *error)
{
    static const FireflyRenderOptions defaults = {0};
    options = options ? options : &defaults;
    Visit visit = visit_begin();
    Pixels pixels = {0};
    bool ok =
        (scene || error_set(&visit.error, "firefly_render needs a scene")) &&
        check_reserved(options->reserved, COUNT_OF(options->reserved), &visit.error) &&
        painter_paint(&scene->painter, &scene->session.app->scene, options, &pixels, &visit.error);
    if (!visit_end(&visit, ok, error))
        return NULL;
    memory_free(scene->pixels.data);
    scene->pixels = pixels;
    scene->picture = (FireflyPicture){(int32_t)pixels.width, (int32_t)pixels.height, pixels.data};
    return &scene->picture;
}
