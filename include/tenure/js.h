/* The JavaScript engine. A script reaches no file, network or process unless the host gives it one.
 *
 * 1. A value in a local variable or an argument needs no care: it stays alive and in place. One
 *    kept anywhere else, even in an array from malloc, takes a handle or a slot. The text that a
 *    call returns likewise lives while a local variable points into it.
 * 2. A call that fails returns TN_JS_EXCEPTION, or where it says so NULL or false, and leaves an
 *    exception for tn_js_catch. Any call may fail for lack of memory. Nothing jumps past the host.
 * 3. A call that is given TN_JS_EXCEPTION fails at once and leaves the exception as it is. So calls
 *    can be nested, and only the last result checked.
 * 4. Runtimes share nothing, values included. One thread uses a runtime at a time.
 *
 * Text is UTF-8. What is invalid in it becomes U+FFFD, as does a lone surrogate on the way out.
 */
#ifndef TENURE_JS_H
#define TENURE_JS_H

#include <tenure/tenure.h>

#include <stdio.h>

typedef struct tn_js tn_js;
typedef uint64_t tn_js_value;

#define TN_JS_EXCEPTION ((tn_js_value)0)
#define TN_JS_NULL ((tn_js_value)2)
#define TN_JS_FALSE ((tn_js_value)6)
#define TN_JS_TRUE ((tn_js_value)7)
#define TN_JS_UNDEFINED ((tn_js_value)10)

/* ---- Runtimes ---- */

typedef enum tn_js_stage {
    TN_JS_TOKENS = 1,
    TN_JS_AST = 2,
    TN_JS_SCOPES = 4,
    TN_JS_BYTECODE = 8
} tn_js_stage;

typedef struct tn_js_options {
    /* Over all that the runtime holds: objects, buffers, syntax trees and code. Reaching it throws
     * an error that scripts can catch, and the runtime works afterwards. By default only the
     * objects have a limit, which is that of tn_gc_options. */
    size_t limit_bytes;

    const char *name;
    tn_pool *pool;     /* for the objects alone, such as tn_cage_of(TN_KIND_VALUE)->pool */
    tn_budget *budget; /* pays for all that it holds, so one limit can hold over many runtimes */

    size_t stack_bytes;   /* for the frames of scripts, and so how deep they can recurse */
    size_t pause_goal_us; /* as in tn_gc_options, but the default is 10,000 */

    /* Words for the compiler to machine code, such as "off" or "trace,perf-map": see docs/jit.md.
     * One that is unknown fails with EINVAL, and a line on standard error. */
    const char *jit;

    /* Returns, as a string, the one name of the module that `specifier` means in the script or
     * module named `referrer`, which may be NULL. By default the specifier is the name. */
    tn_js_value (*resolve_module)(tn_js *js, const char *specifier, const char *referrer);

    /* Returns tn_js_compile of the module with that name, which each realm asks for once. By
     * default nothing can be imported. */
    tn_js_value (*load_module)(tn_js *js, const char *name);

    /* Told by tn_js_run_jobs of a rejected promise that has no handler when the jobs run out. By
     * default that call fails, with the reason as its exception. */
    void (*on_unhandled_rejection)(tn_js *js, tn_js_value promise, tn_js_value reason);

    void *context; /* for tn_js_context */
} tn_js_options;

TN_API tn_js *tn_impl_js_create(const tn_js_options *options, size_t options_size);

/* Returns a runtime with one realm, which the calling thread has entered; or NULL, with errno
 * set. A limit that is too low to start in gives ENOMEM. */
static inline tn_js *tn_js_create(const tn_js_options *options)
{
    return tn_impl_js_create(options, sizeof *options);
}

/* Frees `js`, which may be NULL, with its values and handles, and runs the finalizers that are
 * left. No script is running, and no other thread has entered it. */
TN_API void tn_js_destroy(tn_js *js);

/* To move a runtime, one thread leaves it and another enters it. The values in the first's local
 * variables are then stale. Entering returns false when memory runs out.
 *
 * `stack` is NULL on a thread's own stack. A fiber is registered with tn_js_gc and reached by
 * tn_fiber_switch; after each switch, enter again with the lowest address of the stack now in use.
 * While a fiber is suspended inside a host function, nothing else may use the runtime. */
TN_API bool tn_js_enter(tn_js *js, const void *stack);
TN_API void tn_js_leave(tn_js *js);

TN_API void *tn_js_context(const tn_js *js);

/* For tn_usage_read, which gives the figures of the runtime's zones, heaps and collected heap, and
 * for tn_budget_set_limit. */
