/* The built-in procedures. The evaluator has already checked the number of arguments. */
#include "code.h"

#include <inttypes.h>
#include <string.h>

#define PRIMITIVE(function)                                               \
    static value function(__attribute__((unused)) scheme *vm,             \
                          __attribute__((unused)) const value *arguments, \
                          __attribute__((unused)) size_t count)

static value check_kind(scheme *vm, value v, enum kind wanted)
{
    if (kind_of(v) != wanted)
        fail(&vm->failure, "%s: expected %s, got %s", vm->primitive_name, kind_name(wanted),
             kind_name(kind_of(v)));
    return v;
}

static int64_t as_number(scheme *vm, value v)
{
    return number_of(check_kind(vm, v, KIND_NUMBER));
}

static void *as_object(scheme *vm, value v, enum kind wanted)
{
    return object_of(check_kind(vm, v, wanted));
}

/* ---- Numbers. A sum of two fits in 64 bits, and from_number checks that it fits in 63. ---- */

PRIMITIVE(add)
{
    value sum = from_number(vm, 0);
    for (size_t i = 0; i < count; i++)
        sum = from_number(vm, number_of(sum) + as_number(vm, arguments[i]));
    return sum;
}

PRIMITIVE(subtract)
{
    value rest = count == 1 ? from_number(vm, 0) : arguments[0];
    for (size_t i = count > 1; i < count; i++)
        rest = from_number(vm, as_number(vm, rest) - as_number(vm, arguments[i]));
    return rest;
}

PRIMITIVE(multiply)
{
    int64_t product = 1;
    for (size_t i = 0; i < count; i++)
        if (__builtin_mul_overflow(product, as_number(vm, arguments[i]), &product))
            fail(&vm->failure, "integer overflow");
    return from_number(vm, product);
}

static int64_t as_divisor(scheme *vm, value v)
{
    if (as_number(vm, v) == 0)
        fail(&vm->failure, "%s: division by zero", vm->primitive_name);
    return number_of(v);
}

/* ---- Pairs and vectors ---- */

PRIMITIVE(set_car)
{
    pair *cell = as_object(vm, arguments[0], KIND_PAIR);
    store(vm, cell, &cell->car, arguments[1]);
    return NOTHING;
}

PRIMITIVE(set_cdr)
{
    pair *cell = as_object(vm, arguments[0], KIND_PAIR);
    store(vm, cell, &cell->cdr, arguments[1]);
    return NOTHING;
}

PRIMITIVE(list)
{
    value result = NIL;
    while (count)
        result = cons(vm, arguments[--count], result);
    return result;
}

PRIMITIVE(make_vector)
{
    int64_t length = as_number(vm, arguments[0]);
    if (length < 0)
        fail(&vm->failure, "make-vector: the length %" PRId64 " is negative", length);
    value *vector = new_array(vm, KIND_VECTOR, (size_t)length);
    for (int64_t i = 0; i < length; i++)
        store(vm, vector, &vector[i], count > 1 ? arguments[1] : FALSE);
    return from_object(vector);
}

static value *element(scheme *vm, value vector, value index)
{
    value *elements = as_object(vm, vector, KIND_VECTOR);
    if ((size_t)as_number(vm, index) >= vector_length(elements))
        fail(&vm->failure, "%s: index %" PRId64 " is outside a vector of %zu", vm->primitive_name,
             number_of(index), vector_length(elements));
    return &elements[number_of(index)];
}

PRIMITIVE(vector_set)
{
    store(vm, object_of(arguments[0]), element(vm, arguments[0], arguments[1]), arguments[2]);
    return NOTHING;
}

/* ---- Text ---- */

static const char *as_string(scheme *vm, value v)
{
    return as_object(vm, v, KIND_STRING);
}

PRIMITIVE(string_append)
{
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(as_string(vm, arguments[i]));
    char *string = new_array(vm, KIND_STRING, size), *end = string;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, object_of(arguments[i]));
    return from_object(string);
}

PRIMITIVE(number_to_string)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, as_number(vm, arguments[0]));
    return new_string(vm, digits);
}

PRIMITIVE(display)
{
    print(vm, arguments[0]);
    return NOTHING;
}

