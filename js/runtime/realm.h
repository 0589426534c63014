/* Realms, and their built-in objects, each made from a static table when it is first needed. */
#ifndef JS_RUNTIME_REALM_H
#define JS_RUNTIME_REALM_H

#include "runtime/function.h"

/* clang-format off */
/* X(NAME, name): JS_NAME is described by the js_builtin_spec js_name_builtin. The typed arrays are
 * in the order of js_element_kind. */
#define JS_BUILTINS(X)                                                                             \
    X(OBJECT, object) X(FUNCTION, function) X(ARRAY, array) X(STRING, string) X(NUMBER, number)    \
    X(BOOLEAN, boolean) X(SYMBOL, symbol) X(BIGINT, bigint) X(DATE, date) X(REGEXP, regexp)        \
    X(ERROR, error) X(TYPE_ERROR, type_error) X(RANGE_ERROR, range_error)                          \
    X(REFERENCE_ERROR, reference_error) X(SYNTAX_ERROR, syntax_error) X(EVAL_ERROR, eval_error)    \
    X(URI_ERROR, uri_error) X(AGGREGATE_ERROR, aggregate_error)                                    \
    X(MATH, math) X(JSON, json) X(REFLECT, reflect) X(PROXY, proxy) X(PROMISE, promise)            \
    X(MAP, map) X(SET, set) X(WEAK_MAP, weak_map) X(WEAK_SET, weak_set) X(WEAK_REF, weak_ref)      \
    X(FINALIZATION_REGISTRY, finalization_registry)                                                \
    X(ARRAY_BUFFER, array_buffer) X(DATA_VIEW, data_view) X(TYPED_ARRAY, typed_array)              \
    X(INT8_ARRAY, int8_array) X(UINT8_ARRAY, uint8_array)                                          \
    X(UINT8_CLAMPED_ARRAY, uint8_clamped_array) X(INT16_ARRAY, int16_array)                        \
    X(UINT16_ARRAY, uint16_array) X(INT32_ARRAY, int32_array) X(UINT32_ARRAY, uint32_array)        \
    X(FLOAT32_ARRAY, float32_array) X(FLOAT64_ARRAY, float64_array)                                \
    X(BIGINT64_ARRAY, bigint64_array) X(BIGUINT64_ARRAY, biguint64_array)                          \
    X(ITERATOR, iterator) X(ITERATOR_HELPER, iterator_helper)                                      \
    X(WRAPPED_ITERATOR, wrapped_iterator) X(ARRAY_ITERATOR, array_iterator)                        \
    X(STRING_ITERATOR, string_iterator) X(MAP_ITERATOR, map_iterator)                              \
    X(SET_ITERATOR, set_iterator) X(REGEXP_ITERATOR, regexp_iterator)                              \
    X(ASYNC_ITERATOR, async_iterator) X(ASYNC_FROM_SYNC, async_from_sync)                          \
    X(GENERATOR, generator) X(GENERATOR_FUNCTION, generator_function)                              \
    X(ASYNC_GENERATOR, async_generator) X(ASYNC_GENERATOR_FUNCTION, async_generator_function)      \
    X(ASYNC_FUNCTION, async_function)                                                              \
    X(GLOBAL_FUNCTIONS, global_functions) /* the global object gets a copy of each member */
/* clang-format on */

#define JS_BUILTIN_NAME(NAME, name) JS_##NAME,
typedef enum js_builtin { JS_BUILTINS(JS_BUILTIN_NAME) JS_BUILTIN_COUNT } js_builtin;
#undef JS_BUILTIN_NAME

/* ---- Describing built-ins ---- */

typedef enum js_member_kind {
    JS_KIND_METHOD,
    JS_KIND_GETTER,
    JS_KIND_SETTER, /* follows its getter */
    JS_KIND_CONSTANT,
    JS_KIND_TEXT,
    JS_KIND_ALIAS
} js_member_kind;

/* A table of these ends with {0}. A name such as "@@iterator" is a well-known symbol. */
typedef struct js_member {
    const char *name;
    union {
        js_native *call;
        double number;
        const char *text;
    };
    uint8_t kind, length, role;
    uint8_t cleared; /* attributes that it lacks, of those usual for its kind */
    int32_t variant;
} js_member;

/* After the length may come .variant, .role or .cleared. */
#define JS_METHOD(key, function, ...)                            \
    {                                                            \
        .name = (key), .call = (function), .length = __VA_ARGS__ \
    }
#define JS_GETTER(key, ...)                                        \
    {                                                              \
        .name = (key), .kind = JS_KIND_GETTER, .call = __VA_ARGS__ \
    }
#define JS_SETTER(key, ...)                                                     \
    {                                                                           \
        .name = (key), .kind = JS_KIND_SETTER, .length = 1, .call = __VA_ARGS__ \
    }
#define JS_CONSTANT(key, value)                                    \
    {                                                              \
        .name = (key), .kind = JS_KIND_CONSTANT, .number = (value) \
    }
#define JS_TEXT(key, ...)                                        \
    {                                                            \
        .name = (key), .kind = JS_KIND_TEXT, .text = __VA_ARGS__ \
    }
#define JS_TAG(tag) JS_TEXT("@@toStringTag", tag, .cleared = JS_WRITABLE)

/* The same value as an earlier member. */
#define JS_ALIAS(key, earlier)                                  \
    {                                                           \
        .name = (key), .kind = JS_KIND_ALIAS, .text = (earlier) \
    }