TN_API tn_budget *tn_js_budget(const tn_js *js);

/* For tn_gc_stats_read, and for fibers. On the runtime's thread, tn_gc_current of it is the mutator
 * for tn_snapshot_write, tn_retainers_write and tn_gc_blocking. */
TN_API tn_gc *tn_js_gc(const tn_js *js);

/* Collects everything now. It is never needed. */
TN_API void tn_js_collect(tn_js *js);

/* Stops the running script, which cannot catch that, and each later one until tn_js_resume. Any
 * thread, or a signal handler. */
TN_API void tn_js_interrupt(tn_js *js);
TN_API void tn_js_resume(tn_js *js);

/* ---- Realms ----
 *
 * A realm is a global object with its own built-ins. Values pass freely between the realms of one
 * runtime. Calls work in the current realm, which in a host function is the one that made it. */

/* Returns the current realm's global object. */
TN_API tn_js_value tn_js_global(tn_js *js);

/* Returns the global object of a new realm. */
TN_API tn_js_value tn_js_new_realm(tn_js *js);

/* Makes the realm of `global` current, until tn_js_pop_realm or the host function's return. Returns
 * false if it fails. A pop with no push does nothing. */
TN_API bool tn_js_push_realm(tn_js *js, tn_js_value global);
TN_API void tn_js_pop_realm(tn_js *js);

/* ---- Scripts and modules ---- */

typedef struct tn_js_source_options {
    const char *name; /* for stack traces, and for resolving imports; copied whole */
    size_t size;      /* by default the text ends at a null byte; or TN_ZERO */
    bool is_module;
    bool is_strict; /* as if the script began with "use strict" */

    /* Becomes a module's import.meta, and loses its prototype. By default that is empty. */
    tn_js_value meta;

    /* If not NULL, is told whether the text only ended too soon, so a prompt may ask for more. */
    bool *is_incomplete;

    unsigned print; /* the tn_js_stages to write out while compiling it... */
    FILE *print_to; /* ...by default to standard output */
} tn_js_source_options;

TN_API tn_js_value tn_impl_js_compile(tn_js *js, const char *text,
                                      const tn_js_source_options *options, size_t options_size);

/* Returns a function that runs `text`, or fails with its syntax error. The text is copied, and
 * read as by tn_js_decode.
 *
 * For a script, the function returns its completion value. For a module, it loads and links the
 * imports, starts to evaluate, and returns a promise of the namespace: see tn_js_run_jobs. */
static inline tn_js_value tn_js_compile(tn_js *js, const char *text,
                                        const tn_js_source_options *options)
{
    return tn_impl_js_compile(js, text, options, sizeof *options);
}

/* ---- Exceptions ---- */

typedef enum tn_js_error_kind {
    TN_JS_ERROR,
    TN_JS_TYPE_ERROR,
    TN_JS_RANGE_ERROR,
    TN_JS_REFERENCE_ERROR,
    TN_JS_SYNTAX_ERROR
} tn_js_error_kind;

/* Both return TN_JS_EXCEPTION, for a host function to return. The format is printf's. */
TN_API tn_js_value tn_js_throw(tn_js *js, tn_js_value exception);
TN_API __attribute__((format(printf, 3, 4))) tn_js_value
tn_js_throw_error(tn_js *js, tn_js_error_kind kind, const char *format, ...);

/* Takes the exception of the last call that failed. For an interrupt it is TN_JS_EXCEPTION. */
TN_API tn_js_value tn_js_catch(tn_js *js);

/* Returns lines about what tn_js_catch gave: the file, line and column, the source line with a
 * caret, `Name: message` and the stack. Never NULL. */
TN_API const char *tn_js_exception_text(tn_js *js, tn_js_value exception);

/* ---- Values ---- */

typedef enum tn_js_type {
    TN_JS_TYPEOF_UNDEFINED,
    TN_JS_TYPEOF_OBJECT,
    TN_JS_TYPEOF_BOOLEAN,
    TN_JS_TYPEOF_NUMBER,
    TN_JS_TYPEOF_STRING,
    TN_JS_TYPEOF_SYMBOL,
    TN_JS_TYPEOF_BIGINT,
    TN_JS_TYPEOF_FUNCTION,
    TN_JS_TYPEOF_NULL,
    TN_JS_TYPEOF_EXCEPTION
} tn_js_type;

TN_API tn_js_type tn_js_type_of(tn_js_value value);

static inline tn_js_value tn_js_boolean(bool truth)
{
    return truth ? TN_JS_TRUE : TN_JS_FALSE;
}

