#include "support/test.h"

#include <stdio.h>

void check_near(const double *actual, const double *expected, size_t count, double tolerance,
                const char *file, int line)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(actual[i] - expected[i]) <= tolerance)) {
            print_error("[%zu] %.9g is not within %g of %.9g\n", i, actual[i], tolerance,
                        expected[i]);
            _fail(file, line);
        }
    }
}

void check_vec3_near(Vec3 actual, Vec3 expected, double tolerance, const char *file, int line)
{
    check_near((double[]){actual.x, actual.y, actual.z},
               (double[]){expected.x, expected.y, expected.z}, 3, tolerance, file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

uint32_t random_below(Random *random, size_t limit)
{
    ASSERT(limit > 0);
    return (uint32_t)(id_generate(random) % limit);
}

float random_between(Random *random, float low, float high)
{
    return low + (high - low) * (float)random_below(random, 1 << 24) / (1 << 24);
}

Vec3 random_vec3(Random *random, float low, float high)
{
    Vec3 v;
    for (int axis = 0; axis < 3; axis++)
        v.raw[axis] = random_between(random, low, high);
    return v;
}

Quat random_rotation(Random *random)
{
    Vec3 axis = vec3_normalize_or(random_vec3(random, -1, 1), vec3_axis(0));
    return glms_quatv(random_between(random, -GLM_PIf, GLM_PIf), axis);
}

Buffer test_read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fatal("the test cannot open %s", path);
    Buffer content = {0};
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) != 0;)
        buffer_append(&content, block, size);
    fclose(file);
    return content;
}
