/* Values and property keys, each one 64-bit word.
 *
 *   0000 pppp pppp pppp   a cell: a plain pointer into the collected heap
 *   0000 0000 0000 000x   the hole, null, false, true and undefined (js_special)
 *   0002 .... to fffa ..  a double, plus JS_DOUBLE_OFFSET
 *   fffe 0000 iiii iiii   an int32
 *
 * An object's first word is its shape, which is 8-aligned. The first word of every other cell that
 * a script can hold has JS_CELL_PRIMITIVE set, so one load tells them apart and none equals a
 * shape.
 */
#ifndef JS_RUNTIME_VALUE_H
#define JS_RUNTIME_VALUE_H

#include <math.h>
#include <tenure/gc.h>

#include "bytecode/opcodes.h"
#include "runtime/classes.h"

typedef tn_value js_value;

typedef struct js_bigint js_bigint;
typedef struct js_code js_code;
typedef struct js_frame js_frame;
typedef struct js_object js_object;
typedef struct js_realm js_realm;
typedef struct js_runtime js_runtime;
typedef struct js_shape js_shape;
typedef struct js_string js_string;
typedef struct js_symbol js_symbol;

/* The hole is no value: it marks what is absent or not initialized. Zeroed memory holds it. */
#define JS_HOLE ((js_value)JS_SPECIAL_HOLE)
#define JS_NULL ((js_value)JS_SPECIAL_NULL)
#define JS_FALSE ((js_value)JS_SPECIAL_FALSE)
#define JS_TRUE ((js_value)JS_SPECIAL_TRUE)
#define JS_UNDEFINED ((js_value)JS_SPECIAL_UNDEFINED)

#define JS_INT_TAG ((js_value)0xfffe << 48)
#define JS_DOUBLE_OFFSET ((js_value)1 << 49)
#define JS_IMMEDIATE_MASK (JS_INT_TAG | 2)
#define JS_NAN ((js_value)0x7ff8000000000000 + JS_DOUBLE_OFFSET)

#define JS_MAX_SAFE_INTEGER ((int64_t)9007199254740991)

typedef struct js_primitive {
    uint32_t flags;
    uint32_t hash;
} js_primitive;

enum {
    JS_CELL_PRIMITIVE = 1 << 0,
    JS_CELL_STRING = 1 << 1,
    JS_CELL_SYMBOL = 1 << 2, /* a primitive that is neither is a BigInt */
    JS_CELL_KEY = 1 << 3     /* of a primitive: it is a js_key as it stands */
};

/* ---- Tests. Only those for immediates and js_is_cell accept the hole. ---- */

JS_INLINE bool js_is_int(js_value value)
{
    return value >= JS_INT_TAG;
}

JS_INLINE bool js_is_number(js_value value)
{
    return value & JS_INT_TAG;
}

JS_INLINE bool js_is_boolean(js_value value)
{
    return (value | 1) == JS_TRUE;
}

JS_INLINE bool js_is_nullish(js_value value)
{
    return (value | 8) == JS_UNDEFINED;
}

/* True of the hole too. */
JS_INLINE bool js_is_cell(js_value value)
{
    return !(value & JS_IMMEDIATE_MASK);
}

JS_INLINE uint32_t js_cell_flags(js_value cell)
{
    return ((const js_primitive *)cell)->flags;
}

JS_INLINE bool js_is_object(js_value value)
{
    return js_is_cell(value) && !(js_cell_flags(value) & JS_CELL_PRIMITIVE);
}

JS_INLINE bool js_is_string(js_value value)
{
    return js_is_cell(value) && js_cell_flags(value) & JS_CELL_STRING;
}

JS_INLINE bool js_is_symbol(js_value value)
{
    return js_is_cell(value) && js_cell_flags(value) & JS_CELL_SYMBOL;
}

JS_INLINE js_class js_class_of(const void *cell)
{
    return (js_class)tn_id_of(cell);
}

