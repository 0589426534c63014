/* Normalization. utf8proc decomposes and composes. Marks are put in order here, because its own
 * reordering takes UTF-8, which has no lone surrogates, and quadratic time.
 *
 * The first half of the scratch memory holds the code points, and the second is room to sort. */
#include "text/unicode.h"

#include <utf8proc.h>

enum { CLASS_COUNT = 256, PIECE_LENGTH = 1 << 16, HANGUL_NO_TRAILING_CONSONANT = 0x11a7 };

static bool is_normal_at_a_glance(js_chars chars, js_normal_form form, js_halt *halt)
{
    uint32_t first_affected = form == JS_NFC ? 0x300 : form == JS_NFD ? 0xc0 : 0xa0;
    for (uint32_t i = 0; i < chars.length && !js_is_halted_at(halt, i); i++)
        if (js_chars_at(chars, i) >= first_affected)
            return false;
    return true;
}

/* Returns the count of code points. A NULL `out` only counts; any other has room for `capacity`. */
static size_t decompose(js_chars chars, js_normal_form form, int32_t *out, size_t capacity,
                        js_halt *halt)
{
    utf8proc_option_t options = UTF8PROC_DECOMPOSE;
    if (form == JS_NFKC || form == JS_NFKD)
        options |= UTF8PROC_COMPAT;
    size_t count = 0;
    for (uint32_t i = 0; i < chars.length && !js_is_halted(halt); i++) {
        uint32_t code = js_chars_code_point_at(chars, i);
        i += code > 0xffff;
        utf8proc_ssize_t room = out ? (utf8proc_ssize_t)(capacity - count) : 0;
        count += (size_t)utf8proc_decompose_char((int32_t)code, out ? out + count : NULL, room,
                                                 options, NULL);
    }
    return count;
}

static uint8_t combining_class(int32_t code)
{
    return (uint8_t)utf8proc_get_property(code)->combining_class;
}

static void sort_marks(int32_t *marks, size_t count, int32_t *spare, js_halt *halt)
{
    uint32_t starts[CLASS_COUNT + 1] = {0};
    for (size_t i = 0; i < count && !js_is_halted_at(halt, i); i++)
        starts[combining_class(marks[i]) + 1]++;
    for (size_t i = 1; i < CLASS_COUNT; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count && !js_is_halted_at(halt, i); i++)
        spare[starts[combining_class(marks[i])]++] = marks[i];
    if (!js_is_halted(halt))
        memcpy(marks, spare, count * sizeof *marks);
}

static void order_marks(int32_t *codes, size_t count, int32_t *spare, js_halt *halt)
{
    for (size_t end = 0; end < count && !js_is_halted(halt); end++) {
        size_t start = end;
        bool is_ordered = true;
        for (uint8_t previous = 0, next;
             end < count && !js_is_halted_at(halt, end) && (next = combining_class(codes[end]));
             end++) {
            is_ordered &= previous <= next;
            previous = next;
        }
        if (!is_ordered)
            sort_marks(codes + start, end - start, spare, halt);
    }
}

/* True only of a character that nothing before it composes with, or across. */
static bool starts_afresh(int32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property(code);
    return code <= UINT16_MAX && !property->combining_class && (code < 0x1160 || code > 0x11ff) &&
           property->category != UTF8PROC_CATEGORY_MN && property->category != UTF8PROC_CATEGORY_MC;
}

/* utf8proc 2.8 would absorb HANGUL_NO_TRAILING_CONSONANT into the syllable before it. Nothing
 * composes across that character, so each one starts a new piece. */
static size_t compose(int32_t *codes, size_t count, js_halt *halt)
{
    size_t kept = 0;
    for (size_t start = 0, end = 1; start < count && !js_is_halted(halt); start = end++) {
        while (end < count && codes[end] != HANGUL_NO_TRAILING_CONSONANT &&
               !js_is_halted_at(halt, end) &&
               (end - start < PIECE_LENGTH || !starts_afresh(codes[end])))
            end++;
        if (js_is_halted(halt))
            break;
        memmove(codes + kept, codes + start, (end - start) * sizeof *codes);
        kept += (size_t)utf8proc_normalize_utf32(codes + kept, (utf8proc_ssize_t)(end - start),
                                                 UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    }
    return kept;
}

size_t js_unicode_normalize_scratch_bytes(js_chars chars, js_normal_form form, js_halt *halt)
{
    if (is_normal_at_a_glance(chars, form, halt))
        return 0;
    return 2 * sizeof(int32_t) * decompose(chars, form, NULL, 0, halt);
}

js_chars js_unicode_normalize(js_chars chars, js_normal_form form, void *scratch,
                              size_t scratch_bytes, js_halt *halt)
{
    int32_t *codes = scratch;
    size_t capacity = scratch_bytes / (2 * sizeof *codes);
    int32_t *spare = codes + capacity;
    size_t count = decompose(chars, form, codes, capacity, halt);
    order_marks(codes, count, spare, halt);
    if (form == JS_NFC || form == JS_NFKC)
        count = compose(codes, count, halt);

    uint16_t *units = (uint16_t *)spare;
    size_t length = 0;
    for (size_t i = 0; i < count && !js_is_halted_at(halt, i); i++)
        length += js_utf16_encode_one((uint32_t)codes[i], units + length);
    return (js_chars){.wide = units, .length = (uint32_t)length, .is_wide = true};
}
