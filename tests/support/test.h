/* test.h: cmocka, and the assertions and random numbers that the tests share. */
#pragma once

#include "base/buffer.h"
#include "base/id.h"
#include "math/pose.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                   \
    check_near((double[]){actual}, (double[]){expected}, 1, tolerance, __FILE__, __LINE__)

#define assert_vec3_near(actual, expected, tolerance)                                              \
    check_vec3_near(actual, expected, tolerance, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(const double *actual, const double *expected, size_t count, double tolerance,
                const char *file, int line);
void check_vec3_near(Vec3 actual, Vec3 expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* A seeded sequence: `Random random = {seed};` */
typedef IdGenerator Random;

uint32_t random_below(Random *random, size_t limit);
float random_between(Random *random, float low, float high);
Vec3 random_vec3(Random *random, float low, float high);
Quat random_rotation(Random *random);

/* Paths start at the project's root. The caller frees the result. */
Buffer test_read_file(const char *path);