JS_INLINE bool js_has_class(js_value value, js_class class)
{
    return js_is_cell(value) && js_class_of((void *)value) == class;
}

JS_INLINE bool js_is_bigint(js_value value)
{
    return js_has_class(value, JS_CLASS_BIGINT);
}

JS_INLINE bool js_is_callable(js_value value)
{
    return js_is_cell(value) && js_class_of((void *)value) >= JS_FIRST_CALLABLE_CLASS;
}

/* ---- Taking values apart ---- */

JS_INLINE int32_t js_as_int(js_value value)
{
    return (int32_t)value;
}

/* `value` is a number, and no int. */
JS_INLINE double js_as_double(js_value value)
{
    double number;
    value += JS_INT_TAG; /* the same as taking away the offset */
    memcpy(&number, &value, sizeof number);
    return number;
}

JS_INLINE double js_as_number(js_value value)
{
    return js_is_int(value) ? js_as_int(value) : js_as_double(value);
}

JS_INLINE void *js_as_cell(js_value value)
{
    return (void *)value;
}

JS_INLINE js_object *js_as_object(js_value value)
{
    return (js_object *)value;
}

JS_INLINE js_string *js_as_string(js_value value)
{
    return (js_string *)value;
}

/* ---- Making values ---- */

JS_INLINE js_value js_cell(const void *cell)
{
    return (js_value)cell;
}

JS_INLINE js_value js_cell_or(const void *cell, js_value otherwise)
{
    return cell ? js_cell(cell) : otherwise;
}

JS_INLINE js_value js_boolean(bool truth)
{
    return JS_FALSE + truth;
}

JS_INLINE js_value js_int(int32_t number)
{
    return JS_INT_TAG | (uint32_t)number;
}

/* Stays a double even if it is whole. A NaN must be one that arithmetic made from values. */
JS_INLINE js_value js_double(double number)
{
    js_value bits;
    memcpy(&bits, &number, sizeof bits);
    return bits - JS_INT_TAG;
}

/* For a double of any bits, such as one from a buffer or from the host. */
JS_INLINE js_value js_foreign_double(double number)
{
    return JS_UNLIKELY(isnan(number)) ? JS_NAN : js_double(number);
}

/* Whether `number` is an int32, which -0 is not. */
JS_INLINE bool js_double_is_int(double number, int32_t *whole)
{
    if (!(fabs(number) < 2147483648.0))
        return *whole = INT32_MIN, number == INT32_MIN;
    *whole = (int32_t)number;
    return js_double(*whole) == js_double(number);
}

/* An int if it can be. Takes a double of any bits. */
JS_INLINE js_value js_number(double number)
{
    int32_t whole;
    return js_double_is_int(number, &whole) ? js_int(whole) : js_foreign_double(number);
}

JS_INLINE js_value js_integer(int64_t number)
{
    return JS_LIKELY(number == (int32_t)number) ? js_int((int32_t)number)
                                                : js_double((double)number);
}

/* A pointer to something outside the collected heap, as a word that the collector passes over. */
JS_INLINE js_value js_hide(const void *pointer)
{
    return (js_value)pointer + JS_INT_TAG;
}

JS_INLINE void *js_unhide(js_value word)
{
    return (void *)(word - JS_INT_TAG);
}

/* ---- Keys ----
 *
 * A key is an array index, a symbol, or an interned string that spells no array index. Equal keys
 * have equal bits, and the collector treats one as a value. The hole is no key. */

typedef js_value js_key;

#define JS_MAX_INDEX ((uint32_t)0xfffffffe)

JS_INLINE js_key js_index_key(uint32_t index)
{
    return JS_INT_TAG | index;
}

JS_INLINE bool js_key_is_index(js_key key)
{
    return js_is_int(key);
}

JS_INLINE uint32_t js_key_index(js_key key)
{
    return (uint32_t)key;
}

/* `key` is no index. */
JS_INLINE uint32_t js_name_hash(js_key key)
{
    return ((const js_primitive *)key)->hash;
}

#endif
