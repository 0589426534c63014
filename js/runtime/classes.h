/* The kinds of cell. A class is the id of a collector's type, and says how the cell is laid out. */
#ifndef JS_RUNTIME_CLASSES_H
#define JS_RUNTIME_CLASSES_H

/* clang-format off */
/* X(NAME, name): JS_CLASS_NAME is described by the js_class_spec js_name_class. */
#define JS_RUNTIME_CLASSES(X)                                                                      \
    X(FLAT_STRING, flat_string) X(INDIRECT_STRING, indirect_string) X(SYMBOL, symbol)              \
    X(BIGINT, bigint) X(BYTES, bytes) X(VALUES, values) X(WEAK_VALUES, weak_values)                \
    X(SHAPE, shape) X(ELEMENTS, elements) X(DICTIONARY, dictionary) X(ACCESSOR, accessor)          \
    X(BOX, box) X(SCOPE, scope) X(REALM, realm) X(SOURCE, source) X(ROUTINE, routine)              \
    X(CODE, code) X(COMPILED, compiled) X(OBJECT, object) X(ARRAY, array) X(ARGUMENTS, arguments)  \
    X(MAPPED_ARGUMENTS, mapped_arguments) X(VARIABLES, variables) X(ERROR, error)                  \
    X(WRAPPER, wrapper) X(STRING_WRAPPER, string_wrapper) X(COROUTINE, coroutine)

/* Those of the built-ins and the host. The callable ones come last. */
#define JS_LIBRARY_CLASSES(X)                                                                      \
    X(DATE, date) X(REGEXP, regexp) X(PATTERN, pattern) X(REGEXP_STATE, regexp_state)              \
    X(ARRAY_BUFFER, array_buffer) X(TYPED_ARRAY, typed_array) X(DATA_VIEW, data_view)              \
    X(MAP, map) X(SET, set) X(WEAK_MAP, weak_map) X(WEAK_SET, weak_set) X(WEAK_TABLE, weak_table)  \
    X(WEAK_REF, weak_ref) X(REGISTRY, registry) X(REGISTRATION, registration)                      \
    X(ARRAY_ITERATOR, array_iterator) X(STRING_ITERATOR, string_iterator)                          \
    X(MAP_ITERATOR, map_iterator) X(SET_ITERATOR, set_iterator)                                    \
    X(REGEXP_ITERATOR, regexp_iterator) X(ITERATOR_HELPER, iterator_helper)                        \
    X(WRAPPED_ITERATOR, wrapped_iterator) X(ASYNC_FROM_SYNC, async_from_sync)                      \
    X(PROMISE, promise) X(REACTION, reaction) X(GENERATOR, generator)                              \
    X(ASYNC_GENERATOR, async_generator) X(MODULE, module) X(NAMESPACE, namespace)                  \
    X(HOST_OBJECT, host_object) X(PROXY, proxy)                                                    \
    X(CALLABLE_PROXY, callable_proxy)

#define JS_FUNCTION_CLASSES(X) X(NATIVE, native) X(FUNCTION, function)

#define JS_CLASSES(X) JS_RUNTIME_CLASSES(X) JS_LIBRARY_CLASSES(X) JS_FUNCTION_CLASSES(X)
/* clang-format on */

#define JS_CLASS_NAME(NAME, name) JS_CLASS_##NAME,
typedef enum js_class { JS_NO_CLASS, JS_CLASSES(JS_CLASS_NAME) JS_CLASS_COUNT } js_class;
#undef JS_CLASS_NAME

#define JS_FIRST_CALLABLE_CLASS JS_CLASS_CALLABLE_PROXY

#endif
