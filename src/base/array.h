/* array.h: growable arrays on the heap. A zeroed array is empty and ready to use.
 *
 *     typedef ARRAY(Vec3) Vec3Array;
 *     Vec3Array points = {0};
 *     array_push(&points, point);
 *     array_free(&points);
 *
 * Growing moves the items, so keep indices rather than pointers. The macros evaluate `array`
 * more than once. */
#pragma once

#include "base/memory.h"

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef ARRAY(uint32_t) U32Array;

/* Makes room for `wanted` items in all. */
#define array_reserve(array, wanted)                                                               \
    ((size_t)(wanted) > (array)->capacity                                                          \
         ? (void)((array)->items = array_grow((array)->items, &(array)->capacity, wanted,          \
                                              sizeof *(array)->items))                             \
         : (void)0)

/* The item is variadic so that a compound literal's commas pass through. */
#define array_push(array, ...)                                                                     \
    (array_reserve(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),     \
     (void)(array)->count++)

#define array_pop(array) ((array)->items[--(array)->count])
#define array_last(array) ((array)->items[(array)->count - 1])

/* Lengthens the array to at least `wanted` items; the new ones are zero. */
#define array_extend(array, wanted)                                                                \
    ((size_t)(wanted) > (array)->count                                                             \
         ? (array_reserve(array, wanted),                                                          \
            array_zero_tail((array)->items, &(array)->count, wanted, sizeof *(array)->items))      \
         : (void)0)

/* Equal items keep their order. */
#define array_sort(array, compare)                                                                 \
    array_sort_items((array)->items, (array)->count, sizeof *(array)->items, compare)

#define array_free(array)                                                                          \
    (memory_free((void *)(array)->items), (array)->items = NULL,                                   \
     (void)((array)->count = (array)->capacity = 0))

/* What the macros call. */
void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
void array_zero_tail(void *items, size_t *count, size_t wanted, size_t item_size);
void array_sort_items(void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *));

/* For sorting floats, from the least. */
static inline int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}
