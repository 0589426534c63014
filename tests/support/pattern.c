#include "support/pattern.h"

#include <string.h>

static uint64_t word_at(size_t offset, uint64_t tag)
{
    return (tag + 1) * 0x9e3779b97f4a7c15 + offset * 0x0123456789abcdef;
}

void pattern_fill(void *block, size_t size, uint64_t tag)
{
    size_t offset = 0;
    for (; size - offset >= sizeof(uint64_t); offset += sizeof(uint64_t)) {
        uint64_t word = word_at(offset, tag);
        __builtin_memcpy((char *)block + offset, &word, sizeof word);
    }
    uint64_t last = word_at(offset, tag);
    if (offset < size)
        memcpy((char *)block + offset, &last, size - offset);
}

bool pattern_holds(const void *block, size_t size, uint64_t tag)
{
    size_t offset = 0;
    for (; size - offset >= sizeof(uint64_t); offset += sizeof(uint64_t)) {
        uint64_t word;
        __builtin_memcpy(&word, (const char *)block + offset, sizeof word);
        if (word != word_at(offset, tag))
            return false;
    }
    uint64_t last = word_at(offset, tag);
    return offset == size || memcmp((const char *)block + offset, &last, size - offset) == 0;
}

bool pattern_is_zero(const void *block, size_t size)
{
    const char *bytes = block;
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}
