/* edition.h: a visitor waits for every byte of the viewer, so its renderer is built without what
 * only the editor draws: the outline, the grid, the other view modes and levels of detail. */
#pragma once

#ifdef FIREFLY_VIEWER
enum { IS_FULL_EDITION = 0 };
#else
enum { IS_FULL_EDITION = 1 };
#endif
