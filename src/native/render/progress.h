/* progress.h: long work in a terminal: its clock, its bar, and Ctrl-C. */
#pragma once

#include "base/base.h"

/* In seconds, from any start. */
double progress_clock(void);

typedef struct {
    double started_at, shown_at;
} Progress;

/* Draws the bar on standard error if that is a terminal, ten times a second at most. `amount` and
 * `unit` say what is done, such as 12 frames. */
void progress_show(Progress *progress, double share, unsigned amount, const char *unit);
void progress_erase(void);

/* From now on, the first interrupt only asks the work to stop. A second ends the program. */
void interrupts_catch(void);
bool interrupts_have_come(void);
