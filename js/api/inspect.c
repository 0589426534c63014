/* An object is shown as a heading, such as `Map(2)` or `[Function: f]`, and a list of entries. All
 * is read from the objects' own storage, so no script runs. */
#include "api/inspect.h"
#include "api/inspect_text.h"
#include "builtins/date.h"
#include "builtins/map.h"
#include "builtins/regexp.h"
#include "builtins/typed_arrays.h"
#include "runtime/promise.h"

enum { MAX_ITEMS = 100 };

typedef struct inspector {
    js_runtime *rt;
    int depth;
    js_list path;   /* the objects around the one in hand, which `depth` keeps few */
    js_map *cycles; /* numbers those that something inside them refers to; or NULL */
} inspector;

static void show(inspector *self, js_builder *out, js_value value);

static void add_number(js_runtime *rt, js_builder *out, const char *before, uint32_t number,
                       const char *after)
{
    char text[48];
    snprintf(text, sizeof text, "%s%u%s", before, number, after);
    js_builder_add_ascii(rt, out, text);
}

static js_string *peek_text(js_runtime *rt, js_object *object, js_key key)
{
    js_value value = js_peek(rt, object, key);
    return value && js_is_string(value) ? js_as_string(value) : NULL;
}

static bool is_text(js_runtime *rt, js_string *string, const char *text)
{
    return js_chars_equal(js_string_chars(rt, string), js_chars_of_ascii(text));
}

static js_string *constructor_name(js_runtime *rt, const js_object *object)
{
    js_object *prototype = object->shape->prototype;
    js_value constructor = prototype ? js_peek(rt, prototype, JS_KEY(rt, constructor)) : JS_HOLE;
    if (constructor && js_is_callable(constructor)) {
        js_string *name = js_function_name(rt, js_as_object(constructor));
        if (name->length)
            return name;
    }
    return js_string_of_ascii(rt, js_class_of(object) == JS_CLASS_ARRAY ? "Array" : "Object");
}

/* ---- Headings ---- */

static void head_function(js_runtime *rt, js_builder *out, js_object *object)
{
    const js_function_info *info =
        js_class_of(object) == JS_CLASS_FUNCTION ? ((js_function *)object)->routine->info : NULL;
    unsigned flags = info ? info->flags : 0;
    bool is_class = flags & JS_FUNCTION_CLASS;
    js_string *name = js_function_name(rt, object);
    js_builder_add_ascii(rt, out, flags & JS_FUNCTION_ASYNC ? "[Async" : "[");
    js_builder_add_ascii(rt, out, flags & JS_FUNCTION_GENERATOR ? "Generator" : "");
    js_builder_add_ascii(rt, out, is_class ? "class" : "Function");
    js_builder_add_ascii(rt, out, !name->length ? " (anonymous)" : is_class ? " " : ": ");
    js_builder_add_string(rt, out, name);
    js_object *parent = object->shape->prototype;
    if (is_class && parent && js_is_callable(js_cell(parent)) &&
        js_function_name(rt, parent)->length) {
        js_builder_add_ascii(rt, out, " extends ");
        js_builder_add_string(rt, out, js_function_name(rt, parent));
    }
    js_builder_add_unit(rt, out, ']');
}

static void head_error(js_runtime *rt, js_builder *out, js_error *error)
{
    js_string *name = peek_text(rt, &error->object, JS_KEY(rt, name));
    js_string *message = peek_text(rt, &error->object, JS_KEY(rt, message));
    js_string *class_name = constructor_name(rt, &error->object);
    if (!name || (is_text(rt, name, "Error") && !is_text(rt, class_name, "Object")))
        name = class_name; /* few subclasses set their own */
    js_builder_add_string(rt, out, name);
    if (message && message->length) {
        js_builder_add_ascii(rt, out, ": ");
        js_builder_add_string(rt, out, message);
    }
    if (error->trace)
        js_builder_add_string(rt, out, js_format_trace(rt, error->trace));
}

/* The `stack` of an error that a constructor made by hand, with Error.captureStackTrace; or NULL.
 */
