/* Proxy. Each internal method calls the handler's trap, if it has one, and then checks the answer
 * against what the target can never take back: a property that is not configurable, and the keys
 * and prototype of an object that is not extensible. */
#include "builtins/library.h"
#include "builtins/map_table.h"
#include "builtins/properties.h"

typedef struct trap {
    js_key name;
    js_value function; /* or undefined */
    js_value handler;
    js_object *target;
} trap;

/* A target may be a proxy too, to any depth. */
JS_INLINE trap find_trap(js_runtime *rt, const js_object *proxy, js_key name)
{
    const js_value *data = ((const js_native_function *)proxy)->data;
    trap found = {.name = name,
                  .handler = data[JS_PROXY_HANDLER],
                  .target = js_as_object(data[JS_PROXY_TARGET])};
    js_check_stack(rt);
    js_poll(rt);
    if (found.handler == JS_NULL)
        js_throw_type_error(rt, "Cannot perform %s on a proxy that has been revoked",
                            js_describe_key(rt, name));
    found.function = js_get_method(rt, found.handler, name);
    return found;
}

static trap find_rare_trap(js_runtime *rt, const js_object *proxy, const char *name)
{
    return find_trap(rt, proxy, js_key_of_ascii(rt, name));
}

static js_value call_on_target(js_runtime *rt, const trap *found)
{
    return js_call(rt, found->function, found->handler, JS_ARGUMENTS(js_cell(found->target)));
}

/* With the target, the key, and the first `extra_count` of two more arguments. */
static js_value call_on_key(js_runtime *rt, const trap *found, js_key key, uint32_t extra_count,
                            js_value first, js_value second)
{
    js_value arguments[] = {js_cell(found->target), js_key_to_value(rt, key), first, second};
    return js_call(rt, found->function, found->handler, 2 + extra_count, arguments);
}

/* `key` may be the hole. */
static JS_COLD _Noreturn void refuse(js_runtime *rt, const trap *found, js_key key,
                                     const char *fault)
{
    const char *name = js_describe_key(rt, found->name);
    if (key)
        js_throw_type_error(rt, "The proxy's %s trap, for '%s', %s", name, js_describe_key(rt, key),
                            fault);
    js_throw_type_error(rt, "The proxy's %s trap %s", name, fault);
}

/* ---- Prototypes and extensibility ---- */

static void check_prototype(js_runtime *rt, const trap *found, const js_object *prototype)
{
    if (!js_is_extensible(rt, found->target) && js_get_prototype(rt, found->target) != prototype)
        refuse(rt, found, JS_HOLE, "misreported the prototype of a target that is not extensible");
}

static js_object *get_prototype(js_runtime *rt, js_object *proxy)
{
    trap found = find_rare_trap(rt, proxy, "getPrototypeOf");
    if (found.function == JS_UNDEFINED)
        return js_get_prototype(rt, found.target);
    js_object *prototype = js_require_prototype(rt, call_on_target(rt, &found));
    check_prototype(rt, &found, prototype);
    return prototype;
}

static bool set_prototype(js_runtime *rt, js_object *proxy, js_object *prototype)
{
    trap found = find_rare_trap(rt, proxy, "setPrototypeOf");
    if (found.function == JS_UNDEFINED)
        return js_set_prototype(rt, found.target, prototype);
    js_value arguments[] = {js_cell(found.target), js_cell_or(prototype, JS_NULL)};
    if (!js_to_boolean(js_call(rt, found.function, found.handler, 2, arguments)))
        return false;
    check_prototype(rt, &found, prototype);
    return true;
}

static bool is_extensible(js_runtime *rt, js_object *proxy)
{
    trap found = find_rare_trap(rt, proxy, "isExtensible");
    if (found.function == JS_UNDEFINED)
        return js_is_extensible(rt, found.target);
    bool answer = js_to_boolean(call_on_target(rt, &found));
    if (answer != js_is_extensible(rt, found.target))
        refuse(rt, &found, JS_HOLE, "disagreed with its target");
    return answer;
}

static bool prevent_extensions(js_runtime *rt, js_object *proxy)
{
    trap found = find_rare_trap(rt, proxy, "preventExtensions");
    if (found.function == JS_UNDEFINED)
        return js_prevent_extensions(rt, found.target);
    bool answer = js_to_boolean(call_on_target(rt, &found));
    if (answer && js_is_extensible(rt, found.target))
        refuse(rt, &found, JS_HOLE, "left its target extensible");
    return answer;
}

/* ---- Properties ---- */

