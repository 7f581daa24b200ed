/* Prints all that a program which was built against version 0.1 has compiled in. It must build,
 * and print the same, with that version's header and with today's. */
#include <firefly.h>
#include <stddef.h>
#include <stdio.h>

#define SHOW(value) printf("%s = %zu\n", #value, (size_t)(value))
#define SHOW_MEMBER(Type, member) (SHOW(offsetof(Type, member)), SHOW(sizeof((Type *)0)->member))

/* Another signature is a warning, and a symbol that has gone does not link. */
struct {
    const char *(*version)(void);
    FireflyScene *(*open)(const char *, const FireflyOpenOptions *, FireflyError *);
    void (*close)(FireflyScene *);
    const char *(*run)(FireflyScene *, const char *, FireflyError *);
    const FireflyPicture *(*render)(FireflyScene *, const FireflyRenderOptions *, FireflyError *);
} const functions = {firefly_version, firefly_open, firefly_close, firefly_run, firefly_render};

const FireflyOpenOptions open_options = {.on_warning = (void (*)(void *, const char *))NULL};
const FireflyRenderOptions render_options = {.on_progress =
                                                 (bool (*)(void *, int32_t, int32_t))NULL};

int main(void)
{
    SHOW(sizeof(FireflyError));
    SHOW_MEMBER(FireflyError, message);

    SHOW(sizeof(FireflyOpenOptions));
    SHOW_MEMBER(FireflyOpenOptions, create);
    SHOW_MEMBER(FireflyOpenOptions, on_warning);
    SHOW_MEMBER(FireflyOpenOptions, context);

    SHOW(FIREFLY_ENGINE_RASTER);
    SHOW(FIREFLY_ENGINE_TRACE);
    SHOW(sizeof(FireflyRenderOptions));
    SHOW_MEMBER(FireflyRenderOptions, engine);
    SHOW_MEMBER(FireflyRenderOptions, width);
    SHOW_MEMBER(FireflyRenderOptions, height);
    SHOW_MEMBER(FireflyRenderOptions, samples);
    SHOW_MEMBER(FireflyRenderOptions, threads);
    SHOW_MEMBER(FireflyRenderOptions, on_progress);
    SHOW_MEMBER(FireflyRenderOptions, context);

    /* The library allocates a picture, so that may grow. */
    SHOW_MEMBER(FireflyPicture, width);
    SHOW_MEMBER(FireflyPicture, height);
    SHOW_MEMBER(FireflyPicture, pixels);
    return 0;
}
