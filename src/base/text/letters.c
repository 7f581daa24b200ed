#include "base/text/letters.h"

/* Each of `marked` is the letter at the same place in `plain`, followed by `mark`. */
/* clang-format off */
static const struct {
    uint32_t mark;
    const uint_least16_t *marked, *plain;
} accents[] = {
    {0x0300, u"àèìòùѐѝầằềồờừỳ", u"aeiouеиâăêôơưy"},
    {0x0301, u"áéíóúýćĺńŕśźΐάέήίΰόύώѓќấắếốớứ",
             u"aeiouyclnrszϊαεηιϋουωгкâăêôơư"},
    {0x0302, u"âêîôûĉĝĥĵŝŵŷậệộ", u"aeioucghjswyạẹọ"},
    {0x0303, u"ãñõĩũẫẵẽễỗỡữỹ", u"anoiuâăeêôơưy"},
    {0x0304, u"āēīōū", u"aeiou"},
    {0x0306, u"ăĕğĭŏŭйўặ", u"aegiouиуạ"},
    {0x0307, u"ċėġİż", u"cegiz"},
    {0x0308, u"äëïöüÿϊϋёї", u"aeiouyιυеі"},
    {0x0309, u"ảẩẳẻểỉỏổởủửỷ", u"aâăeêioôơuưy"},
    {0x030A, u"åů", u"au"},
    {0x030B, u"őű", u"ou"},
    {0x030C, u"čďěľňřšťž", u"cdelnrstz"},
    {0x031B, u"ơư", u"ou"},
    {0x0323, u"ạẹịọợụựỵ", u"aeioơuưy"},
    {0x0326, u"șț", u"st"},
    {0x0327, u"çģķļņŗşţ", u"cgklnrst"},
    {0x0328, u"ąęįų", u"aeiu"},
    {0x3099, u"がぎぐげござじずぜぞだぢづでどばびぶべぼゔゞガギグゲゴザジズ",
             u"かきくけこさしすせそたちつてとはひふへほうゝカキクケコサシス"},
    {0x3099, u"ゼゾダヂヅデドバビブベボヴヷヸヹヺヾ",
             u"セソタチツテトハヒフヘホウワヰヱヲヽ"},
    {0x309A, u"ぱぴぷぺぽパピプペポ", u"はひふへほハヒフヘホ"},
};
/* clang-format on */

/* Hangul's syllables are numbered by their first consonant, their vowel, and their last consonant,
 * of which 0 is none. */
enum { FIRST_SYLLABLE = 0xAC00, SYLLABLES = 11172, VOWELS = 21, ENDINGS = 28 };

static LetterParts take_syllable_apart(uint32_t number)
{
    enum { FIRST_CONSONANT = 0x1100, FIRST_VOWEL = 0x1161, NO_ENDING = 0x11A7 };
    return (LetterParts){number % ENDINGS ? 3 : 2,
                         {FIRST_CONSONANT + number / ENDINGS / VOWELS,
                          FIRST_VOWEL + number / ENDINGS % VOWELS, NO_ENDING + number % ENDINGS}};
}

LetterParts letter_take_apart(uint32_t c)
{
    if (c >= FIRST_SYLLABLE && c < FIRST_SYLLABLE + SYLLABLES)
        return take_syllable_apart(c - FIRST_SYLLABLE);
    bool may_be_marked = c >= 0x80 && c <= u'ヾ'; /* the table's last */
    for (size_t row = 0; may_be_marked && row < COUNT_OF(accents); row++) {
        for (size_t i = 0; accents[row].marked[i]; i++) {
            if (accents[row].marked[i] != c)
                continue;
            LetterParts parts = letter_take_apart(accents[row].plain[i]); /* may have another */
            parts.code_points[parts.count++] = accents[row].mark;
            return parts;
        }
    }
    return (LetterParts){1, {c}};
}
