/* Buffers that grow side by side, each by a quarter at a time, to between 64 bytes and 1 MiB. */
#include "support/workload.h"

enum { BUFFERS = 16, STEPS = 200000, TOUCH_WORDS = 512 };

struct buffer {
    uint64_t *words;
    size_t count;
    size_t final_count;
};

/* Writes to each new page. Returns what was the last word, as the move left it. */
static uint64_t grow(struct buffer *buffer, uint64_t stamp)
{
    size_t old_count = buffer->count;
    buffer->count += old_count / 4 + 2;
    buffer->words = must(realloc(buffer->words, buffer->count * sizeof *buffer->words));
    for (size_t i = old_count; i < buffer->count; i += TOUCH_WORDS)
        buffer->words[i] = stamp;
    buffer->words[buffer->count - 1] = stamp;
    return old_count ? buffer->words[old_count - 1] : 0;
}

int main(void)
{
    static struct buffer buffers[BUFFERS];
    uint64_t random = 1;
    uint64_t checksum = 0;
    for (uint64_t step = 0; step < STEPS; step++) {
        struct buffer *buffer = &buffers[random_below(&random, BUFFERS)];
        if (buffer->count >= buffer->final_count) {
            free(buffer->words);
            *buffer = (struct buffer){.final_count = random_scaled(&random, 3, 17)};
        }
        checksum += grow(buffer, step);
    }
    print_checksum(checksum);
    return 0;
}
