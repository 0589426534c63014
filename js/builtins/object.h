/* The two halves of Object. */
#ifndef JS_BUILTINS_OBJECT_H
#define JS_BUILTINS_OBJECT_H

#include "runtime/runtime.h"

extern const js_member js_object_members[];

#endif