static js_string *handmade_stack(js_runtime *rt, js_object *object)
{
    const js_object *ancestor = object->shape->prototype;
    while (ancestor && ancestor != js_builtin_of(rt, JS_ERROR)->prototype)
        ancestor = ancestor->shape->prototype;
    return ancestor ? peek_text(rt, object, JS_KEY(rt, stack)) : NULL;
}

static void head_date(js_runtime *rt, js_builder *out, const js_date *date)
{
    char text[JS_DATE_BUFFER_SIZE] = "Invalid Date";
    if (!isnan(date->time))
        js_format_date((int64_t)date->time, 0, JS_DATE_STYLE_ISO, text);
    js_builder_add_ascii(rt, out, text);
}

static void head_regexp(js_runtime *rt, js_builder *out, const js_pattern *pattern)
{
    js_builder_add_unit(rt, out, '/');
    js_builder_add_string(rt, out, js_escape_pattern(rt, pattern->source));
    js_builder_add_unit(rt, out, '/');
    js_builder_add_string(rt, out, js_spell_flags(rt, pattern->flags));
}

static void head_wrapper(js_runtime *rt, js_builder *out, const js_wrapper *wrapper)
{
    js_builder_add_unit(rt, out, '[');
    js_builder_add_string(rt, out, constructor_name(rt, &wrapper->object));
    js_builder_add_ascii(rt, out, ": ");
    js_show_primitive(rt, out, wrapper->value);
    js_builder_add_unit(rt, out, ']');
}

/* For the objects that need no braces unless they have properties. */
static bool head_self_sufficient(js_runtime *rt, js_builder *out, js_object *object)
{
    js_class class = js_class_of(object);
    js_string *stack;
    if (js_is_callable(js_cell(object)))
        head_function(rt, out, object);
    else if (class == JS_CLASS_ERROR)
        head_error(rt, out, (js_error *)object);
    else if ((stack = handmade_stack(rt, object)))
        js_builder_add_string(rt, out, stack);
    else if (class == JS_CLASS_DATE)
        head_date(rt, out, (js_date *)object);
    else if (class == JS_CLASS_REGEXP)
        head_regexp(rt, out, ((js_regexp *)object)->pattern);
    else if (class == JS_CLASS_WRAPPER || class == JS_CLASS_STRING_WRAPPER)
        head_wrapper(rt, out, (js_wrapper *)object);
    else
        return false;
    return true;
}

static bool is_arguments(js_class class)
{
    return class == JS_CLASS_ARGUMENTS || class == JS_CLASS_MAPPED_ARGUMENTS;
}

static bool is_list(js_class class)
{
    return class == JS_CLASS_ARRAY || class == JS_CLASS_TYPED_ARRAY || is_arguments(class);
}

/* How many items it has, or -1 if it is no collection. */
static int64_t size_of(const js_object *object)
{
    switch (js_class_of(object)) {
    case JS_CLASS_ARRAY:
        return ((const js_array *)object)->length;
    case JS_CLASS_TYPED_ARRAY:
        return js_attached_length((const js_typed_array *)object);
    case JS_CLASS_MAP:
    case JS_CLASS_SET:
        return ((const js_map *)object)->size;
    default:
        return -1;
    }
}

/* Nothing, for a plain object or array. */
static void head_container(js_runtime *rt, js_builder *out, js_object *object)
{
    js_class class = js_class_of(object);
    js_string *name = constructor_name(rt, object);
    js_string *tag = peek_text(rt, object, JS_KEY(rt, symbol_toStringTag));
    bool has_tag = tag && tag->length && !js_string_equal(rt, tag, name);
    if (is_arguments(class)) {
        js_builder_add_ascii(rt, out, "[Arguments]");
    } else if (!object->shape->prototype) {
        js_builder_add_ascii(rt, out, class == JS_CLASS_NAMESPACE ? "[Module" : "[Object");
        js_builder_add_ascii(rt, out, ": null prototype]");
    } else if (has_tag || !is_text(rt, name, class == JS_CLASS_ARRAY ? "Array" : "Object")) {
        js_builder_add_string(rt, out, name);
        if (size_of(object) >= 0)
            add_number(rt, out, "(", (uint32_t)size_of(object), ")");
    }
    if (has_tag) {
        js_builder_add_ascii(rt, out, " [");
        js_builder_add_string(rt, out, tag);
        js_builder_add_unit(rt, out, ']');
    }
}

