/* What each reference is called. An object is shown to refer straight to what a script sees in it,
 * past the vector, table or box that stores that. */
#include <inttypes.h>

#include "builtins/map_table.h"
#include "naming/naming.h"
#include "runtime/dictionary.h"
#include "runtime/module.h"
#include "syntax/descriptions.h"

const js_value *js_shaped_slot(const js_object *object, const js_shape *step)
{
    if (step->is_inline)
        return &((const js_plain_object *)object)->slots[step->slot];
    return js_is_cell_of(js_cell(object->overflow), JS_CLASS_VALUES) &&
                   step->slot < js_values_count(object->overflow)
               ? &object->overflow[step->slot]
               : NULL;
}

js_dictionary *js_dictionary_of(const js_object *object)
{
    return js_is_cell_of(js_cell(object->dictionary), JS_CLASS_DICTIONARY) ? object->dictionary
                                                                           : NULL;
}

static bool refers(const js_value *slot)
{
    return slot && *slot && js_is_cell(*slot);
}

static void name_slot(tn_namer *namer, const void *slot, tn_slot_role role, const char *name)
{
    if (refers(slot))
        tn_name_slot(namer, slot, js_as_cell(*(const js_value *)slot), role, name);
}

static void name_element(tn_namer *namer, const js_value *slot, size_t index)
{
    if (refers(slot))
        tn_name_element(namer, slot, js_as_cell(*slot), index);
}

/* ---- Properties ---- */

static void label_key(js_label_text *label, js_key key)
{
    if (js_key_is_index(key)) {
        js_label_format(label, "%" PRIu32, js_key_index(key));
    } else if (js_is_string(key)) {
        js_label_string(label, js_as_string(key));
    } else {
        js_value description = ((const js_symbol *)key)->description;
        bool is_private = js_cell_flags(key) & JS_SYMBOL_PRIVATE;
        js_label_ascii(label, is_private ? "" : "Symbol(");
        if (js_is_string(description))
            js_label_string(label, js_as_string(description));
        else if (is_private)
            js_label_ascii(label, "<private>");
        js_label_ascii(label, is_private ? "" : ")");
    }
}

static void name_by_key(tn_namer *namer, const js_value *slot, tn_slot_role role,
                        const char *prefix, js_key key)
{
    js_label_text label = {0};
    js_label_ascii(&label, prefix);
    label_key(&label, key);
    name_slot(namer, slot, role, label.text);
}

static void name_property(tn_namer *namer, const js_value *slot, tn_slot_role role, js_key key)
{
    if (refers(slot) && js_has_class(*slot, JS_CLASS_BOX))
        slot = &((const js_box *)*slot)->value;
    if (!refers(slot))
        return;
    if (js_has_class(*slot, JS_CLASS_ACCESSOR)) {
        const js_accessor *accessor = js_as_cell(*slot);
        name_by_key(namer, &accessor->getter, role, "get ", key);
        name_by_key(namer, &accessor->setter, role, "set ", key);
    } else if (js_key_is_index(key)) {
        name_element(namer, slot, js_key_index(key));
    } else {
        name_by_key(namer, slot, role, "", key);
    }
}

static void name_properties(tn_namer *namer, const js_object *object)
{
    const js_shape *shape = object->shape;
    if (!shape)
        return;
    bool is_scope = (shape->flags & JS_SHAPE_GLOBAL && !shape->prototype) ||
                    js_class_of(object) == JS_CLASS_VARIABLES;
    tn_slot_role role = is_scope ? TN_SLOT_VARIABLE : TN_SLOT_PROPERTY;
    for (const js_shape *step = shape; step->parent; step = step->parent)
        name_property(namer, js_shaped_slot(object, step), role, step->key);

    const js_dictionary *dictionary = js_dictionary_of(object);
    for (uint32_t i = 0; dictionary && i < dictionary->used; i++)
        if (dictionary->entries[i].key)
            name_property(namer, &dictionary->entries[i].value, role, dictionary->entries[i].key);

    const js_elements *elements = object->elements;
    for (uint32_t i = 0; elements && i < elements->capacity; i++)
        name_element(namer, &elements->items[elements->head + i], i);
    name_slot(namer, &shape->prototype, TN_SLOT_PROPERTY, "__proto__");
}

/* ---- Maps and sets. A name is the expression that gives the value, where one can. ---- */

