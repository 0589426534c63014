#include "value.h"

#include <string.h>

enum { FIRST_BUCKET_COUNT = 64 };

/* A type is data: which fields are references, which are tagged values, and what follows them. */
static const tn_type_spec specs[] = {
    [KIND_PAIR] = {"a pair", sizeof(pair), .values = TN_REF(pair, car) | TN_REF(pair, cdr)},
    [KIND_STRING] = {"a string", .tail = TN_TAIL_BYTES},
    [KIND_SYMBOL] = {"a symbol", offsetof(symbol, name), .refs = TN_REF(symbol, next),
                     .values = TN_REF(symbol, global), .tail = TN_TAIL_BYTES},
    [KIND_VECTOR] = {"a vector", .tail = TN_TAIL_VALUES},
    [KIND_CLOSURE] = {"a procedure", sizeof(closure),
                      .refs = TN_REF(closure, lambda) | TN_REF(closure, outer)},
    [KIND_PRIMITIVE] = {"a procedure", .size = sizeof(primitive)},
    [KIND_FRAME] = {"a frame", offsetof(frame, slots), .refs = TN_REF(frame, outer),
                    .tail = TN_TAIL_VALUES},
    [KIND_CODE] = {"code", offsetof(code, parts), .values = TN_REF(code, literal),
                   .tail = TN_TAIL_REFS},
    [KIND_NUMBER] = {.name = "a number"},
    [KIND_BOOLEAN] = {.name = "a boolean"},
    [KIND_NIL] = {.name = "the empty list"},
    [KIND_NOTHING] = {.name = "no value"},
};

void values_install(scheme *vm)
{
    for (enum kind kind = KIND_PAIR; kind < KIND_NUMBER; kind++) {
        tn_type_spec spec = specs[kind];
        spec.id = kind;
        if (!(vm->types[kind] = tn_gc_define(vm->gc, &spec)))
            fail(&vm->failure, "out of memory");
    }
    if (!tn_gc_add_roots(vm->gc, &vm->buckets, 1))
        fail(&vm->failure, "out of memory");
    vm->buckets = new_array(vm, KIND_VECTOR, FIRST_BUCKET_COUNT);
}

const char *kind_name(enum kind kind)
{
    return specs[kind].name;
}

value cons(scheme *vm, value car, value cdr)
{
    pair *cell = new_object(vm, KIND_PAIR); /* may collect; `car` and `cdr` stay valid */
    store(vm, cell, &cell->car, car);
    store(vm, cell, &cell->cdr, cdr);
    return from_object(cell);
}

value new_string(scheme *vm, const char *text)
{
    size_t size = strlen(text) + 1;
    return from_object(memcpy(new_array(vm, KIND_STRING, size), text, size));
}

/* By name, never by address: addresses change. */
static value *bucket_of(value *buckets, const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = (hash + (unsigned char)*name) * 0x9e3779b97f4a7c15;
    return &buckets[(hash >> 32) % vector_length(buckets)];
}

static void link_symbol(scheme *vm, symbol *entry)
{
    value *bucket = bucket_of(vm->buckets, entry->name);
    tn_store(vm->mutator, entry, &entry->next, object_of(*bucket));
    store(vm, vm->buckets, bucket, from_object(entry));
}

/* The table is a collected vector, so the old one is simply dropped. */
static void grow_table(scheme *vm)
{
    value *old = vm->buckets;
    vm->buckets = new_array(vm, KIND_VECTOR, 2 * vector_length(old));
    for (size_t i = 0; i < vector_length(old); i++) {
        for (symbol *entry = object_of(old[i]), *next; entry; entry = next) {
            next = entry->next;
            link_symbol(vm, entry);
        }
    }
}

symbol *intern(scheme *vm, const char *name)
{
    for (symbol *entry = object_of(*bucket_of(vm->buckets, name)); entry; entry = entry->next)
        if (strcmp(entry->name, name) == 0)
            return entry;

    if (vm->symbol_count == vector_length(vm->buckets))
        grow_table(vm);
    size_t size = strlen(name) + 1;
    symbol *entry = new_array(vm, KIND_SYMBOL, size);
    memcpy(entry->name, name, size);
    link_symbol(vm, entry);
    vm->symbol_count++;
    return entry;
}