PRIMITIVE(newline)
{
    fputc('\n', vm->output);
    return NOTHING;
}

PRIMITIVE(raise_error)
{
    fail(&vm->failure, "%s", as_string(vm, arguments[0]));
}

/* ---- Those that are one expression of their arguments, A and B ---- */

#define A arguments[0]
#define B arguments[1]

/* X(name, function, arguments, result) */
#define EXPRESSIONS(X)                                                                            \
    X("quotient", divide, 2, from_number(vm, as_number(vm, A) / as_divisor(vm, B)))               \
    X("remainder", divide_rest, 2, from_number(vm, as_number(vm, A) % as_divisor(vm, B)))         \
    X("=", equal, 2, from_boolean(as_number(vm, A) == as_number(vm, B)))                          \
    X("<", less, 2, from_boolean(as_number(vm, A) < as_number(vm, B)))                            \
    X(">", greater, 2, from_boolean(as_number(vm, A) > as_number(vm, B)))                         \
    X("<=", at_most, 2, from_boolean(as_number(vm, A) <= as_number(vm, B)))                       \
    X(">=", at_least, 2, from_boolean(as_number(vm, A) >= as_number(vm, B)))                      \
    X("eq?", is_same, 2, from_boolean(A == B))                                                    \
    X("not", is_false, 1, from_boolean(A == FALSE))                                               \
    X("null?", is_null, 1, from_boolean(A == NIL))                                                \
    X("pair?", is_pair, 1, from_boolean(kind_of(A) == KIND_PAIR))                                 \
    X("number?", is_number, 1, from_boolean(kind_of(A) == KIND_NUMBER))                           \
    X("symbol?", is_symbol, 1, from_boolean(kind_of(A) == KIND_SYMBOL))                           \
    X("string?", is_string, 1, from_boolean(kind_of(A) == KIND_STRING))                           \
    X("cons", make_pair, 2, cons(vm, A, B))                                                       \
    X("car", car, 1, ((pair *)as_object(vm, A, KIND_PAIR))->car)                                  \
    X("cdr", cdr, 1, ((pair *)as_object(vm, A, KIND_PAIR))->cdr)                                  \
    X("vector-ref", vector_ref, 2, *element(vm, A, B))                                            \
    X("vector-length", vector_size, 1,                                                            \
      from_number(vm, (int64_t)vector_length(as_object(vm, A, KIND_VECTOR))))                     \
    X("string=?", string_equal, 2, from_boolean(strcmp(as_string(vm, A), as_string(vm, B)) == 0)) \
    X("string->symbol", string_to_symbol, 1, from_object(intern(vm, as_string(vm, A))))           \
    X("symbol->string", symbol_to_string, 1,                                                      \
      new_string(vm, ((symbol *)as_object(vm, A, KIND_SYMBOL))->name))

#define DEFINE(name, function, arity, result) \
    PRIMITIVE(function)                       \
    {                                         \
        return result;                        \
    }
EXPRESSIONS(DEFINE)

#define ENTRY(name, function, arity, result) {name, function, arity, arity},

static const primitive primitives[] = {{"+", add, 0, SIZE_MAX},
                                       {"-", subtract, 1, SIZE_MAX},
                                       {"*", multiply, 0, SIZE_MAX},
                                       {"set-car!", set_car, 2, 2},
                                       {"set-cdr!", set_cdr, 2, 2},
                                       {"list", list, 0, SIZE_MAX},
                                       {"make-vector", make_vector, 1, 2},
                                       {"vector-set!", vector_set, 3, 3},
                                       {"string-append", string_append, 0, SIZE_MAX},
                                       {"number->string", number_to_string, 1, 1},
                                       {"display", display, 1, 1},
                                       {"newline", newline, 0, 0},
                                       {"error", raise_error, 1, 1},
                                       EXPRESSIONS(ENTRY)};

void primitives_install(scheme *vm)
{
    for (size_t i = 0; i < sizeof primitives / sizeof *primitives; i++) {
        primitive *procedure = new_object(vm, KIND_PRIMITIVE);
        *procedure = primitives[i];
        set_global(vm, intern(vm, procedure->name), from_object(procedure));
    }
}
