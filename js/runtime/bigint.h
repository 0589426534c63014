/* BigInts: a sign, and GMP's limbs in the collected heap. They never change once made. */
#ifndef JS_RUNTIME_BIGINT_H
#define JS_RUNTIME_BIGINT_H

#include "runtime/operators.h"
#include "text/chars.h"

enum { JS_MAX_BIGINT_BITS = 1 << 20 }; /* a RangeError past it */

struct js_bigint {
    uint32_t flags, hash; /* as js_primitive; the flags are JS_CELL_PRIMITIVE alone */
    uint32_t limb_count;  /* 0 for zero; the last limb is not 0 */
    bool is_negative;
    uint64_t limbs[];
};

js_bigint *js_bigint_of_int64(js_runtime *rt, int64_t number);
js_bigint *js_bigint_of_uint64(js_runtime *rt, uint64_t number);

/* NumberToBigInt: a RangeError unless `number` is whole. */
js_bigint *js_bigint_of_double(js_runtime *rt, double number);

/* StringToBigInt, which also reads literals. NULL if `text` is not one. */
js_bigint *js_bigint_parse(js_runtime *rt, js_chars text);

js_bigint *js_to_bigint(js_runtime *rt, js_value value);

/* Modulo 2^64. */
uint64_t js_bigint_low_bits(const js_bigint *number);

double js_bigint_to_double(const js_bigint *number);
js_string *js_bigint_to_string(js_runtime *rt, const js_bigint *number, unsigned radix);
uint32_t js_bigint_hash(const js_runtime *rt, const js_bigint *number);

js_order js_bigint_compare(const js_bigint *a, const js_bigint *b);
js_order js_bigint_compare_double(const js_bigint *a, double b);

/* The operations are those of js_operate and js_operate_on. */
js_bigint *js_bigint_operate(js_runtime *rt, js_opcode operation, const js_bigint *a,
                             const js_bigint *b);
js_bigint *js_bigint_operate_on(js_runtime *rt, js_opcode operation, const js_bigint *operand);

/* BigInt.asIntN and BigInt.asUintN. */
js_bigint *js_bigint_wrap(js_runtime *rt, const js_bigint *number, uint64_t bits, bool is_signed);

#endif
