/* localeCompare. There are no locales, and the order follows the outline of Unicode's root
 * collation: spaces and punctuation, digits, then letters. Accents decide only between strings with
 * the same letters, and case, lower first, only between those with the same accents too. Beyond
 * Latin, letters go by code point. Only canonically equivalent strings are equal. */
#include "builtins/strings.h"

typedef enum level { LETTERS, ACCENTS, CASE, CODE_POINTS } level;

static bool is_accent(uint32_t code)
{
    return code - 0x300 < 0x70 || code - 0x1ab0 < 0x50 || code - 0x1dc0 < 0x40 ||
           code - 0x20d0 < 0x30 || code - 0x3099 < 2 || code - 0xfe20 < 0x10;
}

/* The letters that a folded one is filed under though it has no decomposition, or NULL. */
static const char *spelling_of(uint32_t folded)
{
    static const struct {
        uint16_t code;
        char letters[4];
    } spellings[] = {{0xdf, "ss"}, {0xe6, "ae"}, {0xf0, "d"},  {0xf8, "o"},  {0x111, "d"},
                     {0x127, "h"}, {0x131, "i"}, {0x142, "l"}, {0x153, "oe"}};
    for (size_t i = 0; folded >= 0x80 && i < JS_COUNT_OF(spellings); i++)
        if (spellings[i].code == folded)
            return spellings[i].letters;
    return NULL;
}

static uint32_t letter_weight(uint32_t folded)
{
    static const char signs[] = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    bool is_letter_or_digit =
        folded < 0x80 ? folded - 'a' < 26 || folded - '0' < 10 : js_unicode_is_id_continue(folded);
    if (is_letter_or_digit)
        return sizeof signs + JS_MAX_CODE_POINT + folded;
    const char *sign = folded < 0x80 ? memchr(signs, (int)folded, sizeof signs - 1) : NULL;
    return sign ? (uint32_t)(sign - signs) + 1 : sizeof signs + folded;
}

/* Reads a decomposed string's weights at one level. */
typedef struct reader {
    js_chars chars;
    uint32_t index;
    uint32_t pending; /* the second letter's of a spelling, or 0 */
} reader;

/* 0 if the level passes over `code`. */
static uint32_t weigh(reader *from, uint32_t code, level at)
{
    if (at == CODE_POINTS)
        return code + 1;
    if (is_accent(code))
        return at == ACCENTS ? code : 0;
    uint32_t folded = js_unicode_fold(code);
    if (at == CASE)
        return folded == code ? 1 : 2;
    const char *spelling = spelling_of(folded);
    if (at == ACCENTS)
        return spelling ? JS_MAX_CODE_POINT : 1;
    if (spelling && spelling[1])
        from->pending = letter_weight((uint8_t)spelling[1]);
    return letter_weight(spelling ? (uint8_t)spelling[0] : folded);
}

/* 0 at the end. */
static uint32_t next_weight(js_runtime *rt, reader *from, level at)
{
    uint32_t weight = from->pending;
    from->pending = 0;
    while (!weight && from->index < from->chars.length) {
        uint32_t code = js_chars_code_point_at(from->chars, from->index);
        from->index += code > 0xffff ? 2 : 1;
        weight = weigh(from, code, at);
        js_poll(rt);
    }
    return weight;
}

static int32_t compare_at(js_runtime *rt, js_chars a, js_chars b, level at)
{
    reader left = {.chars = a}, right = {.chars = b};
    for (;;) {
        uint32_t first = next_weight(rt, &left, at), second = next_weight(rt, &right, at);
        if (first != second)
            return first < second ? -1 : 1;
        if (!first)
            return 0;
    }
}

js_value js_string_locale_compare(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call), *other = js_to_string(rt, js_argument(call, 0));
    js_chars a = js_normalized_chars(rt, js_string_chars(rt, self), JS_NFD);
    js_chars b = js_normalized_chars(rt, js_string_chars(rt, other), JS_NFD);
    int32_t order = 0;
    for (level at = LETTERS; !order && at <= CODE_POINTS; at++)
        order = compare_at(rt, a, b, at);
    return js_int(order);
}