static void check_absent(js_runtime *rt, const trap *found, js_key key)
{
    js_descriptor current;
    if (!js_get_own(rt, found->target, key, &current))
        return;
    if (!(current.attributes & JS_CONFIGURABLE))
        refuse(rt, found, key, "denied a property that is not configurable");
    if (!js_is_extensible(rt, found->target))
        refuse(rt, found, key, "denied a property of a target that is not extensible");
}

static bool denies(const js_descriptor *descriptor, unsigned attribute)
{
    return descriptor->given & ~descriptor->attributes & attribute;
}

/* `current` is the target's property, or NULL. */
static void check_claim(js_runtime *rt, const trap *found, js_key key, const js_descriptor *claim,
                        const js_descriptor *current, bool is_target_extensible)
{
    if (!current && !is_target_extensible)
        refuse(rt, found, key, "claimed a new property of a target that is not extensible");
    if (current && !js_descriptor_allows(rt, current, claim))
        refuse(rt, found, key, "contradicted a property that is not configurable");
    bool is_fixed = current && !(current->attributes & JS_CONFIGURABLE);
    if (!is_fixed && denies(claim, JS_CONFIGURABLE))
        refuse(rt, found, key, "claimed that it is not configurable, unlike the target");
    if (is_fixed && current->attributes & JS_WRITABLE && denies(claim, JS_WRITABLE))
        refuse(rt, found, key, "claimed that it is not writable, unlike the target");
}

/* CompletePropertyDescriptor. */
static void complete(js_descriptor *descriptor)
{
    descriptor->given |= JS_ENUMERABLE | JS_CONFIGURABLE;
    if (js_is_accessor_descriptor(descriptor)) {
        descriptor->getter = descriptor->getter ? descriptor->getter : JS_UNDEFINED;
        descriptor->setter = descriptor->setter ? descriptor->setter : JS_UNDEFINED;
    } else {
        descriptor->value = descriptor->value ? descriptor->value : JS_UNDEFINED;
        descriptor->given |= JS_WRITABLE;
    }
}

static bool get_own(js_runtime *rt, js_object *proxy, js_key key, js_descriptor *claim)
{
    trap found = find_rare_trap(rt, proxy, "getOwnPropertyDescriptor");
    if (found.function == JS_UNDEFINED)
        return js_get_own(rt, found.target, key, claim);
    js_value answer = call_on_key(rt, &found, key, 0, JS_HOLE, JS_HOLE);
    if (answer == JS_UNDEFINED) {
        check_absent(rt, &found, key);
        return false;
    }
    if (!js_is_object(answer))
        refuse(rt, &found, key, "returned neither an object nor undefined");

    js_descriptor current;
    bool exists = js_get_own(rt, found.target, key, &current);
    bool is_target_extensible = js_is_extensible(rt, found.target);
    *claim = js_to_descriptor(rt, answer);
    complete(claim);
    check_claim(rt, &found, key, claim, exists ? &current : NULL, is_target_extensible);
    return true;
}

static bool define_own(js_runtime *rt, js_object *proxy, js_key key, const js_descriptor *wanted)
{
    trap found = find_rare_trap(rt, proxy, "defineProperty");
    if (found.function == JS_UNDEFINED)
        return js_define_own(rt, found.target, key, wanted);
    if (!js_to_boolean(call_on_key(rt, &found, key, 1, js_from_descriptor(rt, wanted), JS_HOLE)))
        return false;
    js_descriptor current;
    const js_descriptor *actual = js_get_own(rt, found.target, key, &current) ? &current : NULL;
    check_claim(rt, &found, key, wanted, actual, js_is_extensible(rt, found.target));
    return true;
}

static bool has(js_runtime *rt, js_object *proxy, js_key key)
{
    trap found = find_trap(rt, proxy, JS_KEY(rt, has));
    if (found.function == JS_UNDEFINED)
        return js_has(rt, found.target, key);
    if (js_to_boolean(call_on_key(rt, &found, key, 0, JS_HOLE, JS_HOLE)))
        return true;
    check_absent(rt, &found, key);
    return false;
}

static bool delete_own(js_runtime *rt, js_object *proxy, js_key key)
{
    trap found = find_rare_trap(rt, proxy, "deleteProperty");
    if (found.function == JS_UNDEFINED)
        return js_delete(rt, found.target, key);
    if (!js_to_boolean(call_on_key(rt, &found, key, 0, JS_HOLE, JS_HOLE)))
        return false;
    check_absent(rt, &found, key);
    return true;
}

