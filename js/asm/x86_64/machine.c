/* The registers of x86-64, under the System V convention. */
#include "asm/x86_64/encode.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#define SIXTEEN ((js_reg_set)0xffff)

const js_machine js_this_machine = {
    .usable = (SIXTEEN | SIXTEEN << XMM0) &
              ~(JS_REG_BIT(RSP) | JS_REG_BIT(SCRATCH) | JS_REG_BIT(FLOAT_SCRATCH)),
    .preserved = JS_REG_BIT(RBX) | JS_REG_BIT(RBP) | JS_REG_BIT(R12) | JS_REG_BIT(R13) |
                 JS_REG_BIT(R14) | JS_REG_BIT(R15),
    .stack = RSP,
    .arguments = {RDI, RSI, RDX, RCX, R8, R9},
    .result = RAX,
    .float_arguments = {XMM0, XMM1},
    .float_result = XMM0,
    .kept = {RBX, R14, R15}};

/* A CPU without a back end of its own links this one. */
bool js_asm_is_supported(void)
{
#ifdef __x86_64__
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_SSE4_1);
#else
    return false;
#endif
}