TN_API tn_js_value tn_js_number(double number);
TN_API tn_js_value tn_js_bigint(tn_js *js, int64_t number);
TN_API tn_js_value tn_js_string(tn_js *js, const char *text);
TN_API tn_js_value tn_js_sized_string(tn_js *js, const char *text, size_t size);

/* For a file's contents: a byte order mark is dropped, and may say that the rest is UTF-16. */
TN_API tn_js_value tn_js_decode(tn_js *js, const char *bytes, size_t size);

/* These convert as the language does, so the last three can run a script. Those fail with false or
 * NULL. A BigInt wraps to 64 bits. The text ends in a null byte, which `size`, if that is not NULL,
 * leaves out. */
TN_API bool tn_js_is_truthy(tn_js_value value);
TN_API bool tn_js_to_number(tn_js *js, tn_js_value value, double *number);
TN_API bool tn_js_to_bigint(tn_js *js, tn_js_value value, int64_t *number);
TN_API const char *tn_js_to_text(tn_js *js, tn_js_value value, size_t *size);

/* Returns a string that shows `value` to a reader. Runs no getter, proxy trap or other script. */
TN_API tn_js_value tn_js_inspect(tn_js *js, tn_js_value value);

/* Returns the string that console.log prints for those arguments. */
TN_API tn_js_value tn_js_format(tn_js *js, size_t count, const tn_js_value *arguments);

/* ---- Objects ----
 *
 * Reading and writing are as in strict code. The calls that change an object return it. */

TN_API tn_js_value tn_js_new_object(tn_js *js);

/* `elements` has `count` values, so it may be NULL only if that is 0. */
TN_API tn_js_value tn_js_new_array(tn_js *js, size_t count, const tn_js_value *elements);

TN_API tn_js_value tn_js_get(tn_js *js, tn_js_value object, const char *name);
TN_API tn_js_value tn_js_set(tn_js *js, tn_js_value object, const char *name, tn_js_value value);

/* `object[key]`, for an index, a symbol or any other key. */
TN_API tn_js_value tn_js_get_at(tn_js *js, tn_js_value object, tn_js_value key);
TN_API tn_js_value tn_js_set_at(tn_js *js, tn_js_value object, tn_js_value key, tn_js_value value);

/* As Object.keys. */
TN_API tn_js_value tn_js_keys(tn_js *js, tn_js_value object);

/* These define a property as the built-ins have theirs, which is not enumerable. The getter and the
 * setter are each a function or undefined. */
TN_API tn_js_value tn_js_define(tn_js *js, tn_js_value object, const char *name, tn_js_value value);
TN_API tn_js_value tn_js_define_accessor(tn_js *js, tn_js_value object, const char *name,
                                         tn_js_value getter, tn_js_value setter);

/* ---- Functions ---- */

TN_API tn_js_value tn_js_call(tn_js *js, tn_js_value function, tn_js_value this_value, size_t count,
                              const tn_js_value *arguments);
TN_API tn_js_value tn_js_construct(tn_js *js, tn_js_value constructor, size_t count,
                                   const tn_js_value *arguments);

/* Compiles `text` and runs it. */
static inline tn_js_value tn_js_eval(tn_js *js, const char *text,
                                     const tn_js_source_options *options)
{
    return tn_js_call(js, tn_js_compile(js, text, options), TN_JS_UNDEFINED, 0, NULL);
}

typedef struct tn_js_arguments {
    size_t count;
    const tn_js_value *values;
    tn_js_value this_value;
    tn_js_value new_target; /* undefined in a plain call */
    void *context;          /* the function's */
} tn_js_arguments;

static inline tn_js_value tn_js_argument(const tn_js_arguments *arguments, size_t index)
{
    return index < arguments->count ? arguments->values[index] : TN_JS_UNDEFINED;
}

/* Returns the result, or TN_JS_EXCEPTION to throw what the last call that failed left, which is a
 * TypeError if none did. It may call anything here but tn_js_destroy, and must return. */
typedef tn_js_value tn_js_callback(tn_js *js, const tn_js_arguments *arguments);

TN_API tn_js_value tn_js_new_function(tn_js *js, const char *name, tn_js_callback *callback,
                                      void *context);

/* Defines a new function, with no context, as a property. */
static inline tn_js_value tn_js_define_function(tn_js *js, tn_js_value object, const char *name,
                                                tn_js_callback *callback)
{
    return tn_js_define(js, object, name, tn_js_new_function(js, name, callback, NULL));
}

/* ---- Host classes ---- */

