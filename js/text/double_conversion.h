/* What the rest of text/ takes from the double-conversion library. */
#ifndef JS_TEXT_DOUBLE_CONVERSION_H
#define JS_TEXT_DOUBLE_CONVERSION_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    JS_NOTATION_SHORTEST,
    JS_NOTATION_FIXED,
    JS_NOTATION_EXPONENTIAL,
    JS_NOTATION_PRECISION,
} js_notation;

/* Writes the text and a null byte, for which `size` suffices, and returns the text's length. */
size_t js_double_to_text(double value, js_notation notation, int digits, char *buffer, int size);

/* The double nearest to `digits` times ten to the `exponent`. The first digit is not zero. */
double js_double_from_digits(const char *digits, int count, int exponent);

#ifdef __cplusplus
}
#endif

#endif
