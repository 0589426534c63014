/* The current realm's global variables: the scripts' lexical ones, and then the global object. */
#ifndef JS_RUNTIME_GLOBALS_H
#define JS_RUNTIME_GLOBALS_H

#include "runtime/realm.h"

js_box *js_new_box(js_runtime *rt, js_value value);

/* Returns `box`, having made its built-in if it waited for one. */
js_box *js_open_box(js_runtime *rt, js_box *box);

/* Until it does, compiled code may assume its value, and only js_write_box may change that. */
JS_INLINE bool js_box_varies(const js_box *box)
{
    return box->write_count > 1;
}

void js_write_box(js_runtime *rt, js_box *box, js_value value);

/* The box that a site may read, or write, directly while it holds no hole; or NULL. */
js_box *js_global_box(js_runtime *rt, js_key key, bool is_for_writing);

/* A missing one is a ReferenceError, or if `may_be_missing` undefined. */
js_value js_get_global(js_runtime *rt, js_key key, bool may_be_missing);
void js_set_global(js_runtime *rt, js_key key, js_value value, bool is_strict);
bool js_has_global(js_runtime *rt, js_key key);
bool js_delete_global(js_runtime *rt, js_key key);

/* The instructions declare_globals, init_global and set_hoisted_global. */
void js_declare_globals(js_runtime *rt, const js_unit *unit);
void js_init_global(js_runtime *rt, js_key key, js_value value);
void js_set_hoisted_global(js_runtime *rt, js_key key, js_value value);

JS_COLD _Noreturn void js_throw_undefined_variable(js_runtime *rt, js_key key);
JS_COLD _Noreturn void js_throw_uninitialized(js_runtime *rt, const char *name);

#endif
