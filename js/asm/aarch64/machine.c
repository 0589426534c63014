/* The registers of AArch64, under its standard procedure call convention. */
#include "asm/aarch64/encode.h"

#define REGS(first, last) (2 * JS_REG_BIT(last) - JS_REG_BIT(first))

const js_machine js_this_machine = {
    .usable = REGS(0, SCRATCH - 1) | REGS(PLATFORM + 1, LINK - 1) | REGS(D0, FLOAT_SCRATCH - 1),
    .preserved = REGS(PLATFORM + 1, LINK - 1) | REGS(D0 + 8, D0 + 15),
    .stack = SP,
    .arguments = {0, 1, 2, 3, 4, 5},
    .result = 0,
    .float_arguments = {D0, D0 + 1},
    .float_result = D0,
    .kept = {26, 27, 28}};

bool js_asm_is_supported(void)
{
    return true;
}
