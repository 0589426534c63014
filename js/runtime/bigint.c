/* Making, converting and comparing BigInts. */
#include "runtime/bigint_limbs.h"

#include "runtime/convert.h"
#include "text/numbers.h"

/* Bounds on GMP 6's temporary memory, measured up to JS_MAX_BIGINT_LIMBS, with some to spare. */
enum {
    NEGLIGIBLE_LIMBS = 32,
    STACK_BYTES_PER_LIMB = 64,
    MAX_STACK_BYTES = 144 << 10,
    MIN_CHARGED_LIMBS = 1024,
    HEAP_BYTES_PER_LIMB = 80,
};

const js_class_spec js_bigint_class = {
    .type = {.name = "BigInt", .size = sizeof(js_bigint), .tail = TN_TAIL_BYTES}};

void js_bigint_throw_too_large(js_runtime *rt)
{
    js_throw_range_error(rt, "A BigInt can have at most %d bits", JS_MAX_BIGINT_BITS);
}

void js_bigint_require_room(js_runtime *rt, size_t limb_count)
{
    if (limb_count <= NEGLIGIBLE_LIMBS)
        return;
    js_poll(rt);
    size_t stack_bytes = JS_MIN(limb_count * STACK_BYTES_PER_LIMB, MAX_STACK_BYTES);
    if (js_stack_is_past(rt->c_stack_limit + stack_bytes))
        js_throw_stack_overflow(rt);
    if (limb_count >= MIN_CHARGED_LIMBS)
        tn_free(js_new_block(rt, rt->heap, limb_count * HEAP_BYTES_PER_LIMB));
}

/* ---- Making ---- */

js_bigint *js_bigint_of_limbs(js_runtime *rt, const uint64_t *limbs, size_t count, bool is_negative)
{
    js_bigint *number = js_bigint_new(rt, count, is_negative);
    memcpy(number->limbs, limbs, count * sizeof *limbs);
    return js_bigint_finish(rt, number);
}

js_bigint *js_bigint_of_int64(js_runtime *rt, int64_t number)
{
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    return js_bigint_of_magnitude(rt, magnitude, number < 0);
}

js_bigint *js_bigint_of_uint64(js_runtime *rt, uint64_t number)
{
    return js_bigint_of_magnitude(rt, number, false);
}

js_bigint *js_bigint_of_double(js_runtime *rt, double number)
{
    if (!isfinite(number) || number != trunc(number))
        js_throw_range_error(rt, "Cannot convert %s to a BigInt, as it is not an integer",
                             js_describe(rt, js_number(number)));
    uint64_t limbs[JS_DOUBLE_LIMBS];
    return js_bigint_of_limbs(rt, limbs, js_whole_to_limbs(fabs(number), limbs), number < 0);
}

js_bigint *js_to_bigint(js_runtime *rt, js_value value)
{
    if (js_is_object(value))
        value = js_to_primitive(rt, value, JS_HINT_NUMBER);
    if (js_is_bigint(value))
        return js_as_cell(value);
    if (js_is_boolean(value))
        return js_bigint_of_uint64(rt, value == JS_TRUE);
    js_bigint *number =
        js_is_string(value) ? js_bigint_parse(rt, js_string_chars(rt, js_as_string(value))) : NULL;
    if (!number)
        js_throw_error(rt, js_is_string(value) ? JS_SYNTAX_ERROR : JS_TYPE_ERROR,
                       "Cannot convert %s to a BigInt", js_describe(rt, value));
    return number;
}

/* ---- Reading ---- */

uint64_t js_bigint_low_bits(const js_bigint *number)
{
    uint64_t low = js_bigint_limb(number, 0);
    return number->is_negative ? -low : low;
}

static double magnitude_to_double(const js_bigint *number)
{
    size_t count = number->limb_count;
    if (count <= 1)
        return (double)js_bigint_limb(number, 0);
    /* The lowest bit of the top two limbs stands for all below it, so there is one rounding. */
    unsigned __int128 top =
        (unsigned __int128)number->limbs[count - 1] << JS_LIMB_BITS | number->limbs[count - 2];
    top |= mpn_scan1(number->limbs, 0) < (count - 2) * JS_LIMB_BITS;
    return ldexp((double)top, (int)(count - 2) * JS_LIMB_BITS);
}

double js_bigint_to_double(const js_bigint *number)
{
    double magnitude = magnitude_to_double(number);
    return number->is_negative ? -magnitude : magnitude;
}

uint32_t js_bigint_hash(const js_runtime *rt, const js_bigint *number)
{
    uint32_t hash = js_hash_seed(rt) + number->is_negative;
    for (size_t i = 0; i < number->limb_count; i++)
        hash += js_hash_word(hash, number->limbs[i]);
    return hash;
}

/* ---- Comparing ---- */

static int compare_limbs(const js_bigint *a, const uint64_t *limbs, size_t count)
{
    if (a->limb_count != count)
        return a->limb_count < count ? -1 : 1;
    return mpn_cmp(a->limbs, limbs, (mp_size_t)count);
}

int js_bigint_compare_magnitudes(const js_bigint *a, const js_bigint *b)
{
    return compare_limbs(a, b->limbs, b->limb_count);
}

/* The order of two numbers with one sign, given that of their magnitudes. */
static js_order signed_order(int comparison, bool is_negative)
{
    return !comparison ? JS_EQUAL : (comparison < 0) != is_negative ? JS_LESS : JS_GREATER;
}

js_order js_bigint_compare(const js_bigint *a, const js_bigint *b)
{
    if (a->is_negative != b->is_negative)
        return a->is_negative ? JS_LESS : JS_GREATER;
    return signed_order(js_bigint_compare_magnitudes(a, b), a->is_negative);
}

js_order js_bigint_compare_double(const js_bigint *a, double b)
{
    if (isnan(b))
        return JS_UNORDERED;
    if (isinf(b))
        return b > 0 ? JS_LESS : JS_GREATER;
    /* Rounding keeps the order, so only a tie needs a closer look. */
    double rounded = js_bigint_to_double(a);
    if (rounded != b)
        return rounded < b ? JS_LESS : JS_GREATER;
    uint64_t limbs[JS_DOUBLE_LIMBS];
    size_t count = js_whole_to_limbs(fabs(b), limbs);
    return signed_order(compare_limbs(a, limbs, count), a->is_negative);
}
