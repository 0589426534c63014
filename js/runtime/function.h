/* Functions, frames and calls. */
#ifndef JS_RUNTIME_FUNCTION_H
#define JS_RUNTIME_FUNCTION_H

#include "runtime/code.h"
#include "runtime/object.h"

/* The variables that inner functions capture. */
typedef struct js_scope {
    struct js_scope *parent;
    js_value slots[];
} js_scope;

/* Written in JavaScript. A script, an eval or a module runs as one too. */
typedef struct js_function {
    js_object object;
    js_routine *routine;
    js_scope *scope;
    js_shape *instance_shape; /* the root for `new`, or NULL; cleared when `prototype` changes */
} js_function;

/* The built-ins that lower layers recognize, to do their work without a call. */
typedef enum js_role {
    JS_ROLE_NONE,
    JS_ROLE_BOUND, /* its data are the target, `this` and the arguments */
    JS_ROLE_CALL,
    JS_ROLE_APPLY,
    JS_ROLE_EVAL,
    JS_ROLE_HAS_INSTANCE,
    JS_ROLE_ARRAY_VALUES,
    JS_ROLE_ARRAY_PUSH,
    JS_ROLE_ARRAY_POP,
    JS_ROLE_TYPED_ARRAY_LENGTH,
    JS_ROLE_CHAR_CODE_AT,
    JS_ROLE_CHAR_AT,
    JS_ROLE_IS_ARRAY,
    JS_ROLE_FROM_CHAR_CODE,
    JS_ROLE_MATH_FUNCTION, /* of one number: see js_library */
    JS_ROLE_MATH_POW,
    JS_ROLE_MATH_CEIL,
    JS_ROLE_MATH_ROUND,
    JS_ROLE_MATH_TRUNC,
    JS_ROLE_MATH_FROUND,
    JS_ROLE_MATH_CLZ32,
    JS_ROLE_MATH_FLOOR,
    JS_ROLE_MATH_ABS,
    JS_ROLE_MATH_SQRT,
    JS_ROLE_MATH_MIN,
    JS_ROLE_MATH_MAX,
    JS_ROLE_MATH_IMUL
} js_role;

/* Written in C. A proxy of either class has this layout too, with JS_PROXY_TARGET and
 * JS_PROXY_HANDLER as its data, which are null once it is revoked. */
typedef struct js_native_function {
    js_object object;
    js_routine *routine; /* its realm's `native_code` */
    js_native *call;     /* also for `new` */
    js_value name;       /* a string; with `length`, for when its properties are first needed */
    uint8_t length;
    uint8_t role;
    bool is_constructor;
    int32_t variant; /* tells apart the functions that share one `call` */
    js_value data[];
} js_native_function;

enum { JS_PROXY_TARGET, JS_PROXY_HANDLER };

/* Throws if it has been revoked. */
js_value js_proxy_target(js_runtime *rt, const js_object *proxy);

/* `name` is a string. The caller fills `data` with js_store. */
js_native_function *js_new_native(js_runtime *rt, js_native *call, js_value name, uint8_t length,
                                  uint32_t data_count);

/* An anonymous one, with a copy of `data`. */
js_value js_new_native_closure(js_runtime *rt, js_native *call, uint8_t length, uint32_t data_count,
                               const js_value *data);

js_function *js_new_closure(js_runtime *rt, js_routine *routine, js_scope *scope);

/* These two accept the hole. */
JS_INLINE bool js_is_native(js_value value, js_native *call)
{
    return value && js_has_class(value, JS_CLASS_NATIVE) &&
           ((js_native_function *)value)->call == call;
}

JS_INLINE bool js_has_role(js_value value, js_role role)
{
    return value && js_has_class(value, JS_CLASS_NATIVE) &&
           ((js_native_function *)value)->role == role;
}

JS_INLINE unsigned js_function_flags_of(const js_function *function)
{
    return function->routine->flags;
}

/* Compiles it if need be. */
js_code *js_code_of(js_runtime *rt, js_function *function);

js_shape *js_find_instance_shape(js_runtime *rt, js_object *new_target);

/* Of the object that a base constructor written in JavaScript starts with. */
JS_INLINE js_shape *js_instance_shape(js_runtime *rt, js_object *new_target)
{
    if (js_class_of(new_target) == JS_CLASS_FUNCTION && ((js_function *)new_target)->instance_shape)
        return ((js_function *)new_target)->instance_shape;
    return js_find_instance_shape(rt, new_target);
}

