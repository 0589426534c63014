/* The Object constructor and its functions. */
#include "builtins/object.h"
#include "builtins/library.h"
#include "builtins/map.h"
#include "builtins/properties.h"

enum { USUAL_PROPERTY_COUNT = 4 };

static js_object *coerced_argument(js_runtime *rt, const js_frame *call)
{
    return js_to_object(rt, js_argument(call, 0));
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_value new_target = js_new_target(call);
    if (new_target != JS_UNDEFINED && new_target != js_cell(call->callee))
        return js_cell(js_construct_builtin(rt, call, JS_OBJECT));
    if (js_is_nullish(js_argument(call, 0)))
        return js_cell(js_new_object(rt, USUAL_PROPERTY_COUNT));
    return js_cell(coerced_argument(rt, call));
}

/* ---- Enumerating ---- */

/* Goes through the own properties that are enumerable when their turn comes. */
typedef struct enumeration {
    js_object *object;
    const js_shape *record_shape; /* NULL unless the object began as a record */
    js_list keys;
    js_key_kinds kinds;
    uint32_t position;
    js_key key;
    js_value value;
} enumeration;

JS_INLINE enumeration enumerate(js_runtime *rt, js_object *object, js_key_kinds kinds)
{
    enumeration each = {.object = object, .kinds = kinds};
    each.keys.items = js_record_keys(rt, object);
    if (each.keys.items) {
        each.record_shape = object->shape;
        each.keys.count = object->shape->count;
    } else {
        each.keys = js_own_keys(rt, object);
    }
    return each;
}

JS_INLINE bool advance(js_runtime *rt, enumeration *each)
{
    while (each->position < each->keys.count) {
        uint32_t number = each->position++;
        each->key = each->keys.items[number];
        each->value = js_record_value(each->object, each->record_shape, number);
        if (JS_LIKELY(each->value))
            return true;
        js_poll(rt);
        if (js_kind_of_key(each->key) & each->kinds &&
            js_is_own_enumerable(rt, each->object, each->key)) {
            each->value = js_get(rt, each->object, each->key);
            return true;
        }
    }
    return false;
}

static js_value keys(js_runtime *rt, js_frame *call)
{
    js_list names = js_enumerable_own_keys(rt, coerced_argument(rt, call));
    return js_cell(js_new_array_of(rt, names.items, names.count));
}

static js_value values_or_entries(js_runtime *rt, js_frame *call)
{
    enumeration each = enumerate(rt, coerced_argument(rt, call), JS_STRING_KEYS);
    js_array *array = js_new_array(rt, each.keys.count);
    while (advance(rt, &each)) {
        js_value item = each.value;
        if (js_callee(call)->variant == JS_ITERATE_ENTRIES)
            item = js_new_entry(rt, js_key_to_value(rt, each.key), item);
        js_array_push(rt, array, item);
    }
    return js_cell(array);
}

static js_value assign(js_runtime *rt, js_frame *call)
{
    js_object *target = coerced_argument(rt, call);
    for (uint32_t i = 1; i < call->argument_count; i++) {
        js_value source = js_argument(call, i);
        if (js_is_nullish(source))
            continue;
        enumeration each = enumerate(rt, js_to_object(rt, source), JS_ALL_KEYS);
        while (advance(rt, &each))
            js_set(rt, target, each.key, each.value);
    }
    return js_cell(target);
}

static js_value get_own_keys(js_runtime *rt, js_frame *call)
{
    return js_array_of_keys(rt, js_own_keys(rt, coerced_argument(rt, call)),
                            (js_key_kinds)js_callee(call)->variant);
}

static bool add_entry(js_runtime *rt, js_value entry, void *object)
{
    js_value value, key = js_read_entry(rt, entry, &value);
    js_create(rt, object, js_to_key(rt, key), value);
    return true;
}

static js_value from_entries(js_runtime *rt, js_frame *call)
{
    js_object *object = js_new_object(rt, USUAL_PROPERTY_COUNT);
    js_iterate(rt, js_iteration_open(rt, js_argument(call, 0)), add_entry, object);
    return js_cell(object);
}

