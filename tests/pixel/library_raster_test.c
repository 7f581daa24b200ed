/* libfirefly's rasteriser, in a program that uses GL itself. */
#include "firefly.h"
#include "native/gl_context.h"
#include "support/test.h"

#include <EGL/egl.h>

enum { SIDE = 16 };

typedef struct {
    uint8_t at[SIDE][SIDE][4];
} ViewDesc;

static ViewDesc shoot(FireflyScene *scene)
{
    FireflyError error;
    const FireflyPicture *picture = firefly_render(
        scene, &(FireflyRenderOptions){.width = SIDE, .height = SIDE, .samples = 1}, &error);
    ViewDesc desc = {0};
    if (picture)
        memcpy(&desc, picture->pixels, sizeof desc);
    else
        fail_msg("%s", error.message);
    return desc;
}

static void run(FireflyScene *scene, const char *command)
{
    assert_non_null(firefly_run(scene, command, NULL));
}

TEST(pictures_follow_edits_and_leave_the_callers_context_current)
{
    GlContext *own = gl_context_create(1, 1, &(Error){0});
    EGLContext current = eglGetCurrentContext();
    assert_non_null(current);

    FireflyScene *scene = firefly_open(NULL, NULL, NULL);
    run(scene,
        "{\"op\":\"material.create\",\"name\":\"Paint\",\"values\":{\"base_color\":[1,0,0]}}");
    run(scene, "{\"op\":\"add\",\"shape\":\"cube\",\"material\":\"Paint\"}");
    ViewDesc red = shoot(scene);
    assert_true(red.at[8][8][0] > red.at[8][8][2] + 50);

    run(scene, "{\"op\":\"set\",\"target\":\"Paint\",\"field\":\"material.base_color\",\"value\":["
               "0,0,1]}");
    ViewDesc blue = shoot(scene);
    assert_true(blue.at[8][8][2] > blue.at[8][8][0] + 50);

    FireflyError error;
    assert_null(
        firefly_render(scene, &(FireflyRenderOptions){.width = INT32_MAX, .height = 9}, &error));
    assert_contains(error.message, "2147483647x9");
    run(scene, "{\"op\":\"undo\"}");
    ViewDesc again = shoot(scene);
    assert_memory_equal(&again, &red, sizeof red);

    firefly_close(scene);
    assert_ptr_equal(eglGetCurrentContext(), current);
    gl_context_destroy(own);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_follow_edits_and_leave_the_callers_context_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
