#include "native/codecs/isolation.h"

#include "formats/limits.h"
#include "native/system.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* What the child sends. `size` bytes follow a result, and an Error follows a refusal. */
typedef struct {
    enum { REPORT_MORE_WORK, REPORT_RESULT, REPORT_REFUSAL } kind;
    uint64_t size;
} Report;

static int pipe_to_parent = -1; /* set only in a child */

static void send_to_parent(const void *data, size_t size)
{
    for (Bytes rest = {data, size}; rest.size;) {
        ssize_t count = write(pipe_to_parent, rest.data, rest.size);
        if (count < 0 && errno != EINTR)
            _exit(1);
        rest = bytes_skip(rest, (size_t)MAX(count, 0));
    }
}

void isolation_expect_work(uint64_t size)
{
    if (pipe_to_parent >= 0)
        send_to_parent(&(Report){REPORT_MORE_WORK, size}, sizeof(Report));
}

/* A crash must not reach the handlers of a program that embeds Firefly, nor leave a core file. */
static _Noreturn void run_child(IsolatedWork *work, const void *context)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        signal(crashes[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    system_die_with_parent();

    Buffer out = {0};
    Error error = {0};
    bool ok = work(context, &out, &error);
    send_to_parent(&(Report){ok ? REPORT_RESULT : REPORT_REFUSAL, out.size}, sizeof(Report));
    send_to_parent(ok ? (void *)out.data : &error, ok ? out.size : sizeof error);
    _exit(0);
}

/* It counts seconds of waiting and not the time, which also passes while the program is stopped. */
static bool receive(int child, uint64_t allowed_seconds, void *data, size_t size, Error *error)
{
    for (uint64_t done = 0, silent_seconds = 0; done < size;) {
        int ready_count = poll(&(struct pollfd){child, POLLIN}, 1, 1000);
        silent_seconds += ready_count == 0;
        if (silent_seconds > allowed_seconds)
            return error_set(error, "the decoder never finished, and was stopped; the file may be "
                                    "damaged");
        if (ready_count <= 0)
            continue;
        ssize_t count = read(child, (uint8_t *)data + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return error_set(error, "the decoder crashed; the file may be damaged");
        done += (uint64_t)MAX(count, 0);
        silent_seconds = 0;
    }
    return true;
}

static bool receive_outcome(int child, uint32_t base_seconds, Buffer *out, Error *error)
{
    uint64_t announced_size = 0;
    uint64_t seconds = base_seconds;
    Report report;
    for (;;) {
        if (!receive(child, seconds, &report, sizeof report, error))
            return false;
        if (report.kind == REPORT_RESULT)
            return receive(child, seconds, buffer_extend(out, report.size), report.size, error);
        if (report.kind == REPORT_REFUSAL) {
            receive(child, seconds, error, sizeof *error, error);
            return false;
        }
        announced_size += report.size;
        seconds = base_seconds + announced_size / MEGABYTE;
    }
}

bool isolation_run(IsolatedWork *work, const void *context, uint32_t base_seconds, Buffer *out,
                   Error *error)
{
    int ends[2] = {-1, -1};
    pid_t child = system_pipe(ends) ? fork() : -1;
    if (child == 0) {
        close(ends[0]);
        pipe_to_parent = ends[1];
        run_child(work, context);
    }
    close(ends[1]);
    bool ok =
        child > 0 ? receive_outcome(ends[0], base_seconds, out, error) : work(context, out, error);

    /* A child that has closed its end is gone, and its number may be another's by now. */
    struct pollfd end = {ends[0]};
    if (child > 0 && !ok && poll(&end, 1, 0) == 0)
        kill(child, SIGKILL);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
    close(ends[0]);
    if (!ok)
        buffer_free(out);
    return ok;
}
