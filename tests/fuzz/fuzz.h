/* What the fuzz targets share. Each is one program, whose main is libFuzzer's. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdbool.h>
#include <stdint.h>

#include "support/require.h"

int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The part of an input that has yet to be read. Past its end, it reads as zeros. */
typedef struct tape {
    const uint8_t *at, *end;
} tape;

static inline size_t tape_left(const tape *input)
{
    return (size_t)(input->end - input->at);
}

static inline size_t tape_byte(tape *input)
{
    return tape_left(input) ? *input->at++ : 0;
}

#define TAPE_PICK(input, choices) (choices)[tape_byte(input) % COUNT_OF(choices)]

/* Returns a size below 2^`bits`, from two bytes. Each power of two is as likely as the next, and
 * sizes just above and below one are likeliest. */
static inline size_t tape_size(tape *input, size_t bits)
{
    size_t low = (size_t)1 << tape_byte(input) % bits, step = tape_byte(input);
    size_t offset = step < 32 ? step : step >= 224 ? step - 256 : low * (step - 32) / 192;
    return low == 1 ? step % 2 : low + offset % low;
}

/* Calls `expire` from a signal handler once the process has run for that long, unless
 * deadline_clear comes first. Time spent waiting for a processor does not count. */
void deadline_set(long milliseconds, void (*expire)(void));
void deadline_clear(void);

#endif
