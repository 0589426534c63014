/* Reads what a back end writes, with Capstone. Nothing is run, so any CPU can test both. */
#ifndef TESTS_JS_ENCODING_LISTING_H
#define TESTS_JS_ENCODING_LISTING_H

#include <capstone/capstone.h>

#include "asm/asm.h"
#include "support/test.h"

/* Checks the instructions, joined by "; ", that js_asm_CALL makes of the further arguments. These
 * may name `behind`, a label at the start of the code, and `ahead`, one at its end. */
#define EXPECT(text, call, ...)                                     \
    do {                                                            \
        js_asm *a = listing_start();                                \
        js_label behind = js_asm_label(a), ahead = js_asm_label(a); \
        js_asm_bind(a, behind);                                     \
        js_asm_##call(a, ##__VA_ARGS__);                            \
        js_asm_bind(a, ahead);                                      \
        assert_string_equal(listing_of(a), text);                   \
    } while (0)

#define W32 JS_WIDTH_32
#define W64 JS_WIDTH_64

js_asm *listing_start(void);
const char *listing_of(js_asm *a);

/* Runs `expectations`, and checks that every kind of call makes only valid instructions. */
int listing_main(cs_arch arch, cs_mode mode, CMUnitTestFunction expectations);

#endif
