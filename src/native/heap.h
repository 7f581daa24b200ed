/* heap.h: sets up malloc for a program that loads large scenes. */
#pragma once

/* The first touch of a 4 KB page costs a trip into the kernel, and such trips can be a third of the
 * time that a large scene takes to load. This has the heap keep what is freed, and start in 2 MB
 * pages where the system offers those. It affects the whole process, so only main calls it. */
void heap_prefer_huge_pages(void);
