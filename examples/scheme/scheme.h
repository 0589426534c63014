/* A small Scheme on Tenure. Each form of a program takes three steps:
 *
 *   read.c     text to a syntax tree       in a zone, which is reset for the next form
 *   compile.c  syntax tree to code         scopes in the same zone, code in the collector
 *   eval.c     code to a value             everything in the collector
 *
 * value.h and value.c hold all that the collector is told; start there. No other file registers a
 * root or takes a handle, and an error is a longjmp with nothing to release.
 */
#ifndef SCHEME_SCHEME_H
#define SCHEME_SCHEME_H

#include "failure.h"

#include <tenure/tenure.h>

#include <stdio.h>

typedef struct scheme scheme;

/* Returns an interpreter for the main thread, or NULL when memory runs out. Its values take at
 * most `limit_bytes`, and its programs print to `output`. */
scheme *scheme_create(size_t limit_bytes, FILE *output);
void scheme_destroy(scheme *vm);

/* Runs the forms of `source` in order. Returns NULL, or else the error that stopped it. */
const struct failure *scheme_run(scheme *vm, const char *source);

tn_gc_stats scheme_stats(const scheme *vm);

#endif
