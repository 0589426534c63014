/* Literals as runs of code units, for the tests of text/. */
#ifndef TESTS_JS_TEXT_CHARS_H
#define TESTS_JS_TEXT_CHARS_H

#include "text/chars.h"

#define WIDE(literal) \
    ((js_chars){.wide = u"" literal, .length = JS_COUNT_OF(u"" literal) - 1, .is_wide = true})

#define assert_chars_equal(a, b) assert_true(js_chars_equal(a, b))

#endif
