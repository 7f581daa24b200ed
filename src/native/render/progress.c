#include "native/render/progress.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

double progress_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* When the first interrupt came, in milliseconds, or 0. A handler has no other way to tell. */
static atomic_llong interrupted_at;

/* Another interrupt ends the program, unless it is only an echo: `timeout` sends two at once. */
static void on_interrupt(int signal_number)
{
    long long now = (long long)(progress_clock() * 1000) + 1;
    long long first = 0;
    if (!atomic_compare_exchange_strong(&interrupted_at, &first, now) && now - first > 500) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

void interrupts_catch(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
              NULL);
}

bool interrupts_have_come(void)
{
    return interrupted_at != 0;
}

void progress_show(Progress *progress, double share, unsigned amount, const char *unit)
{
    enum { WIDTH = 30 };
    double now = progress_clock();
    if (now - progress->shown_at < 0.1 || !isatty(STDERR_FILENO))
        return;
    progress->shown_at = now;
    char bar[WIDTH + 1] = {0};
    for (int i = 0; i < WIDTH; i++)
        bar[i] = i + 0.5 < share * WIDTH ? '#' : '-';
    long left = lround(ceil((now - progress->started_at) * (1 - share) / share));
    fprintf(stderr, "\r[%s] %3d%%  %u %s  %ld:%02ld left\033[K", bar, (int)(100 * share), amount,
            unit, left / 60, left % 60);
}

void progress_erase(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
