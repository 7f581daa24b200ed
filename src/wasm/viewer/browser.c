/* What the browser has already, and a visitor need not download again: the C library's functions
 * below, and the checks of image files, which its decoders make themselves. These definitions come
 * before the libraries' own. browser.js has the other side. */
#include "formats/image/image_check.h"

#include <math.h>
#include <stdlib.h>

double browser_sin(double x), browser_cos(double x), browser_tan(double x), browser_asin(double x),
    browser_acos(double x), browser_atan2(double y, double x), browser_pow(double x, double y),
    browser_log(double x), browser_parse_float(const char *text);

static const double e = 2.718281828459045;

/* clang-format off */
float sinf(float x) { return (float)browser_sin(x); }
float cosf(float x) { return (float)browser_cos(x); }
float tanf(float x) { return (float)browser_tan(x); }
float asinf(float x) { return (float)browser_asin(x); }
float acosf(float x) { return (float)browser_acos(x); }
float atanf(float x) { return (float)browser_atan2(x, 1); }
float atan2f(float y, float x) { return (float)browser_atan2(y, x); }
float powf(float x, float y) { return (float)browser_pow(x, y); }
float expf(float x) { return (float)browser_pow(e, x); }
float exp2f(float x) { return (float)browser_pow(2, x); }
float logf(float x) { return (float)browser_log(x); }
float log2f(float x) { return (float)(browser_log(x) / browser_log(2)); }
double sin(double x) { return browser_sin(x); }
double cos(double x) { return browser_cos(x); }
double acos(double x) { return browser_acos(x); }
double atan2(double y, double x) { return browser_atan2(y, x); }
double pow(double x, double y) { return browser_pow(x, y); }
/* clang-format on */

/* Nothing here asks where the number ends. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved
double strtod(const char *text, char **end)
{
    ASSERT(!end);
    return browser_parse_float(text);
}

bool image_check(EncodedImage image, Error *error)
{
    (void)image, (void)error;
    return true;
}
