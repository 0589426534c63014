#include "asm/aarch64/encode.h"
#include "listing.h"

enum { D1 = D0 + 1 };

static void moves(void)
{
    EXPECT("", move, W64, 0, 0);
    EXPECT("mov w0, w0", move, W32, 0, 0);
    EXPECT("fmov d1, x9", move, W64, D1, 9);
    EXPECT("fmov x9, d1", move, W64, 9, D1);
    EXPECT("fmov d0, #2.00000000", constant, D0, (uint64_t)1 << 62);
    EXPECT("ldrsb w0, [x1]", load, JS_ACCESS_INT8, 0, js_at(1, 0));
    EXPECT("ldr x0, [sp, #0x7ff8]", load, JS_ACCESS_64, 0, js_at(SP, 32760));
    EXPECT("ldur w0, [x1, #-4]", load, JS_ACCESS_32, 0, js_at(1, -4));
    EXPECT("ldr d0, [x1, x2, lsl #3]", load, JS_ACCESS_64, D0, js_at_index(1, 2, 3, 0));
    EXPECT("add x16, x1, x2, lsl #1; ldrh w0, [x16, #0x10]", load, JS_ACCESS_UINT16, 0,
           js_at_index(1, 2, 1, 16));
    EXPECT("ldr s1, [x2]; fcvt d1, s1", load, JS_ACCESS_FLOAT32, D1, js_at(2, 0));
    EXPECT("str xzr, [x1, #8]", store, JS_ACCESS_64, js_at(1, 8), js_immediate(0));
    EXPECT("add x16, x1, #0x10, lsl #12; strb w2, [x16, #1]", store, JS_ACCESS_UINT8,
           js_at(1, 0x10001), js_in(2));
    EXPECT("add x3, sp, #8", address, 3, js_at(SP, 8));
    EXPECT("adr x3, #4", label_address, 3, ahead);
}

/* Versions of Capstone differ in how they spell these, so they are counted. */
static void constants(void)
{
    static const uint64_t by_length[][4] = {
        {0, UINT64_MAX, 0xffff1234, 0x00ff00ff00ff00ff},
        {0x12345678, 0x1234000000005678, 0xffff1234ffff5678, 0xfffffffe1234ffff},
        {0x123456789abc, 0xffff123456789abc, 0x1234000056789abc, 0x1234ffff56789abc}};

    for (size_t i = 0; i < COUNT_OF(by_length); i++) {
        for (size_t j = 0; j < COUNT_OF(*by_length); j++) {
            size_t size;
            js_asm *a = listing_start();
            js_asm_constant(a, 2, by_length[i][j]);
            assert_non_null(js_asm_finish(a, &size));
            assert_int_equal(size, 4 * (i + 1));
        }
    }
}

static void arithmetic(void)
{
    EXPECT("add w0, w1, w2", integer, JS_INTEGER_ADD, W32, 0, 1, js_in(2));
    EXPECT("sub x0, x1, #1", integer, JS_INTEGER_ADD, W64, 0, 1, js_immediate(-1));
    EXPECT("add w0, w1, w1, lsl #2", integer, JS_INTEGER_MULTIPLY, W32, 0, 1, js_immediate(5));
    EXPECT("and x0, x1, #0xffffffffffff", integer, JS_INTEGER_AND, W64, 0, 1,
           js_immediate(0xffffffffffff));
    EXPECT("eon w0, w1, wzr", integer, JS_INTEGER_XOR, W32, 0, 1, js_immediate(-1));
    EXPECT("lsl w0, w1, #3", integer, JS_INTEGER_SHIFT_LEFT, W32, 0, 1, js_immediate(35));
    EXPECT("asr x0, x1, x2", integer, JS_INTEGER_SHIFT_RIGHT, W64, 0, 1, js_in(2));
    EXPECT("sdiv w16, w1, w2; msub w0, w16, w2, w1", integer, JS_INTEGER_REMAINDER, W32, 0, 1,
           js_in(2));
    EXPECT("adds w0, w1, #1; b.vs #8", checked, JS_INTEGER_ADD, 0, 1, js_immediate(1), ahead);
    EXPECT("smull x16, w1, w2; mov w0, w16; cmp x16, w16, sxtw; b.ne #0", checked,
           JS_INTEGER_MULTIPLY, 0, 1, js_in(2), behind);
    EXPECT("fsub d0, d1, d0", float, JS_FLOAT_SUBTRACT, D0, D1, D0);
    EXPECT("scvtf d0, w8", unary, JS_UNARY_INT32_TO_DOUBLE, D0, 8);
    EXPECT("frintm d0, d1", unary, JS_UNARY_FLOOR, D0, D1);
    EXPECT("sxtw x0, w1", unary, JS_UNARY_SIGN_EXTEND, 0, 1);
    EXPECT("fcvtzs x0, d0; cmp x0, #1; ccmn x0, #1, #1, vc; b.vs #0", double_to_int64, 0, D0,
           behind);
}

static void jumps(void)
{
    EXPECT("cmp w1, w2; cset w0, lt", set, JS_IF_LESS, W32, 0, 1, js_in(2));
    EXPECT("cbnz x3, #4", branch, JS_IF_NOT_EQUAL, W64, 3, js_immediate(0), ahead);
    EXPECT("cmn w3, #1; b.hi #0", branch, JS_IF_ABOVE, W32, 3, js_immediate(-1), behind);
    EXPECT("tst x3, #1; b.ne #8", branch, JS_IF_ANY_BIT, W64, 3, js_immediate(1), ahead);
    EXPECT("tbz x3, #0x3f, #0", branch, JS_IF_NO_BIT, W64, 3, js_immediate(INT64_MIN), behind);
    EXPECT("fcmp d0, d1; b.mi #0", branch, JS_IF_LESS, W64, D0, js_in(D1), behind);
    EXPECT("ldrb w17, [x1]; cbz w17, #0", branch_on, JS_IF_EQUAL, JS_ACCESS_UINT8, js_at(1, 0),
           js_immediate(0), behind);
    EXPECT("b #4", jump, ahead);
    EXPECT("sub sp, sp, #0x20; str x30, [sp, #0x18]", enter, 16);
    EXPECT("ldr x30, [sp, #0x18]; add sp, sp, #0x20", leave, 16);
    EXPECT("blr x2", call, js_in(2));
    EXPECT("bl #0", call_label, behind);
    EXPECT("mov x16, x2; br x16", jump_to, js_in(2));
    EXPECT("ret", return );
    EXPECT("brk #0", trap);
}

static void calls_make_the_shortest_instructions(void **unused)
{
    (void)unused;
    moves();
    constants();
    arithmetic();
    jumps();
}

int main(void)
{
    return listing_main(CS_ARCH_ARM64, CS_MODE_ARM, calls_make_the_shortest_instructions);
}