/* For a value that was read or written. */
static void check_value(js_runtime *rt, const trap *found, js_key key, js_value value,
                        bool is_written)
{
    js_descriptor current;
    if (!js_get_own(rt, found->target, key, &current) || current.attributes & JS_HIDDEN)
        return;
    if (current.value && !js_same_value(rt, value, current.value))
        refuse(rt, found, key, "contradicted a value that cannot change");
    if (is_written && current.setter == JS_UNDEFINED)
        refuse(rt, found, key, "wrote to a property that can have no setter");
    if (!is_written && current.getter == JS_UNDEFINED && value != JS_UNDEFINED)
        refuse(rt, found, key, "gave a value to a property that can have no getter");
}

static js_value get(js_runtime *rt, js_object *proxy, js_key key, js_value receiver)
{
    trap found = find_trap(rt, proxy, JS_KEY(rt, get));
    if (found.function == JS_UNDEFINED)
        return js_get_with(rt, found.target, key, receiver);
    js_value value = call_on_key(rt, &found, key, 1, receiver, JS_HOLE);
    check_value(rt, &found, key, value, false);
    return value;
}

static bool set(js_runtime *rt, js_object *proxy, js_key key, js_value value, js_value receiver)
{
    trap found = find_trap(rt, proxy, JS_KEY(rt, set));
    if (found.function == JS_UNDEFINED)
        return js_set_with(rt, found.target, key, value, receiver);
    if (!js_to_boolean(call_on_key(rt, &found, key, 2, value, receiver)))
        return false;
    check_value(rt, &found, key, value, true);
    return true;
}

/* ---- Keys. The bits of an index key are those of some int, so a set can hold any key. ---- */

static js_list read_keys(js_runtime *rt, js_value answer)
{
    js_object *source = js_require_object(rt, answer, "The result of a proxy's ownKeys trap");
    js_list keys = {0};
    int64_t length = js_length_of(rt, source);
    for (int64_t i = 0; i < length; i++) {
        js_poll(rt);
        js_value key = js_get_index(rt, source, i);
        if (!js_is_string(key) && !js_is_symbol(key))
            js_throw_type_error(rt, "A key must be a string or a symbol, not %s",
                                js_describe(rt, key));
        js_list_add(rt, &keys, js_to_key(rt, key));
    }
    return keys;
}

static void check_keys(js_runtime *rt, const trap *found, js_map *listed)
{
    bool is_closed = !js_is_extensible(rt, found->target);
    js_list actual = js_own_keys(rt, found->target);
    js_key omitted = JS_HOLE;
    for (uint32_t i = 0; i < actual.count; i++) {
        js_key key = actual.items[i];
        js_descriptor current;
        js_poll(rt);
        bool is_fixed =
            js_get_own(rt, found->target, key, &current) && !(current.attributes & JS_CONFIGURABLE);
        if ((is_fixed || is_closed) && !js_map_delete(rt, listed, key))
            omitted = key;
    }
    if (omitted)
        refuse(rt, found, omitted, "left out a key that the target cannot hide");
    if (is_closed && listed->size)
        refuse(rt, found, JS_HOLE, "added keys to a target that is not extensible");
}

static js_list own_keys(js_runtime *rt, js_object *proxy)
{
    trap found = find_rare_trap(rt, proxy, "ownKeys");
    if (found.function == JS_UNDEFINED)
        return js_own_keys(rt, found.target);
    js_list keys = read_keys(rt, call_on_target(rt, &found));
    js_map *listed = js_new_builtin(rt, JS_SET);
    for (uint32_t i = 0; i < keys.count; i++) {
        js_poll(rt);
        if (!js_set_add(rt, listed, keys.items[i]))
            refuse(rt, &found, keys.items[i], "listed it twice");
    }
    check_keys(rt, &found, listed);
    return keys;
}

/* ---- Calls ---- */

static js_value forward_call(js_runtime *rt, js_frame *call)
{
    trap found = find_trap(rt, call->callee, JS_KEY(rt, apply));
    js_value target = js_cell(found.target);
    if (found.function == JS_UNDEFINED)
        return js_call(rt, target, js_this(call), call->argument_count, js_arguments(call));
    js_value arguments = js_cell(js_new_array_of(rt, js_arguments(call), call->argument_count));
    return js_call(rt, found.function, found.handler,
                   JS_ARGUMENTS(target, js_this(call), arguments));
}

