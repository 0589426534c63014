/* What each cell is called. */
#include "builtins/host_object.h"
#include "builtins/regexp.h"
#include "naming/naming.h"
#include "runtime/compiled.h"
#include "runtime/dictionary.h"
#include "runtime/typed_array.h"

enum { MOST_PROTOTYPES = 16 };

/* The value of an own data property, or the hole. */
static js_value own_value(const js_object *object, js_key key)
{
    js_dictionary *dictionary = js_dictionary_of(object);
    if (dictionary) {
        const js_entry *entry = js_dictionary_find(dictionary, key);
        return entry && !(js_entry_attributes(entry) & (JS_ACCESSOR | JS_BOXED)) ? entry->value
                                                                                 : JS_HOLE;
    }
    const js_shape *step = object->shape ? js_shape_find(object->shape, key) : NULL;
    const js_value *slot = step ? js_shaped_slot(object, step) : NULL;
    return slot && !(step->attributes & JS_ACCESSOR) ? *slot : JS_HOLE;
}

static bool is_function(js_value value)
{
    return js_is_cell_of(value, JS_CLASS_FUNCTION) || js_is_cell_of(value, JS_CLASS_NATIVE);
}

void js_label_function(const js_runtime *rt, js_label_text *label, const js_object *function)
{
    js_value name = own_value(function, JS_KEY(rt, name));
    if (name && js_is_string(name)) {
        js_label_string(label, js_as_string(name));
    } else if (js_class_of(function) == JS_CLASS_NATIVE) {
        js_label_string(label, js_as_string(((const js_native_function *)function)->name));
    } else if (js_class_of(function) == JS_CLASS_FUNCTION) {
        const js_routine *routine = ((const js_function *)function)->routine;
        if (routine && routine->info)
            js_label_chars(label, routine->info->name);
    }
}

static bool is_class_prototype(const js_runtime *rt, const js_object *object)
{
    js_value constructor = own_value(object, JS_KEY(rt, constructor));
    return is_function(constructor) &&
           own_value(js_as_object(constructor), JS_KEY(rt, prototype)) == js_cell(object);
}

/* By the nearest `constructor` that has a name. */
static void label_instance(const js_runtime *rt, js_label_text *label, const js_object *object)
{
    for (unsigned i = 0; !label->length && i < MOST_PROTOTYPES; i++) {
        object = object->shape ? object->shape->prototype : NULL;
        if (!object)
            return;
        js_value constructor = own_value(object, JS_KEY(rt, constructor));
        if (is_function(constructor))
            js_label_function(rt, label, js_as_object(constructor));
    }
}

static tn_object_role label_object(const js_runtime *rt, js_label_text *label,
                                   const js_object *object, const char *class_name)
{
    if (object->shape && object->shape->flags & JS_SHAPE_GLOBAL) {
        js_label_ascii(label, object->shape->prototype ? "globalThis" : "(global scope)");
        return TN_OBJECT_INTERNAL;
    }
    /* A subclass's prototype would be counted among the instances of its parent. */
    if (!is_class_prototype(rt, object))
        label_instance(rt, label, object);
    if (!label->length || !strcmp(label->text, "Object")) {
        *label = (js_label_text){0};
        js_label_ascii(label, class_name);
    }
    return TN_OBJECT_PLAIN;
}

static tn_object_role label_cell(const js_runtime *rt, js_label_text *label, const void *cell)
{
    js_class class = js_class_of(cell);
    const js_class_spec *spec = rt->library->classes[class];
    switch (class) {
    case JS_CLASS_FLAT_STRING:
    case JS_CLASS_INDIRECT_STRING:
        js_label_string(label, cell);
        return TN_OBJECT_STRING;
    case JS_CLASS_FUNCTION:
    case JS_CLASS_NATIVE:
        js_label_function(rt, label, cell);
        js_label_ascii(label, label->length ? "" : "(anonymous)");
        return TN_OBJECT_FUNCTION;
    case JS_CLASS_SYMBOL:
    case JS_CLASS_BIGINT:
        js_label_ascii(label, class == JS_CLASS_SYMBOL ? "Symbol" : "BigInt");
        return TN_OBJECT_PLAIN;
    default:
        if (spec->is_object && class != JS_CLASS_COROUTINE && class != JS_CLASS_VARIABLES)
            return label_object(rt, label, cell, spec->type.name);
        js_label_ascii(label, "(");
        js_label_ascii(label, spec->type.name);
        js_label_ascii(label, ")");
        return TN_OBJECT_INTERNAL;
    }
}

static size_t external_bytes_of(const void *cell)
{
    switch (js_class_of(cell)) {
    case JS_CLASS_ARRAY_BUFFER:
        return ((const js_array_buffer *)cell)->size_bytes;
    case JS_CLASS_HOST_OBJECT:
        return ((const js_host_object *)cell)->external_bytes;
    case JS_CLASS_PATTERN:
        return ((const js_pattern *)cell)->matcher_bytes;
    case JS_CLASS_COMPILED:
        return ((const js_compiled *)cell)->size_bytes;
    case JS_CLASS_CODE:
        return ((const js_code *)cell)->owns_unit ? ((const js_code *)cell)->unit->size_bytes : 0;
    default:
        return 0;
    }
}

void js_name_object(tn_namer *namer, const void *cell, void *context)
{
    const js_runtime *rt = context;
    js_label_text label = {0};
    tn_object_role role = label_cell(rt, &label, cell);
    tn_name_object(namer, role, label.text, external_bytes_of(cell));
    if (rt->survey.is_open)
        js_name_slots(rt, namer, cell);
}
