/* All that a built-in commonly needs. builtins/README.md shows how to use it. */
#ifndef JS_RUNTIME_RUNTIME_H
#define JS_RUNTIME_RUNTIME_H

#include "runtime/array.h"
#include "runtime/bigint.h"
#include "runtime/bulk.h"
#include "runtime/compiled.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/operators.h"
#include "runtime/realm.h"

#endif
