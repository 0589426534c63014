/* The keys that every runtime makes at its start: JS_KEY(rt, length), JS_KEY(rt, symbol_iterator).
 * They are for paths that matter; js_key_of_ascii serves the rest. */
#ifndef JS_RUNTIME_NAMES_H
#define JS_RUNTIME_NAMES_H

/* clang-format off */
/* The first are the results of typeof, in the order of js_type_test. */
#define JS_NAMES(X)                                                                                \
    X(undefined) X(object) X(boolean) X(number) X(string) X(symbol) X(bigint) X(function)          \
    X(length) X(name) X(prototype) X(constructor) X(callee) X(message) X(cause) X(stack)           \
    X(toString) X(valueOf) X(toJSON) X(default) X(null) X(join) X(raw)                             \
    X(value) X(writable) X(enumerable) X(configurable) X(get) X(set) X(has) X(add) X(size)         \
    X(done) X(next) X(return) X(throw) X(then) X(resolve) X(apply) X(construct)                    \
    X(lastIndex) X(index) X(input) X(groups) X(exec) X(flags) X(source) X(interrupted)                     \
    X(stackTraceLimit)

#define JS_WELL_KNOWN_SYMBOLS(X)                                                                   \
    X(asyncIterator) X(hasInstance) X(isConcatSpreadable) X(iterator) X(match) X(matchAll)         \
    X(replace) X(search) X(species) X(split) X(toPrimitive) X(toStringTag) X(unscopables)

enum {
#define X(name) JS_KEY_##name,
    JS_NAMES(X)
#undef X
#define X(name) JS_KEY_symbol_##name,
    JS_WELL_KNOWN_SYMBOLS(X)
#undef X
    JS_KEY_COUNT,
    JS_FIRST_SYMBOL_KEY = JS_KEY_symbol_asyncIterator
};
/* clang-format on */

/* A key that is no index is also the string or the symbol itself, as a value. */
#define JS_KEY(rt, name) ((rt)->roots.keys[JS_KEY_##name])

#endif
