/* folder_internal.h: what folder.c and folder_list.c share. */
#pragma once

#include "native/folder.h"

#include <fcntl.h>
#include <sys/stat.h>

#define FOLDER_OPEN_FLAGS (O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)

FolderStamp folder_stamp(const struct stat *status);
