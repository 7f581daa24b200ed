#include "native/gl_context.h"

#include "base/memory.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

struct GlContext {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
};

/* Mesa's surfaceless platform works without X or Wayland. Other drivers offer their default. */
static EGLDisplay open_display(void)
{
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL))
        return display;
    display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) ? display
                                                                           : EGL_NO_DISPLAY;
}

static bool create_objects(GlContext *gl, int width, int height)
{
    /* clang-format off */
    static const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
        EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_NONE,
    };
    /* clang-format on */
    EGLConfig config;
    EGLint config_count = 0;
    if (!eglBindAPI(EGL_OPENGL_ES_API) ||
        !eglChooseConfig(gl->display, wanted, &config, 1, &config_count) || !config_count)
        return false;

    gl->surface = eglCreatePbufferSurface(
        gl->display, config, (const EGLint[]){EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE});
    gl->context = eglCreateContext(gl->display, config, EGL_NO_CONTEXT,
                                   (const EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    return gl->surface != EGL_NO_SURFACE && gl->context != EGL_NO_CONTEXT;
}

static bool make_current(const GlContext *gl)
{
    return eglBindAPI(EGL_OPENGL_ES_API) &&
           eglMakeCurrent(gl->display, gl->surface, gl->surface, gl->context);
}

GlContext *gl_context_create(int width, int height, Error *error)
{
    GlContext *gl = NEW(GlContext, 1);
    gl->display = open_display();
    if (gl->display != EGL_NO_DISPLAY && create_objects(gl, width, height) && make_current(gl))
        return gl;
    error_write(error,
                "cannot start OpenGL ES 3.0 (EGL error 0x%04X): install Mesa's EGL and drivers, "
                "which Debian calls libegl-mesa0 and libgl1-mesa-dri",
                (unsigned)eglGetError());
    gl_context_destroy(gl);
    return NULL;
}

bool gl_context_enter(GlContext *context, Error *error)
{
    return make_current(context) ||
           error_set(error, "OpenGL has stopped working (EGL error 0x%04X)",
                     (unsigned)eglGetError());
}

void gl_context_leave(GlContext *context)
{
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglReleaseThread();
}

/* The display is never terminated: it is one for the whole process, and others may be using it. */
void gl_context_destroy(GlContext *context)
{
    if (context && context->display != EGL_NO_DISPLAY) {
        if (context->context != EGL_NO_CONTEXT)
            eglDestroyContext(context->display, context->context);
        if (context->surface != EGL_NO_SURFACE)
            eglDestroySurface(context->display, context->surface);
        gl_context_leave(context);
    }
    memory_free(context);
}
