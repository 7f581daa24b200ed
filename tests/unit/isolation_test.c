/* A decoder that hangs or dies takes only its own process with it. */
#include "support/test.h"

#include "native/codecs/isolation.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static bool count_up(const void *size, Buffer *out, Error *error)
{
    (void)error;
    isolation_expect_work(*(const size_t *)size);
    for (size_t i = 0; i < *(const size_t *)size; i++)
        buffer_append_byte(out, (uint8_t)(i % 251));
    return true;
}

static bool refuse(const void *reason, Buffer *out, Error *error)
{
    buffer_append_string(out, "half a result");
    return error_set(error, "%s", (const char *)reason);
}

static bool crash(const void *number, Buffer *out, Error *error)
{
    (void)out, (void)error;
    return raise(*(const int *)number) == 0;
}

static bool hang(const void *context, Buffer *out, Error *error)
{
    (void)context, (void)out, (void)error;
    while (pause() < 0) {
    }
    return true;
}

static void assert_refused(IsolatedWork *work, const void *context, uint32_t seconds,
                           const char *reason)
{
    Buffer out = {0};
    Error error;
    assert_false(isolation_run(work, context, seconds, &out, &error));
    assert_contains(error.message, reason);
    assert_null(out.data);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1); /* no child is left */
}

TEST(a_result_larger_than_the_pipe_comes_back_whole)
{
    size_t size = 3000000;
    Buffer out = {0};
    assert_true(isolation_run(count_up, &size, ISOLATION_BASE_SECONDS, &out, &(Error){0}));
    assert_int_equal(out.size, size);
    for (size_t i = 0; i < size; i += 997)
        assert_int_equal(out.data[i], i % 251);
    buffer_free(&out);
}

TEST(a_refusal_keeps_its_reason)
{
    assert_refused(refuse, "it is upside down", ISOLATION_BASE_SECONDS, "it is upside down");
}

TEST(a_crash_is_a_refusal)
{
    static const int signals[] = {SIGSEGV, SIGABRT, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        assert_refused(crash, &signals[i], ISOLATION_BASE_SECONDS, "the decoder crashed");
}

TEST(a_hang_is_stopped)
{
    assert_refused(hang, NULL, 0, "never finished, and was stopped");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_larger_than_the_pipe_comes_back_whole),
        cmocka_unit_test(a_refusal_keeps_its_reason),
        cmocka_unit_test(a_crash_is_a_refusal),
        cmocka_unit_test(a_hang_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
