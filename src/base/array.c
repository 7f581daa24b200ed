#include "base/array.h"

#include <stdlib.h>
#include <string.h>

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    /* Growing by a factor keeps the cost of n pushes linear in n. */
    size_t grown = *capacity + *capacity / 2 + 8;
    *capacity = MAX(wanted, grown);
    return memory_resize(items, *capacity, item_size);
}

void array_zero_tail(void *items, size_t *count, size_t wanted, size_t item_size)
{
    if (wanted <= *count)
        return;
    memset((uint8_t *)items + *count * item_size, 0, (wanted - *count) * item_size);
    *count = wanted;
}

void array_sort_items(void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}
