/* threads.h: a loop whose rounds are shared out among threads. */
#pragma once

#include "base/base.h"

enum { MAX_THREADS = 1024 };

/* How many processors this process may run on. */
uint32_t processor_count(void);

typedef void LoopBody(void *context, uint32_t index);

/* Calls `body` for each index below `count`, and returns when all are done. The calling thread is
 * one of the `threads`, and does everything itself if the system grants no others. */
void parallel_for(uint32_t threads, uint32_t count, LoopBody *body, void *context);
