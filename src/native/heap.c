#include "native/heap.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void heap_prefer_huge_pages(void)
{
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    /* The head room is address space, and takes no memory until it is touched. */
    enum { LARGEST_HEAP_BLOCK = 32 << 20, HEAD_ROOM = 512 << 20, PAST_THE_TOP = 1 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_HEAP_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAD_ROOM);
    mallopt(M_TOP_PAD, HEAD_ROOM);

    char *start = sbrk(0);
    void *volatile block = malloc(PAST_THE_TOP); /* which makes the heap grow now */
    madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
    free(block);
#endif
}
