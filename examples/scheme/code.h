/* Code: an expression as a tree of collected nodes, which lives as long as a closure needs it. */
#ifndef SCHEME_CODE_H
#define SCHEME_CODE_H

#include "read.h"
#include "value.h"

/* A variable's `literal` is its symbol. A local one is slot `index`, `depth` frames out. */
enum op {
    OP_LITERAL,
    OP_LOCAL,
    OP_GLOBAL,
    OP_SET_LOCAL, /* parts: the new value, as in the next two */
    OP_SET_GLOBAL,
    OP_DEFINE_GLOBAL,
    OP_LAMBDA,    /* parts: the body; literal: a name for messages */
    OP_RECURSIVE, /* parts: a lambda, which sees itself in a frame of one slot */
    OP_IF,        /* parts: test, consequent, perhaps an alternative */
    OP_BEGIN,     /* parts: one or more, as in the next two */
    OP_AND,
    OP_OR,
    OP_CALL /* parts: the procedure, then its arguments */
};

static inline size_t part_count(const code *node)
{
    return (tn_size_of(node) - offsetof(code, parts)) / sizeof(code *);
}

/* The result refers to nothing in the zone. */
code *compile_form(scheme *vm, const datum *form);

value eval(scheme *vm, const code *node, frame *variables);

/* Defines the built-in procedures. */
void primitives_install(scheme *vm);

#endif
