#include "base/array.h"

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
    memset((uint8_t *)items + *count * item_size, 0, (wanted - *count) * item_size);
    *count = wanted;
}

typedef struct {
    size_t item_size;
    int (*compare)(const void *, const void *);
    uint8_t *spare; /* room for half of the items */
} Sort;

static void merge_sort(const Sort *sort, uint8_t *items, size_t count)
{
    if (count < 2)
        return;
    size_t size = sort->item_size;
    uint8_t *right = items + count / 2 * size;
    merge_sort(sort, items, count / 2);
    merge_sort(sort, right, count - count / 2);
    if (sort->compare(right - size, right) <= 0)
        return;

    /* With the left half set aside, the merged items never overtake the right half's. */
    const uint8_t *end = items + count * size;
    uint8_t *left = memcpy(sort->spare, items, count / 2 * size);
    for (uint8_t *out = items; out < right; out += size) {
        uint8_t **next = right < end && sort->compare(right, left) < 0 ? &right : &left;
        memory_copy_few(out, *next, size);
        *next += size;
    }
}

/* Not qsort: Emscripten's is several times slower, and each library orders ties in its own way. */
void array_sort_items(void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    Sort sort = {item_size, compare, memory_resize(NULL, count / 2, item_size)};
    merge_sort(&sort, items, count);
    memory_free(sort.spare);
}
