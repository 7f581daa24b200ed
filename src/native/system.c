#define _GNU_SOURCE /* for syncfs and pipe2 */
#include "native/system.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

bool system_sync(int descriptor)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync stops at the drive's cache. Not every file system offers more. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(descriptor) == 0;
}

bool system_sync_disk(int descriptor)
{
#if defined(__linux__)
    return syncfs(descriptor) == 0;
#elif defined(__APPLE__)
    return fsync_volume_np(descriptor, SYNC_VOLUME_FULLSYNC | SYNC_VOLUME_WAIT) == 0;
#else
    sync();
    return system_sync(descriptor);
#endif
}

bool system_pipe(int ends[2])
{
#ifdef __linux__
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
#else
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
#endif
    return true;
}

struct timespec system_modified(const struct stat *status)
{
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

void system_die_with_parent(void)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

const char *system_opener(void)
{
#ifdef __APPLE__
    return "open";
#else
    return "xdg-open";
#endif
}
