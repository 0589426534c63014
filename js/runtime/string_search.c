/* Finding one string in another. */
#include "runtime/string.h"

/* Rabin and Karp's search, for any two widths. */
static int32_t find_by_hash(js_chars haystack, js_chars needle, uint32_t start)
{
    const uint64_t modulus = 0xfffffffb, base = 0x10003;
    uint64_t wanted = 0, window = 0, leaving = 1;
    for (uint32_t i = 0; i < needle.length; i++) {
        wanted = (wanted * base + js_chars_at(needle, i)) % modulus;
        window = (window * base + js_chars_at(haystack, start + i)) % modulus;
        leaving = leaving * base % modulus;
    }
    for (uint32_t at = start;; at++) {
        uint32_t end = at + needle.length;
        if (window == wanted && js_chars_equal(js_chars_slice(haystack, at, end), needle))
            return (int32_t)at;
        if (end == haystack.length)
            return -1;
        window = (window * base + js_chars_at(haystack, end) +
                  (modulus - leaving) * js_chars_at(haystack, at)) %
                 modulus;
    }
}

/* Compares at each place where the first unit is, until that has cost more than hashing would. */
static int32_t find_mixed(js_chars haystack, js_chars needle, uint32_t start)
{
    uint16_t first = js_chars_at(needle, 0);
    uint64_t compared = 0;
    for (uint32_t at = start; at + needle.length <= haystack.length; at++) {
        if (js_chars_at(haystack, at) != first)
            continue;
        uint32_t i = 1;
        while (i < needle.length && js_chars_at(haystack, at + i) == js_chars_at(needle, i))
            i++;
        if (i == needle.length)
            return (int32_t)at;
        compared += i;
        if (compared > 8 * ((uint64_t)(at - start) + needle.length))
            return find_by_hash(haystack, needle, at);
    }
    return -1;
}

int32_t js_chars_find(js_chars haystack, js_chars needle, uint32_t start)
{
    if (start > haystack.length || needle.length > haystack.length - start)
        return -1;
    if (!needle.length)
        return (int32_t)start;
    if (haystack.is_wide || needle.is_wide)
        return find_mixed(haystack, needle, start);

    const uint8_t *from = haystack.narrow + start;
    const uint8_t *found = needle.length == 1
                               ? memchr(from, *needle.narrow, haystack.length - start)
                               : memmem(from, haystack.length - start, needle.data, needle.length);
    return found ? (int32_t)(found - haystack.narrow) : -1;
}
