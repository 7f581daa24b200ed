#define _GNU_SOURCE /* for sched_getaffinity */
#include "native/threads.h"

#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

uint32_t processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    return (uint32_t)CLAMP(count, 1, MAX_THREADS);
}

typedef struct {
    LoopBody *body;
    void *context;
    uint32_t count;
    locale_t locale; /* the calling thread's, which a new one does not inherit */
    atomic_uint next;
} Loop;

static void *run_rounds(void *argument)
{
    Loop *loop = argument;
    uselocale(loop->locale);
    for (uint32_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->body(loop->context, index);
    return NULL;
}

void parallel_for(uint32_t threads, uint32_t count, LoopBody *body, void *context)
{
    ASSERT(threads <= MAX_THREADS);
    Loop loop = {body, context, count, uselocale((locale_t)0)};
    pthread_t helpers[MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < MIN(threads, count) &&
           pthread_create(&helpers[started], NULL, run_rounds, &loop) == 0)
        started++;
    run_rounds(&loop);
    while (started)
        pthread_join(helpers[--started], NULL);
}
