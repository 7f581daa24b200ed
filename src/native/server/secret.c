#include "native/server/secret.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

enum { DIGITS = sizeof(Secret) - 1 };

Secret secret_generate(void)
{
    uint64_t bits[2];
    if (getentropy(bits, sizeof bits) != 0)
        fatal("the system has no source of random numbers");
    Secret secret;
    snprintf(secret.text, sizeof secret.text, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
    return secret;
}

bool secret_parse(const char *text, Secret *secret)
{
    if (strspn(text, "0123456789abcdef") != DIGITS || text[DIGITS] != '\0')
        return false;
    memcpy(secret->text, text, sizeof secret->text);
    return true;
}

bool secret_matches(const Secret *secret, const char *guess)
{
    if (!guess || strlen(guess) != DIGITS)
        return false;
    unsigned difference = 0;
    for (size_t i = 0; i < DIGITS; i++)
        difference |= (unsigned)(secret->text[i] ^ guess[i]);
    return difference == 0;
}