bool js_is_constructor(js_value value);

/* GetFunctionRealm. */
js_realm *js_function_realm(js_runtime *rt, js_object *function);

/* Its own `name` if that is a string and no accessor, or else the empty string. Runs no script. */
js_string *js_function_name(js_runtime *rt, js_object *function);

/* The name that SetFunctionName gives for `key`. `prefix`, such as "get ", may be empty. */
js_string *js_name_for_key(js_runtime *rt, js_key key, const char *prefix);

/* The text that it was defined by. */
js_string *js_function_source(js_runtime *rt, const js_function *function);

/* ---- Frames ----
 *
 * Frames lie one after another in rt->stack, which is traced as plain values: so each word of the
 * header is a cell, or looks like a number. */

enum {
    JS_FRAME_CONSTRUCTS = 1 << 0,  /* `new_target` is set */
    JS_FRAME_ENTRY = 1 << 1,       /* C called it, so the interpreter returns when it does */
    JS_FRAME_DISCARDS = 1 << 2,    /* the caller has no register for the result */
    JS_FRAME_COROUTINE = 1 << 3,   /* `coroutine` is set */
    JS_FRAME_HOSTED = 1 << 4,      /* see interp/tiers.h */
    JS_FRAME_STARTED = 1 << 5,     /* compiled code has handed it back */
    JS_FRAME_LOOPED = 1 << 6,      /* it has used up a loop budget */
    JS_FRAME_INVALIDATED = 1 << 7, /* see compiled.h */
    JS_FRAME_MARK = 1 << 30        /* always set, so that the word is no cell */
};

struct js_frame {
    js_value caller; /* hidden */
    js_value pc;     /* hidden: just past the instruction that last left the interpreter */
    union {
        struct {
            uint32_t argument_count;
            uint32_t flags;
        };
        uint64_t count_and_flags;
    };
    js_code *code;
    js_object *callee;
    union {
        js_value new_target;
        struct js_coroutine *coroutine;
    };

    /* `this`, then a native's arguments, or the registers of bytecode. If that has
     * `keeps_arguments`, all its arguments lie just before the frame. */
    js_value registers[];
};

enum { JS_MAX_ARGUMENTS = 1 << 20 }; /* fewer, if the stack has no room for them */

JS_INLINE js_value js_this(const js_frame *call)
{
    return call->registers[0];
}

JS_INLINE js_value js_argument(const js_frame *call, uint32_t index)
{
    return index < call->argument_count ? call->registers[1 + index] : JS_UNDEFINED;
}

JS_INLINE js_value *js_arguments(js_frame *call)
{
    return call->registers + 1;
}

/* Undefined in a plain call. */
JS_INLINE js_value js_new_target(const js_frame *call)
{
    return call->flags & JS_FRAME_CONSTRUCTS ? call->new_target : JS_UNDEFINED;
}

JS_INLINE js_native_function *js_callee(const js_frame *call)
{
    return (js_native_function *)call->callee;
}

JS_INLINE js_realm *js_current_realm(const js_runtime *rt)
{
    return rt->frame->code->routine.realm;
}

/* Pushes a frame that only makes `realm` the current one. js_pop_frame ends it, as does a throw. */
void js_push_realm(js_runtime *rt, js_realm *realm);

JS_INLINE void js_pop_frame(js_runtime *rt)
{
    rt->frame = js_unhide(rt->frame->caller);
}

/* ---- Calls. Each throws a TypeError if `callee` is not fit for it. ---- */

js_value js_call(js_runtime *rt, js_value callee, js_value this_value, uint32_t count,
                 const js_value *arguments);
js_object *js_construct(js_runtime *rt, js_value callee, js_value new_target, uint32_t count,
                        const js_value *arguments);
js_value js_invoke(js_runtime *rt, js_value base, js_key key, uint32_t count,
                   const js_value *arguments);

/* Stands for a count and a vector: js_call(rt, f, JS_UNDEFINED, JS_ARGUMENTS(a, b)). */
#define JS_ARGUMENTS(...) \
    sizeof(js_value[]){__VA_ARGS__} / sizeof(js_value), ((js_value[]){__VA_ARGS__})

/* Returns `value`, or throws a TypeError that says it is not a function. */
js_value js_require_callable(js_runtime *rt, js_value value);

#endif