typedef struct js_builtin_objects {
    js_object *constructor; /* or NULL */
    js_object *prototype;   /* for Math and its kin, the object itself */
    js_shape *shape;        /* of its instances */
} js_builtin_objects;

struct js_builtin_spec {
    const char *name;
    bool is_global;
    bool has_no_prototype; /* its constructor lacks that property, as Proxy does */

    /* The prototype inherits from this one's. So does the constructor, unless this is JS_OBJECT. */
    js_builtin parent;
    js_class instance_class, prototype_class; /* both JS_CLASS_OBJECT by default */

    js_native *construct; /* or NULL for no constructor */
    uint8_t length;
    int32_t variant;
    const js_member *statics, *members; /* of the constructor and of the prototype; or NULL */

    /* Does the rest, with the built-in's realm current. It may ask for other built-ins, but for
     * none that needs this one, which is not yet published. It may replace `shape`. */
    void (*finish)(js_runtime *rt, js_builtin_objects *made);
};

void js_add_members(js_runtime *rt, js_object *object, const js_member *members);

/* ---- Realms ---- */

/* The place of a global variable, which sites keep. It holds the hole until it is initialized, and
 * for ever once the variable is deleted, hidden or made read-only. Pinned. */
typedef struct js_box {
    js_value value;
    js_realm *realm; /* not NULL while the value is a built-in that has yet to be made */
    js_builtin builtin;
    uint32_t write_count; /* see js_box_varies */
} js_box;

/* What a realm keeps for the built-ins and the interpreter. Each is the hole until they set it. */
typedef enum js_realm_slot {
    JS_REALM_THROWER,         /* %ThrowTypeError%; Function's `finish` sets it */
    JS_REALM_ARRAY_VALUES,    /* %Array.prototype.values%; Array's `finish` sets it */
    JS_REALM_ARRAY_TO_STRING, /* %Array.prototype.toString%, likewise */
    JS_REALM_ARRAY_EPOCH,     /* the watch_epoch at which Array was last found untouched */
    JS_REALM_OUT_OF_MEMORY,   /* the error that is thrown for it */
    JS_REALM_RESULT_SHAPE,    /* {value, done} */
    JS_REALM_ARGUMENTS_SHAPE,
    JS_REALM_SLOPPY_ARGUMENTS_SHAPE,
    JS_REALM_MAPPED_ARGUMENTS_SHAPE,
    JS_REALM_FORBIDDEN_CALLEE,
    JS_REALM_ARRAY_ITERATION_EPOCH,
    JS_REALM_FUNCTION_SHAPE,
    JS_REALM_NATIVE_SHAPE,
    JS_REALM_REGEXP_STATE,
    JS_REALM_MODULES,
    JS_REALM_SLOT_COUNT
} js_realm_slot;

/* Pinned. Every word is a value or a cell. */
struct js_realm {
    js_object *global;
    js_object *lexicals; /* the scripts' let, const and class variables, boxed as globals are */
    js_code *native_code;
    js_value slots[JS_REALM_SLOT_COUNT];
    js_shape *plain_shapes[JS_MAX_INLINE_SLOTS + 1]; /* by inline capacity, made on first use */
    js_builtin_objects builtins[JS_BUILTIN_COUNT];
};

/* Needs no current realm. */
js_realm *js_new_realm(js_runtime *rt);

void js_make_builtin(js_runtime *rt, js_realm *realm, js_builtin builtin);

JS_INLINE const js_builtin_objects *js_builtin_in(js_runtime *rt, js_realm *realm,
                                                  js_builtin builtin)
{
    if (JS_UNLIKELY(!realm->builtins[builtin].shape))
        js_make_builtin(rt, realm, builtin);
    return &realm->builtins[builtin];
}

/* In the current realm. */
JS_INLINE const js_builtin_objects *js_builtin_of(js_runtime *rt, js_builtin builtin)
{
    return js_builtin_in(rt, js_current_realm(rt), builtin);
}

JS_INLINE void js_set_realm_slot(js_runtime *rt, js_realm_slot slot, js_value value)
{
    js_realm *realm = js_current_realm(rt);
    js_store(rt, realm, &realm->slots[slot], value);
}

/* The one whose instances wrap a value that is neither an object, null nor undefined. */
js_builtin js_wrapper_builtin(js_value primitive);

/* A new instance of a built-in. */
JS_INLINE void *js_new_builtin(js_runtime *rt, js_builtin builtin)
{
    return js_new_instance(rt, js_builtin_of(rt, builtin)->shape);
}

/* GetPrototypeFromConstructor, as a shape like the built-in's own but for its prototype.
 * `new_target` may be undefined. */
js_shape *js_shape_for_new(js_runtime *rt, js_value new_target, js_builtin builtin);

/* OrdinaryCreateFromConstructor, for a native constructor. A TypeError without `new`. */
void *js_construct_builtin(js_runtime *rt, const js_frame *call, js_builtin builtin);

/* Throws that TypeError. */
void js_require_new(js_runtime *rt, const js_frame *call);

/* SpeciesConstructor. */
js_value js_species_constructor(js_runtime *rt, js_object *object, js_builtin fallback);

/* The getter of @@species, and @@iterator of an iterator. */
js_value js_return_this(js_runtime *rt, js_frame *call);

/* `this`, which must have that class. `expected` is for the message, such as "a Map". */
void *js_this_of_class(js_runtime *rt, const js_frame *call, js_class class, const char *expected);

#endif
