/* notice.h: messages for the user, which the host shows in the status line or on standard error. */
#pragma once

#include "io/task.h"

typedef enum { NOTICE_INFO, NOTICE_WARNING, NOTICE_ERROR } NoticeLevel;

typedef struct {
    const char *label;
    const char *command; /* JSON */
    const char *sequel;  /* one to run if that succeeds, or NULL */
} Offer;

/* A warning is also kept for `info`, until another scene is opened. */
void notice_send(Tasks *tasks, NoticeLevel level, const char *format, ...) PRINTF_LIKE(3);

/* A message with commands that the user may choose to run. A script gets no offers. */
void notice_offer(Tasks *tasks, const char *text, const Offer *offers, size_t count);
