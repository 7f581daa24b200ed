/* firefly.h: open a 3D scene or model, change it with commands, and render it to pixels.
 *
 *     FireflyError error;
 *     FireflyScene *scene = firefly_open("chair.glb", NULL, &error);
 *     firefly_run(scene, "{\"op\":\"add\",\"shape\":\"plane\"}", &error);
 *     const FireflyPicture *picture = firefly_render(scene, NULL, &error);
 *     firefly_close(scene);
 *
 * A call that fails returns NULL and says why in `error`, which may itself be NULL. The scene stays
 * usable. Nothing is printed, and only running out of memory ends the program.
 *
 * For options, start from a zeroed struct or pass NULL: zero always means the default. Later
 * versions give names to parts of `reserved`, so programs that are built today keep working.
 *
 * Use a scene from one thread at a time. Scenes share nothing. Callbacks come on the calling
 * thread, and must not use their scene.
 *
 * All text is UTF-8, and numbers have a decimal point whatever your locale. */
#ifndef FIREFLY_H
#define FIREFLY_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct FireflyScene FireflyScene;

typedef struct FireflyError {
    char message[1024]; /* for people: its wording may change */
} FireflyError;

/* Of the library that is running, such as "0.2.0". */
const char *firefly_version(void);

typedef struct FireflyOpenOptions {
    bool create; /* a .ffscene need not exist yet */

    /* Hears, until the scene is closed, what goes wrong without stopping the work. */
    void (*on_warning)(void *context, const char *message);
    void *context;

    uint64_t reserved[16];
} FireflyOpenOptions;

/* Opens a .ffscene with its workspace, or places a .glb, .gltf or .obj in an empty scene. A NULL
 * `path` gives just the empty scene. Only a .ffscene can be saved; any scene can be exported. */
FireflyScene *firefly_open(const char *path, const FireflyOpenOptions *options,
                           FireflyError *error);

/* Drops what was not saved. `scene` may be NULL. */
void firefly_close(FireflyScene *scene);

/* Runs one JSON command, as a line of `firefly run` does; {"op":"help"} lists them. Returns its
 * value as JSON, which lasts until the scene's next firefly_run or firefly_close.
 *
 * Only `save` and `export` change the disk, and they have done so on return. */
const char *firefly_run(FireflyScene *scene, const char *command, FireflyError *error);

typedef enum FireflyEngine {
    FIREFLY_ENGINE_RASTER = 0, /* the editor's viewport; it leaves your own GL context alone */
    FIREFLY_ENGINE_TRACE = 1   /* the path tracer, which needs no GL */
} FireflyEngine;

typedef struct FireflyRenderOptions {
    FireflyEngine engine;
    int32_t width, height; /* both 0: the scene's `render.width` and `render.height` */
    int32_t samples;       /* for each pixel; 0: 16 for raster, and `render.samples` for trace */

    /* The rest is the path tracer's. */
    int32_t threads; /* 0: one for each processor. The picture does not depend on it. */

    /* Called as the picture improves. Return false to finish with the samples so far. */
    bool (*on_progress)(void *context, int32_t samples_done, int32_t samples_wanted);
    void *context;

    uint64_t reserved[16];
} FireflyRenderOptions;

/* Later versions may add members at the end. */
typedef struct FireflyPicture {
    int32_t width, height;

    /* Rows from the top, with no padding. Each pixel is four bytes: sRGB red, green and blue, and
     * an alpha by which they are not multiplied. */
    const uint8_t *pixels;
} FireflyPicture;

/* Draws what `firefly render` would: through `render.camera`, else the first camera, else a view of
 * it all. The sky, the exposure and the rest are the scene's `environment.*` and `render.*` fields,
 * which commands set. The picture lasts until the scene's next firefly_render or firefly_close. */
const FireflyPicture *firefly_render(FireflyScene *scene, const FireflyRenderOptions *options,
                                     FireflyError *error);

#ifdef __cplusplus
}
#endif

#endif
