/* secret.h: text that cannot be guessed, for the launch token and for handles. */
#pragma once

#include "base/base.h"

/* 128 random bits as lower-case hex. */
typedef struct {
    char text[33];
} Secret;

Secret secret_generate(void);

/* False if `text` is not of a secret's form. */
bool secret_parse(const char *text, Secret *secret);

/* Takes no longer for a near miss than for a wild one. `guess` may be NULL. */
bool secret_matches(const Secret *secret, const char *guess);
