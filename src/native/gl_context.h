/* gl_context.h: an OpenGL ES 3.0 context that needs no window or display, through EGL. */
#pragma once

#include "base/error.h"

typedef struct GlContext GlContext;

/* Makes it current on this thread. Framebuffer 0 is an offscreen RGBA8 surface of that size.
 * NULL if the system has no such context. */
GlContext *gl_context_create(int width, int height, Error *error);
void gl_context_destroy(GlContext *context);

/* A context moves to another thread by leaving the one where it is current, and entering there. */
void gl_context_leave(GlContext *context);
bool gl_context_enter(GlContext *context, Error *error);
