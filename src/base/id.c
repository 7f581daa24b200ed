#include "base/id.h"

/* 2^64 divided by the golden ratio. It is odd, so its multiples visit every 64-bit value. */
static const uint64_t golden_step = 0x9E3779B97F4A7C15U;

Id id_generate(IdGenerator *generator)
{
    Id id = 0;
    while (!id)
        id = id_scramble(generator->state += golden_step);
    return id;
}

Id id_derive(Id owner, Id key)
{
    return id_scramble(key + owner * golden_step);
}

IdText id_format(Id id)
{
    IdText result = {0};
    for (int i = 15; i >= 0; i--, id >>= 4)
        result.text[i] = "0123456789abcdef"[id & 15];
    return result;
}

bool id_parse(Bytes text, Id *id)
{
    if (text.size != 16)
        return false;
    Id value = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned digit = text.data[i] - (unsigned)'0';
        unsigned letter = (text.data[i] | 0x20U) - 'a';
        if (digit > 9 && letter > 5)
            return false;
        value = value << 4 | (digit <= 9 ? digit : letter + 10);
    }
    *id = value;
    return true;
}

int id_compare(const void *a, const void *b)
{
    Id left = *(const Id *)a;
    Id right = *(const Id *)b;
    return (left > right) - (left < right);
}