/* ---- Entries ---- */

static void add_entry(js_runtime *rt, js_list *entries, js_builder *entry)
{
    js_list_add(rt, entries, js_cell(js_builder_finish(rt, entry)));
}

/* `value` may be the hole, for the label alone. */
static void add_labelled(inspector *self, js_list *entries, const char *label, js_value value)
{
    js_builder entry = {0};
    js_builder_add_ascii(self->rt, &entry, label);
    if (value)
        show(self, &entry, value);
    add_entry(self->rt, entries, &entry);
}

static void add_count(js_runtime *rt, js_list *entries, int64_t count, bool are_empty)
{
    if (count <= 0)
        return;
    js_builder entry = {0};
    js_show_count(rt, &entry, are_empty ? "<" : "... ", (uint32_t)count,
                  are_empty ? "empty item" : "more item");
    js_builder_add_ascii(rt, &entry, are_empty ? ">" : "");
    add_entry(rt, entries, &entry);
}

typedef struct property {
    js_object *object;
    js_key key;
    js_descriptor found;
} property;

static js_value look_up(js_runtime *rt, void *context)
{
    property *wanted = context;
    return js_boolean(js_get_own(rt, wanted->object, wanted->key, &wanted->found));
}

/* An export that is not yet initialized throws, and is left with no value. */
static property find_property(js_runtime *rt, js_object *object, js_key key)
{
    property wanted = {object, key, {.attributes = JS_ENUMERABLE}};
    js_value ignored;
    if (js_class_of(object) == JS_CLASS_NAMESPACE)
        js_try(rt, look_up, &wanted, &ignored);
    else
        look_up(rt, &wanted);
    return wanted;
}

static void add_property(inspector *self, js_list *entries, const property *own, bool has_key)
{
    js_runtime *rt = self->rt;
    const js_descriptor *found = &own->found;
    js_builder entry = {0};
    if (has_key) {
        js_builder_add_ascii(rt, &entry, found->attributes & JS_ENUMERABLE ? "" : "[");
        js_show_key(rt, &entry, own->key);
        js_builder_add_ascii(rt, &entry, found->attributes & JS_ENUMERABLE ? ": " : "]: ");
    }
    if (found->value)
        show(self, &entry, found->value);
    else
        js_builder_add_ascii(rt, &entry,
                             !found->getter                  ? "<uninitialized>"
                             : found->setter == JS_UNDEFINED ? "[Getter]"
                             : found->getter == JS_UNDEFINED ? "[Setter]"
                                                             : "[Getter/Setter]");
    add_entry(rt, entries, &entry);
}

static void add_elements(inspector *self, js_list *entries, js_object *object, const js_list *keys)
{
    int64_t next = 0;
    uint32_t i = 0;
    for (; i < keys->count && js_key_is_index(keys->items[i]) && i < MAX_ITEMS; i++) {
        add_count(self->rt, entries, js_key_index(keys->items[i]) - next, true);
        property element = find_property(self->rt, object, keys->items[i]);
        add_property(self, entries, &element, false);
        next = (int64_t)js_key_index(keys->items[i]) + 1;
    }
    bool has_more = i < keys->count && js_key_is_index(keys->items[i]);
    add_count(self->rt, entries, size_of(object) - next, !has_more);
}

static void add_typed_elements(inspector *self, js_list *entries, js_object *object)
{
    int64_t size = size_of(object);
    for (int64_t i = 0; i < JS_MIN(size, MAX_ITEMS); i++)
        add_labelled(self, entries, "", js_typed_get(self->rt, (js_typed_array *)object, i));
    add_count(self->rt, entries, size - MAX_ITEMS, false);
}