static js_value forward_construct(js_runtime *rt, js_frame *call)
{
    trap found = find_trap(rt, call->callee, JS_KEY(rt, construct));
    js_value target = js_cell(found.target);
    if (found.function == JS_UNDEFINED)
        return js_cell(
            js_construct(rt, target, call->new_target, call->argument_count, js_arguments(call)));
    js_value arguments = js_cell(js_new_array_of(rt, js_arguments(call), call->argument_count));
    js_value made = js_call(rt, found.function, found.handler,
                            JS_ARGUMENTS(target, arguments, call->new_target));
    if (!js_is_object(made))
        refuse(rt, &found, JS_HOLE, "returned no object");
    return made;
}

static js_value call_proxy(js_runtime *rt, js_frame *call)
{
    /* A proxy has no realm of its own, and works in its caller's. */
    const js_frame *caller = js_unhide(call->caller);
    if (caller)
        call->code = caller->code->routine.realm->native_code;
    return call->flags & JS_FRAME_CONSTRUCTS ? forward_construct(rt, call) : forward_call(rt, call);
}

/* ---- Making them ---- */

static const js_exotic exotic = {.has_names = true,
                                 .get_prototype = get_prototype,
                                 .set_prototype = set_prototype,
                                 .is_extensible = is_extensible,
                                 .prevent_extensions = prevent_extensions,
                                 .get_own = get_own,
                                 .define_own = define_own,
                                 .has = has,
                                 .get = get,
                                 .set = set,
                                 .delete_own = delete_own,
                                 .own_keys = own_keys};

#define PROXY_CLASS(text)                                                       \
    {                                                                           \
        .type = {.name = (text),                                                \
                 .size = offsetof(js_native_function, data[2]),                 \
                 .refs = TN_REF(js_native_function, routine),                   \
                 .values = TN_REF(js_native_function, name) |                   \
                           TN_REF(js_native_function, data[JS_PROXY_TARGET]) |  \
                           TN_REF(js_native_function, data[JS_PROXY_HANDLER])}, \
        .is_object = true, .exotic = &exotic                                    \
    }

const js_class_spec js_proxy_class = PROXY_CLASS("Proxy");
const js_class_spec js_callable_proxy_class = PROXY_CLASS("callable Proxy");

static void set_parties(js_runtime *rt, js_native_function *proxy, js_value target,
                        js_value handler)
{
    js_store(rt, proxy, &proxy->data[JS_PROXY_TARGET], target);
    js_store(rt, proxy, &proxy->data[JS_PROXY_HANDLER], handler);
}

static js_value new_proxy(js_runtime *rt, js_value target, js_value handler)
{
    js_require_object(rt, target, "A proxy's target");
    js_require_object(rt, handler, "A proxy's handler");
    js_class class = js_is_callable(target) ? JS_CLASS_CALLABLE_PROXY : JS_CLASS_PROXY;
    js_native_function *proxy = js_new_instance(
        rt, js_root_shape(rt, class, NULL, 0, JS_SHAPE_EXOTIC_INDICES | JS_SHAPE_EXOTIC_NAMES));
    proxy->call = call_proxy;
    proxy->is_constructor = js_is_constructor(target);
    js_store_cell(rt, proxy, &proxy->routine, js_current_realm(rt)->native_code);
    js_store(rt, proxy, &proxy->name, js_cell(rt->roots.empty_string));
    set_parties(rt, proxy, target, handler);
    return js_cell(proxy);
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_require_new(rt, call);
    return new_proxy(rt, js_argument(call, 0), js_argument(call, 1));
}

static js_value revoke(js_runtime *rt, js_frame *call)
{
    set_parties(rt, js_as_cell(js_callee(call)->data[0]), JS_NULL, JS_NULL);
    return JS_UNDEFINED;
}

static js_value revocable(js_runtime *rt, js_frame *call)
{
    js_value proxy = new_proxy(rt, js_argument(call, 0), js_argument(call, 1));
    js_value revoker = js_new_native_closure(rt, revoke, 0, JS_ARGUMENTS(proxy));
    js_object *result = js_new_object(rt, 2);
    js_create(rt, result, js_key_of_ascii(rt, "proxy"), proxy);
    js_create(rt, result, js_key_of_ascii(rt, "revoke"), revoker);
    return js_cell(result);
}

static const js_member statics[] = {JS_METHOD("revocable", revocable, 2), {0}};

const js_builtin_spec js_proxy_builtin = {.name = "Proxy",
                                          .is_global = true,
                                          .has_no_prototype = true,
                                          .construct = construct,
                                          .length = 2,
                                          .statics = statics};
