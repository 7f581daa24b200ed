/* isolation.h: runs another library's decoder in a child process, so that a file which makes it
 * hang or crash is only refused. web/jobs/watchdog.ts does the same for the page's workers. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Decoders take a few hundredths of a second for a megabyte, so a slow computer is within this. */
enum { ISOLATION_BASE_SECONDS = 15 };

/* It sees a copy of the process, so all that the caller gets back is `out` and `error`. */
typedef bool IsolatedWork(const void *context, Buffer *out, Error *error);

/* `out` must be empty, and stays so on failure. The work is stopped once it has been silent for
 * `base_seconds`, and a second for each megabyte that it has announced. Where the system grants no
 * more processes, it runs in this one. */
bool isolation_run(IsolatedWork *work, const void *context, uint32_t base_seconds, Buffer *out,
                   Error *error);

/* For the work to call, from any thread: it is about to make `size` bytes. */
void isolation_expect_work(uint64_t size);