static void add_members(inspector *self, js_list *entries, js_map *map)
{
    js_map_cursor cursor = js_map_open(map);
    for (uint32_t i = 0; i < JS_MIN(map->size, MAX_ITEMS); i++) {
        const js_map_entry *member = js_map_step(map, &cursor);
        js_builder entry = {0};
        show(self, &entry, member->key);
        if (js_class_of(map) == JS_CLASS_MAP) {
            js_builder_add_ascii(self->rt, &entry, " => ");
            show(self, &entry, member->value);
        }
        add_entry(self->rt, entries, &entry);
    }
    add_count(self->rt, entries, (int64_t)map->size - MAX_ITEMS, false);
}

/* Those that it has yet to give. It does not move. */
static void add_remaining(inspector *self, js_list *entries, const js_map_iterator *iterator)
{
    js_runtime *rt = self->rt;
    js_map_cursor cursor = iterator->cursor;
    uint32_t count = 0;
    for (const js_map_entry *member;
         iterator->map && (member = js_map_step(iterator->map, &cursor)); js_poll_at(rt, count++))
        if (count < MAX_ITEMS)
            add_labelled(self, entries, "", js_map_item(rt, iterator, member));
    add_count(rt, entries, (int64_t)count - MAX_ITEMS, false);
}

static void add_outcome(inspector *self, js_list *entries, const js_promise *promise)
{
    if (promise->state == JS_PENDING)
        add_labelled(self, entries, "<pending>", JS_HOLE);
    else
        add_labelled(self, entries, promise->state == JS_REJECTED ? "<rejected> " : "",
                     promise->result);
}

static void add_contents(inspector *self, js_list *entries, js_object *object, const js_list *keys)
{
    js_class class = js_class_of(object);
    if (class == JS_CLASS_TYPED_ARRAY)
        add_typed_elements(self, entries, object);
    else if (is_list(class))
        add_elements(self, entries, object, keys);
    else if (class == JS_CLASS_MAP || class == JS_CLASS_SET)
        add_members(self, entries, (js_map *)object);
    else if (class == JS_CLASS_MAP_ITERATOR || class == JS_CLASS_SET_ITERATOR)
        add_remaining(self, entries, (js_map_iterator *)object);
    else if (class == JS_CLASS_PROMISE)
        add_outcome(self, entries, (js_promise *)object);
    else if (class == JS_CLASS_WEAK_MAP || class == JS_CLASS_WEAK_SET)
        add_labelled(self, entries, "<items unknown>", JS_HOLE);
    else if (class == JS_CLASS_ARRAY_BUFFER)
        add_labelled(self, entries,
                     "byteLength: ", js_integer(((js_array_buffer *)object)->size_bytes));
    else if (class == JS_CLASS_DATA_VIEW)
        add_labelled(self, entries,
                     "byteLength: ", js_integer(js_attached_length((js_typed_array *)object)));
}

/* An error's heading has its name and message, and its causes are shown though they are hidden. */
static bool is_shown(js_runtime *rt, const property *own)
{
    js_key key = own->key;
    if (js_class_of(own->object) == JS_CLASS_ERROR) {
        if (key == JS_KEY(rt, cause) || key == js_key_of_ascii(rt, "errors"))
            return true;
        if (key == JS_KEY(rt, name) || key == JS_KEY(rt, message))
            return !peek_text(rt, own->object, key);
    }
    if (key == JS_KEY(rt, stack) && js_class_of(own->object) != JS_CLASS_ERROR &&
        handmade_stack(rt, own->object))
        return false;
    return own->found.attributes & JS_ENUMERABLE;
}

/* Of a dense array's indices, only those that are shown and one more. */
static js_list keys_to_show(js_runtime *rt, js_object *object)
{
    js_class class = js_class_of(object);
    js_list keys = {0};
    if (class == JS_CLASS_TYPED_ARRAY || class == JS_CLASS_STRING_WRAPPER) {
        js_ordinary_own_keys(rt, object, &keys);
    } else if (class == JS_CLASS_ARRAY && !(object->shape->flags & JS_SHAPE_SPARSE)) {
        for (uint32_t i = 0; i < object->elements->capacity && keys.count <= MAX_ITEMS;
             js_poll_at(rt, i++))
            if (js_dense_at(object, i))
                js_list_add(rt, &keys, js_index_key(i));
        js_ordinary_own_names(rt, object, &keys);
    } else {
        keys = js_own_keys(rt, object);
    }
    return keys;
}