static void name_value(tn_namer *namer, const js_map_entry *entry, uint32_t index)
{
    js_label_text label = {0};
    if (js_is_int(entry->key)) {
        js_label_format(&label, "get(%" PRId32 ")", js_as_int(entry->key));
    } else if (js_is_string(entry->key)) {
        js_label_ascii(&label, "get(\"");
        js_label_string(&label, js_as_string(entry->key));
        js_label_ascii(&label, "\")");
    } else {
        js_label_format(&label, "values()[%" PRIu32 "]", index);
    }
    name_slot(namer, &entry->value, TN_SLOT_PROPERTY, label.text);
}

static void name_entry(tn_namer *namer, const js_map_entry *entry, uint32_t index)
{
    if (refers(&entry->value))
        name_value(namer, entry, index);
    if (refers(&entry->key)) {
        js_label_text label = {0};
        js_label_format(&label, "keys()[%" PRIu32 "]", index);
        name_slot(namer, &entry->key, TN_SLOT_PROPERTY, label.text);
    }
}

static void name_entries(tn_namer *namer, const js_map *map)
{
    js_map_cursor cursor = {.closed_count = map->closed_count};
    const js_map_entry *entry;
    for (uint32_t index = 0; (entry = js_map_step(map, &cursor)); index++) {
        if (js_class_of(map) == JS_CLASS_MAP)
            name_entry(namer, entry, index);
        else
            name_element(namer, &entry->key, index);
    }
}

/* ---- Variables ---- */

static void name_variable(tn_namer *namer, const js_value *slot, js_chars name)
{
    js_label_text label = {0};
    js_label_chars(&label, js_chars_equal(name, js_chars_of_ascii("<this>"))
                               ? js_chars_of_ascii("this")
                               : name);
    name_slot(namer, slot, TN_SLOT_VARIABLE, label.text);
}

static void name_variables(const js_runtime *rt, tn_namer *namer, const js_scope *scope)
{
    const void *description = js_surveyed_description(rt, scope);
    js_chars name;
    uint32_t slot;
    for (uint32_t i = 0; description && js_described_variable(description, i, &name, &slot); i++)
        name_variable(namer, &scope->slots[slot], name);
}

/* A module may have exports and no function to tell their names. */
static void name_exports(tn_namer *namer, const js_module *module)
{
    const js_module_info *info = module->scope ? js_info_of(module) : NULL;
    for (uint32_t i = 0; info && i < info->local_export_count; i++)
        name_variable(namer, &module->scope->slots[info->local_exports[i].slot],
                      info->local_exports[i].export_name);
}

/* ---- The rest ---- */

static void name_bound(tn_namer *namer, const js_native_function *bound)
{
    size_t count = (tn_size_of(bound) - sizeof *bound) / sizeof(js_value);
    for (size_t i = 0; i < count; i++)
        name_slot(namer, &bound->data[i], TN_SLOT_INTERNAL,
                  i == 0   ? "bound function"
                  : i == 1 ? "bound this"
                           : "bound argument");
}

static void name_realm(tn_namer *namer, const js_realm *realm)
{
    name_slot(namer, &realm->global, TN_SLOT_INTERNAL, "global");
    name_slot(namer, &realm->lexicals, TN_SLOT_INTERNAL, "variables");
    name_slot(namer, &realm->slots[JS_REALM_MODULES], TN_SLOT_INTERNAL, "modules");
    name_slot(namer, &realm->slots[JS_REALM_REGEXP_STATE], TN_SLOT_INTERNAL, "last match");
}

void js_name_slots(const js_runtime *rt, tn_namer *namer, const void *cell)
{
    js_class class = js_class_of(cell);
    const js_native_function *native = cell;
    if (rt->library->classes[class]->is_object)
        name_properties(namer, cell);
    if (class == JS_CLASS_MAP || class == JS_CLASS_SET) {
        name_entries(namer, cell);
    } else if (class == JS_CLASS_SCOPE) {
        name_variables(rt, namer, cell);
    } else if (class == JS_CLASS_MODULE) {
        name_exports(namer, cell);
    } else if (class == JS_CLASS_REALM) {
        name_realm(namer, cell);
    } else if (class == JS_CLASS_NATIVE && native->role == JS_ROLE_BOUND) {
        name_bound(namer, native);
    } else if (class == JS_CLASS_PROXY || class == JS_CLASS_CALLABLE_PROXY) {
        name_slot(namer, &native->data[JS_PROXY_TARGET], TN_SLOT_INTERNAL, "target");
        name_slot(namer, &native->data[JS_PROXY_HANDLER], TN_SLOT_INTERNAL, "handler");
    }
}
