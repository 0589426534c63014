/* Tiny functions in machine code. */
#ifndef TESTS_CODE_FIXTURE_H
#define TESTS_CODE_FIXTURE_H

#include <stdint.h>
#include <string.h>
#include <tenure/tenure.h>

#include "support/require.h"

typedef struct function_bytes {
    uint8_t bytes[8];
} function_bytes;

/* A function that returns `value`. */
static inline function_bytes returning(uint16_t value)
{
    function_bytes code;
#if defined(__x86_64__)
    const uint8_t mov_ret[8] = {0xb8, (uint8_t)value, (uint8_t)(value >> 8), 0, 0, 0xc3};
#else
    const uint32_t mov_ret[2] = {0x52800000 | (uint32_t)value << 5, 0xd65f03c0};
#endif
    memcpy(&code, mov_ret, sizeof code);
    return code;
}

static inline int call(const void *code)
{
    int (*function)(void);
    memcpy(&function, &code, sizeof code);
    return function();
}

static inline bool try_rewrite(tn_code *space, void *block, uint16_t value)
{
    function_bytes code = returning(value);
    return tn_code_write(space, block, &code, sizeof code) && tn_code_publish(space, block);
}

/* Returns a published block of `size` bytes that starts with such a function. */
static inline char *install(tn_code *space, size_t size, uint16_t value)
{
    char *block = tn_code_alloc(space, size);
    REQUIRE(block && try_rewrite(space, block, value));
    return block;
}

#endif