/* It outlasts the runtime, and its address tells its instances from all other values. */
typedef struct tn_js_class {
    const char *name; /* required */

    /* How many values each instance keeps. Unlike handles, slots keep nothing alive once the
     * instance is unreachable, so a cycle through them is collected. They start undefined. */
    unsigned slot_count;

    /* Frees an instance's data, during a collection and perhaps on another thread. It uses no value
     * and calls nothing here. May be NULL. */
    void (*finalize)(void *data);
} tn_js_class;

TN_API tn_js_value tn_impl_js_new_class(tn_js *js, const tn_js_class *host_class, size_t class_size,
                                        tn_js_callback *construct, void *context);
TN_API tn_js_value tn_impl_js_new_instance(tn_js *js, const tn_js_class *host_class,
                                           size_t class_size, tn_js_value constructor, void *data);

/* Returns a constructor, with an empty `prototype` for methods. Scripts may extend it. `construct`
 * is called only by `new`, and returns an object. */
static inline tn_js_value tn_js_new_class(tn_js *js, const tn_js_class *host_class,
                                          tn_js_callback *construct, void *context)
{
    return tn_impl_js_new_class(js, host_class, sizeof *host_class, construct, context);
}

/* Returns an instance that inherits from the `prototype` of `constructor`: that is `new_target` in
 * `construct`, and may be undefined. It owns `data`, which is finalized at once on failure. */
static inline tn_js_value tn_js_new_instance(tn_js *js, const tn_js_class *host_class,
                                             tn_js_value constructor, void *data)
{
    return tn_impl_js_new_instance(js, host_class, sizeof *host_class, constructor, data);
}

/* Returns the data of `value`; or NULL, with a TypeError, if it is no instance of that class. So
 * data that is itself NULL cannot be told from a failure. */
TN_API void *tn_js_data(tn_js *js, tn_js_value value, const tn_js_class *host_class);

TN_API tn_js_value tn_js_get_slot(tn_js *js, tn_js_value instance, unsigned slot);
TN_API tn_js_value tn_js_set_slot(tn_js *js, tn_js_value instance, unsigned slot,
                                  tn_js_value value);

/* Says how much memory the instance's data now holds, so that collections keep pace with it. */
TN_API tn_js_value tn_js_set_external_bytes(tn_js *js, tn_js_value instance, size_t bytes);

/* Keeps `value` alive up to this point. Call it after the last use of an instance's data or of a
 * buffer's bytes, if a call in between could collect and nothing else refers to the value. */
static inline void tn_js_keep_alive(tn_js_value value)
{
    tn_keep_alive((const void *)value);
}

/* ---- Buffers ---- */

/* Returns a Uint8Array with a copy of `bytes`, or for NULL with zeros. */
TN_API tn_js_value tn_js_new_bytes(tn_js *js, const void *bytes, size_t size);

/* Returns the memory of an ArrayBuffer, a typed array or a DataView, or fails with NULL. Host and
 * script share it, and it stays in place until the buffer is detached or dies. `size` may be NULL.
 */
TN_API void *tn_js_bytes(tn_js *js, tn_js_value value, size_t *size);

/* Frees that memory, of the whole buffer. Scripts then find it empty. */
TN_API tn_js_value tn_js_detach(tn_js *js, tn_js_value value);

/* ---- Handles ---- */

/* Keeps a value alive until it is destroyed, and can be kept anywhere. */
typedef struct tn_js_handle tn_js_handle;

/* The first fails with NULL, and given that, the second fails in turn. */
TN_API tn_js_handle *tn_js_handle_create(tn_js *js, tn_js_value value);
TN_API tn_js_value tn_js_handle_get(tn_js *js, const tn_js_handle *handle);

/* `handle` may be NULL. */
TN_API void tn_js_handle_destroy(tn_js *js, tn_js_handle *handle);

/* ---- Promises and jobs ---- */

/* Returns a promise, and gives the two functions that settle it. */
TN_API tn_js_value tn_js_new_promise(tn_js *js, tn_js_value *resolve, tn_js_value *reject);

/* Returns false while `promise` is pending. Otherwise `*result` is its value, or TN_JS_EXCEPTION
 * with its reason thrown, which counts as handling it. Any other value is its own result. */
TN_API bool tn_js_is_settled(tn_js *js, tn_js_value promise, tn_js_value *result);

/* Adds a call of `function` to the jobs, as queueMicrotask does. Returns undefined. */
TN_API tn_js_value tn_js_add_job(tn_js *js, tn_js_value function);

/* Runs jobs, and FinalizationRegistry's callbacks, until none is left, and returns undefined. Call
 * it after each script or callback. If it fails, the next call goes on with the rest. */
TN_API tn_js_value tn_js_run_jobs(tn_js *js);

#endif