static js_value group_by(js_runtime *rt, js_frame *call)
{
    js_map *groups = js_group_by(rt, js_argument(call, 0), js_argument(call, 1), true);
    js_object *object = js_new_object_with(rt, NULL);
    js_map_cursor cursor = js_map_open(groups);
    for (const js_map_entry *group; (group = js_map_step(groups, &cursor));) {
        js_poll(rt);
        js_create(rt, object, js_to_key(rt, group->key), group->value);
    }
    return js_cell(object);
}

/* ---- Descriptors ---- */

static js_value define_property(js_runtime *rt, js_frame *call)
{
    js_object *object = js_require_object(rt, js_argument(call, 0), "A property's holder");
    js_key key = js_to_key(rt, js_argument(call, 1));
    js_descriptor wanted = js_to_descriptor(rt, js_argument(call, 2));
    js_define_or_throw(rt, object, key, &wanted);
    return js_cell(object);
}

/* Every descriptor is read before any is applied. They wait in a list, so many words to each. */
enum { WAITING_KEY, WAITING_VALUE, WAITING_GETTER, WAITING_SETTER, WAITING_FLAGS, WAITING_WORDS };

static js_value define_all(js_runtime *rt, js_object *object, js_value descriptors)
{
    js_list waiting = {0};
    enumeration each = enumerate(rt, js_to_object(rt, descriptors), JS_ALL_KEYS);
    while (advance(rt, &each)) {
        js_descriptor read = js_to_descriptor(rt, each.value);
        js_value words[WAITING_WORDS] = {each.key, read.value, read.getter, read.setter,
                                         js_int(read.given << 8 | read.attributes)};
        for (size_t i = 0; i < WAITING_WORDS; i++)
            js_list_add(rt, &waiting, words[i]);
    }
    for (uint32_t at = 0; at < waiting.count; at += WAITING_WORDS) {
        const js_value *words = waiting.items + at;
        js_descriptor wanted = {.value = words[WAITING_VALUE],
                                .getter = words[WAITING_GETTER],
                                .setter = words[WAITING_SETTER],
                                .attributes = (uint8_t)words[WAITING_FLAGS],
                                .given = (uint8_t)(words[WAITING_FLAGS] >> 8)};
        js_poll(rt);
        js_define_or_throw(rt, object, words[WAITING_KEY], &wanted);
    }
    return js_cell(object);
}

static js_value define_properties(js_runtime *rt, js_frame *call)
{
    js_object *object = js_require_object(rt, js_argument(call, 0), "A property's holder");
    return define_all(rt, object, js_argument(call, 1));
}

static js_value create(js_runtime *rt, js_frame *call)
{
    js_object *object = js_new_object_with(rt, js_require_prototype(rt, js_argument(call, 0)));
    js_value descriptors = js_argument(call, 1);
    return descriptors == JS_UNDEFINED ? js_cell(object) : define_all(rt, object, descriptors);
}

static js_value get_own_descriptor(js_runtime *rt, js_frame *call)
{
    js_object *object = coerced_argument(rt, call);
    return js_own_descriptor(rt, object, js_to_key(rt, js_argument(call, 1)));
}

static js_value get_own_descriptors(js_runtime *rt, js_frame *call)
{
    js_object *object = coerced_argument(rt, call);
    js_list own = js_own_keys(rt, object);
    js_object *descriptors = js_new_object(rt, own.count);
    for (uint32_t i = 0; i < own.count; i++) {
        js_poll(rt);
        js_value descriptor = js_own_descriptor(rt, object, own.items[i]);
        if (descriptor != JS_UNDEFINED)
            js_create(rt, descriptors, own.items[i], descriptor);
    }
    return js_cell(descriptors);
}

static js_value has_own(js_runtime *rt, js_frame *call)
{
    js_object *object = coerced_argument(rt, call);
    return js_boolean(js_has_own(rt, object, js_to_key(rt, js_argument(call, 1))));
}

/* ---- Prototypes and integrity ---- */

static js_value get_prototype_of(js_runtime *rt, js_frame *call)
{
    return js_cell_or(js_get_prototype(rt, coerced_argument(rt, call)), JS_NULL);
}

