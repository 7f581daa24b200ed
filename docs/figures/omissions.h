/* omissions.h: pictures of the engine with a part taken out, to show what that part is for.
 *
 * The engine has no switches for going wrong. So the linker's --wrap sends its calls of a few
 * functions to __wrap_NAME, and __real_NAME is the function that was meant. */
#pragma once

#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name

typedef enum {
    OMIT_NOTHING,
    OMIT_SILHOUETTE,
    OMIT_HULL_CULLING, /* and the silhouette */
    OMIT_LIGHT_SAMPLES,
    OMIT_BSDF_SAMPLES,
} Omission;

/* For the next picture. */
extern Omission omission;
