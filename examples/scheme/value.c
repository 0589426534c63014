#include "value.h"

#include <string.h>

enum { LEAST_SLOT_COUNT = 64 };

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
    [KIND_TABLE] = {"the symbol table", .tail = TN_TAIL_WEAK_VALUES},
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
    if (!tn_gc_add_roots(vm->gc, &vm->table, 1) || !tn_gc_add_roots(vm->gc, &vm->globals, 1))
        fail(&vm->failure, "out of memory");
    vm->table = new_array(vm, KIND_TABLE, LEAST_SLOT_COUNT);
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

/* The symbol table is one weak array, probed linearly and at most half used. A slot is 0, or a
 * symbol tagged with USED. The collector clears a dead symbol's address and keeps the tag, so a
 * search goes on past its slot. */
#define USED ((value)1 << 63)

static symbol *symbol_in(value entry)
{
    return object_of(entry & ~USED);
}

static value load_entry(scheme *vm, const value *slot)
{
    return tn_load_weak_value(vm->mutator, slot);
}

/* Returns the slot that holds `name`, or else the unused one where it belongs. */
static value *find_slot(scheme *vm, const char *name)
{
    uint64_t hash = 0;
    for (const char *letter = name; *letter; letter++)
        hash = (hash + (unsigned char)*letter) * 0x9e3779b97f4a7c15;
    for (size_t i = hash >> 32;; i++) {
        value *slot = &vm->table[i % vector_length(vm->table)], entry = load_entry(vm, slot);
        if (!entry || (symbol_in(entry) && strcmp(symbol_in(entry)->name, name) == 0))
            return slot;
    }
}

static void add_symbol(scheme *vm, const symbol *added)
{
    store(vm, vm->table, find_slot(vm, added->name), from_object(added) | USED);
    vm->used_count++;
}

/* The new table is sized for the living, so it shrinks as well as grows. */
static void rebuild_table(scheme *vm)
{
    const value *old = vm->table;
    size_t live_count = 0;
    for (size_t i = 0; i < vector_length(old); i++)
        live_count += symbol_in(load_entry(vm, &old[i])) != NULL;
    vm->table = new_array(vm, KIND_TABLE, LEAST_SLOT_COUNT + 3 * live_count);
    vm->used_count = 0;
    for (size_t i = 0; i < vector_length(old); i++) {
        const symbol *live = symbol_in(load_entry(vm, &old[i]));
        if (live)
            add_symbol(vm, live);
    }
}

symbol *intern(scheme *vm, const char *name)
{
    symbol *found = symbol_in(load_entry(vm, find_slot(vm, name)));
    if (found)
        return found;

    if (2 * vm->used_count >= vector_length(vm->table))
        rebuild_table(vm);
    size_t size = strlen(name) + 1;
    symbol *added = new_array(vm, KIND_SYMBOL, size);
    memcpy(added->name, name, size);
    add_symbol(vm, added);
    return added;
}

/* Code that has yet to be read may ask for the value, so from now on a root keeps the symbol. */
void set_global(scheme *vm, symbol *name, value v)
{
    if (name->global == UNDEFINED) {
        tn_store(vm->mutator, name, &name->next, vm->globals);
        vm->globals = name;
    }
    store(vm, name, &name->global, v);
}
