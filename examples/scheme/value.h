/* Values, and the objects that they refer to. A value is one word:
 *
 *   ...xx1  a 63-bit integer     ...010  a constant     ...000  an object, by its plain address
 *
 * Any allocation may move objects. A value in a local variable pins its object, and the collector
 * updates those in fields, so C code reads and holds values freely, and writes fields by `store`.
 */
#ifndef SCHEME_VALUE_H
#define SCHEME_VALUE_H

#include "scheme.h"

typedef tn_value value;

enum { TAG_MASK = 7 };

/* UNDEFINED is 0, so the variables of a new frame or symbol start out that way. */
enum { UNDEFINED = 0, NIL = 2, FALSE = 10, TRUE = 18, NOTHING = 26 };

/* The kind of an object is its type's id, which the collector already keeps in its header. */
enum kind {
    KIND_PAIR = 1,
    KIND_STRING, /* bytes and a terminator */
    KIND_SYMBOL,
    KIND_VECTOR, /* values */
    KIND_CLOSURE,
    KIND_PRIMITIVE,
    KIND_FRAME,
    KIND_CODE,
    KIND_TABLE,  /* weak values */
    KIND_NUMBER, /* from here on, not objects */
    KIND_BOOLEAN,
    KIND_NIL,
    KIND_NOTHING
};

typedef struct pair {
    value car, cdr;
} pair;

typedef struct symbol {
    struct symbol *next; /* among those that have a global value */
    value global;
    char name[];
} symbol;

/* The variables of one call. */
typedef struct frame {
    struct frame *outer;
    value slots[];
} frame;

/* A node of a compiled expression; code.h gives the meanings. */
typedef struct code {
    unsigned op, line;
    union {
        struct {
            unsigned depth, index;
        };
        struct {
            unsigned parameter_count, slot_count;
        };
    };
    value literal;
    struct code *parts[];
} code;

typedef struct closure {
    code *lambda;
    frame *outer;
} closure;

/* Its pointers lead outside the collected heap, so its type declares none. */
typedef struct primitive {
    const char *name;
    value (*run)(scheme *vm, const value *arguments, size_t count);
    size_t least, most; /* arguments */
} primitive;

struct scheme {
    tn_gc *gc;
    tn_mutator *mutator;
    tn_type types[KIND_NUMBER];
    value *table;      /* a root: every symbol, weakly */
    size_t used_count; /* of its slots, by the living and the dead */
    symbol *globals;   /* the other root: the symbols that have a value */
    tn_zone *zone;     /* the form in hand; never a value, since the collector does not look here */
    FILE *output;
    struct failure failure;
    const char *primitive_name; /* for the errors of the one that is running */
};

static inline void *object_of(value v)
{
    return (void *)(uintptr_t)v;
}

static inline value from_object(const void *object)
{
    return (uintptr_t)object;
}

static inline int64_t number_of(value v)
{
    return (int64_t)v >> 1;
}

static inline value from_number(scheme *vm, int64_t number)
{
    value v = (value)number << 1 | 1;
    if (number_of(v) != number)
        fail(&vm->failure, "integer overflow");
    return v;
}

static inline value from_boolean(bool truth)
{
    return truth ? TRUE : FALSE;
}

static inline enum kind kind_of(value v)
{
    if (v & 1)
        return KIND_NUMBER;
    if (!(v & TAG_MASK))
        return (enum kind)tn_id_of(object_of(v));
    return v == NIL ? KIND_NIL : v == NOTHING ? KIND_NOTHING : KIND_BOOLEAN;
}

/* Objects need no length field either: the header has their size. */
static inline size_t vector_length(const void *vector)
{
    return tn_size_of(vector) / sizeof(value);
}

static inline void *new_object(scheme *vm, enum kind kind)
{
    return check_memory(&vm->failure, tn_new(vm->mutator, vm->types[kind]));
}

static inline void *new_array(scheme *vm, enum kind kind, size_t count)
{
    return check_memory(&vm->failure, tn_new_array(vm->mutator, vm->types[kind], count));
}

static inline void store(scheme *vm, void *holder, value *field, value v)
{
    tn_store_value(vm->mutator, holder, field, v);
}

/* Describes the objects to the collector, and makes the symbol table. */
void values_install(scheme *vm);

value cons(scheme *vm, value car, value cdr);
value new_string(scheme *vm, const char *text);

/* Returns the one symbol that is called `name`. It dies like any object, unless it has a value. */
symbol *intern(scheme *vm, const char *name);
void set_global(scheme *vm, symbol *name, value v);

/* Returns a phrase for messages, such as "a pair". */
const char *kind_name(enum kind kind);

void print(scheme *vm, value v);

#endif