static js_value set_prototype_of(js_runtime *rt, js_frame *call)
{
    js_value target = js_argument(call, 0);
    if (js_is_nullish(target))
        js_throw_type_error(rt, "Cannot set the prototype of %s", js_describe(rt, target));
    js_object *prototype = js_require_prototype(rt, js_argument(call, 1));
    if (js_is_object(target))
        js_set_prototype_or_throw(rt, js_as_object(target), prototype);
    return target;
}

static js_value is_extensible(js_runtime *rt, js_frame *call)
{
    js_value target = js_argument(call, 0);
    return js_boolean(js_is_object(target) && js_is_extensible(rt, js_as_object(target)));
}

/* The variant of the next two: the attributes that no property keeps. */
enum { CLOSED = 0, SEALED = JS_CONFIGURABLE, FROZEN = JS_CONFIGURABLE | JS_WRITABLE };

static js_value set_integrity(js_runtime *rt, js_frame *call)
{
    js_value target = js_argument(call, 0);
    int32_t level = js_callee(call)->variant;
    if (!js_is_object(target))
        return target;
    if (level == CLOSED ? !js_prevent_extensions(rt, js_as_object(target))
                        : !js_seal(rt, js_as_object(target), level == FROZEN))
        js_throw_type_error(rt, "The object refused to stop being extensible");
    return target;
}

static js_value test_integrity(js_runtime *rt, js_frame *call)
{
    if (!js_is_object(js_argument(call, 0)))
        return JS_TRUE;
    js_object *object = js_as_object(js_argument(call, 0));
    if (js_is_extensible(rt, object))
        return JS_FALSE;
    js_list own = js_own_keys(rt, object);
    for (uint32_t i = 0; i < own.count; i++) {
        js_descriptor found;
        js_poll(rt);
        if (js_get_own(rt, object, own.items[i], &found) &&
            found.attributes & js_callee(call)->variant)
            return JS_FALSE;
    }
    return JS_TRUE;
}

static js_value is(js_runtime *rt, js_frame *call)
{
    return js_boolean(js_same_value(rt, js_argument(call, 0), js_argument(call, 1)));
}

static const js_member statics[] = {
    JS_METHOD("assign", assign, 2),
    JS_METHOD("create", create, 2),
    JS_METHOD("defineProperties", define_properties, 2),
    JS_METHOD("defineProperty", define_property, 3),
    JS_METHOD("entries", values_or_entries, 1, .variant = JS_ITERATE_ENTRIES),
    JS_METHOD("freeze", set_integrity, 1, .variant = FROZEN),
    JS_METHOD("fromEntries", from_entries, 1),
    JS_METHOD("getOwnPropertyDescriptor", get_own_descriptor, 2),
    JS_METHOD("getOwnPropertyDescriptors", get_own_descriptors, 1),
    JS_METHOD("getOwnPropertyNames", get_own_keys, 1, .variant = JS_STRING_KEYS),
    JS_METHOD("getOwnPropertySymbols", get_own_keys, 1, .variant = JS_SYMBOL_KEYS),
    JS_METHOD("getPrototypeOf", get_prototype_of, 1),
    JS_METHOD("groupBy", group_by, 2),
    JS_METHOD("hasOwn", has_own, 2),
    JS_METHOD("is", is, 2),
    JS_METHOD("isExtensible", is_extensible, 1),
    JS_METHOD("isFrozen", test_integrity, 1, .variant = FROZEN),
    JS_METHOD("isSealed", test_integrity, 1, .variant = SEALED),
    JS_METHOD("keys", keys, 1),
    JS_METHOD("preventExtensions", set_integrity, 1, .variant = CLOSED),
    JS_METHOD("seal", set_integrity, 1, .variant = SEALED),
    JS_METHOD("setPrototypeOf", set_prototype_of, 2),
    JS_METHOD("values", values_or_entries, 1, .variant = JS_ITERATE_VALUES),
    {0}};

const js_builtin_spec js_object_builtin = {.name = "Object",
                                           .is_global = true,
                                           .construct = construct,
                                           .length = 1,
                                           .statics = statics,
                                           .members = js_object_members};