static js_list entries_of(inspector *self, js_object *object)
{
    js_runtime *rt = self->rt;
    js_class class = js_class_of(object);
    js_list keys = keys_to_show(rt, object), entries = {0};
    add_contents(self, &entries, object, &keys);
    for (uint32_t i = 0; i < keys.count; i++) {
        js_poll(rt);
        if (is_list(class) && js_key_is_index(keys.items[i]))
            continue;
        property own = find_property(rt, object, keys.items[i]);
        if (is_shown(rt, &own))
            add_property(self, &entries, &own, true);
    }
    return entries;
}

/* ---- Objects ---- */

static bool is_on_path(const inspector *self, js_value object)
{
    for (uint32_t i = 0; i < self->path.count; i++)
        if (self->path.items[i] == object)
            return true;
    return false;
}

/* From 1; or 0 if it is no part of a cycle. */
static uint32_t cycle_number(const inspector *self, js_value object)
{
    const js_map_entry *entry = self->cycles ? js_map_find(self->rt, self->cycles, object) : NULL;
    return entry ? (uint32_t)js_as_int(entry->value) : 0;
}

static void show_cycle(inspector *self, js_builder *out, js_value object)
{
    if (!self->cycles)
        self->cycles = js_new_builtin(self->rt, JS_MAP);
    if (!cycle_number(self, object))
        js_map_put(self->rt, self->cycles, object, js_integer(self->cycles->size + 1));
    add_number(self->rt, out, "[Circular *", cycle_number(self, object), "]");
}

static void show_object(inspector *self, js_builder *out, js_object *object)
{
    js_runtime *rt = self->rt;
    js_builder text = {0};
    bool is_complete = head_self_sufficient(rt, &text, object);
    js_list entries = {0};
    if ((int)self->path.count <= self->depth) {
        js_list_add(rt, &self->path, js_cell(object));
        entries = entries_of(self, object);
        self->path.count--;
    } else if (!is_complete && size_of(object) != 0) {
        js_builder_add_unit(rt, out, '[');
        js_builder_add_string(rt, out, constructor_name(rt, object));
        js_builder_add_unit(rt, out, ']');
        return;
    }
    if (!is_complete)
        head_container(rt, &text, object);
    if (!is_complete || entries.count) {
        js_builder_add_ascii(rt, &text, text.length ? " " : "");
        js_lay_out(rt, &text, &entries, is_list(js_class_of(object)), self->path.count);
    }
    uint32_t number = cycle_number(self, js_cell(object));
    if (number)
        add_number(rt, out, "<ref *", number, "> ");
    js_builder_add_string(rt, out, js_builder_finish(rt, &text));
}

static bool is_proxy(js_value value)
{
    return js_has_class(value, JS_CLASS_PROXY) || js_has_class(value, JS_CLASS_CALLABLE_PROXY);
}

/* A proxy is shown as its target. */
static void show(inspector *self, js_builder *out, js_value value)
{
    js_runtime *rt = self->rt;
    js_check_stack(rt);
    js_poll(rt);
    js_value target = value;
    while (is_proxy(target))
        target = ((js_native_function *)js_as_cell(target))->data[JS_PROXY_TARGET];
    if (target == JS_NULL && value != JS_NULL) {
        js_builder_add_ascii(rt, out, "<Revoked Proxy>");
    } else if (!js_is_object(target)) {
        js_show_primitive(rt, out, target);
    } else if (is_on_path(self, target)) {
        show_cycle(self, out, target);
    } else {
        show_object(self, out, js_as_object(target));
    }
}

js_string *js_inspect(js_runtime *rt, js_value value, int depth)
{
    js_builder out = {0};
    show(&(inspector){.rt = rt, .depth = depth}, &out, value);
    return js_builder_finish(rt, &out);
}
