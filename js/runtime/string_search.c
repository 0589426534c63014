/* Finding one string in another. */
#include "runtime/bulk.h"
#include "runtime/string.h"

/* Rabin and Karp's search, for any two widths. */
static int32_t find_by_hash(js_runtime *rt, js_chars haystack, js_chars needle, uint32_t start)
{
    const uint64_t modulus = 0xfffffffb, base = 0x10003;
    uint64_t wanted = 0, window = 0, leaving = 1;
    for (uint32_t i = 0; i < needle.length; i++) {
        js_poll_at(rt, i);
        wanted = (wanted * base + js_chars_at(needle, i)) % modulus;
        window = (window * base + js_chars_at(haystack, start + i)) % modulus;
        leaving = leaving * base % modulus;
    }
    for (uint32_t at = start;; at++) {
        js_poll_at(rt, at);
        uint32_t end = at + needle.length;
        if (window == wanted && js_same_chars(rt, js_chars_slice(haystack, at, end), needle))
            return (int32_t)at;
        if (end == haystack.length)
            return -1;
        window = (window * base + js_chars_at(haystack, end) +
                  (modulus - leaving) * js_chars_at(haystack, at)) %
                 modulus;
    }
}

/* Compares at each place where the first unit is, until that has cost more than hashing would. */
static int32_t find_mixed(js_runtime *rt, js_chars haystack, js_chars needle, uint32_t start)
{
    uint16_t first = js_chars_at(needle, 0);
    uint64_t compared = 0;
    for (uint32_t at = start; at + needle.length <= haystack.length; at++) {
        js_poll_at(rt, at);
        if (js_chars_at(haystack, at) != first)
            continue;
        uint32_t i = 1;
        while (i < needle.length && js_chars_at(haystack, at + i) == js_chars_at(needle, i))
            js_poll_at(rt, i++);
        if (i == needle.length)
            return (int32_t)at;
        compared += i;
        if (compared > 8 * ((uint64_t)(at - start) + needle.length))
            return find_by_hash(rt, haystack, needle, at);
    }
    return -1;
}

int32_t js_chars_find(js_runtime *rt, js_chars haystack, js_chars needle, uint32_t start)
{
    if (start > haystack.length || needle.length > haystack.length - start)
        return -1;
    if (!needle.length)
        return (int32_t)start;
    if (haystack.is_wide || needle.is_wide || needle.length > JS_BULK_STEP)
        return find_mixed(rt, haystack, needle, start);

    /* Each window overlaps the next by enough for a match. */
    for (;; start += JS_BULK_STEP) {
        const uint8_t *from = haystack.narrow + start;
        uint32_t size = JS_MIN(haystack.length - start, JS_BULK_STEP + needle.length - 1);
        const uint8_t *found = needle.length == 1 ? memchr(from, *needle.narrow, size)
                                                  : memmem(from, size, needle.data, needle.length);
        if (found || start + size == haystack.length)
            return found ? (int32_t)(found - haystack.narrow) : -1;
        js_poll(rt);
    }
}
