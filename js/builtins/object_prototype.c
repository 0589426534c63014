/* Object.prototype. */
#include "builtins/library.h"
#include "builtins/object.h"
#include "builtins/properties.h"

static js_value has_own_property(js_runtime *rt, js_frame *call)
{
    js_key key = js_to_key(rt, js_argument(call, 0));
    return js_boolean(js_has_own(rt, js_to_object(rt, js_this(call)), key));
}

static js_value property_is_enumerable(js_runtime *rt, js_frame *call)
{
    js_key key = js_to_key(rt, js_argument(call, 0));
    return js_boolean(js_is_own_enumerable(rt, js_to_object(rt, js_this(call)), key));
}

static js_value is_prototype_of(js_runtime *rt, js_frame *call)
{
    if (!js_is_object(js_argument(call, 0)))
        return JS_FALSE;
    js_object *self = js_to_object(rt, js_this(call));
    js_object *ancestor = js_as_object(js_argument(call, 0));
    do {
        js_poll(rt);
        ancestor = js_get_prototype(rt, ancestor);
    } while (ancestor && ancestor != self);
    return js_boolean(ancestor);
}

static js_value value_of(js_runtime *rt, js_frame *call)
{
    return js_cell(js_to_object(rt, js_this(call)));
}

static js_value to_locale_string(js_runtime *rt, js_frame *call)
{
    return js_invoke(rt, js_this(call), JS_KEY(rt, toString), 0, NULL);
}

/* ---- toString, which libraries use to tell types apart ---- */

/* clang-format off */
#define TAGS(X)                                                                                    \
    X(Object) X(Array) X(Function) X(Arguments) X(Error) X(Date) X(RegExp) X(String) X(Number)     \
    X(Boolean) X(Undefined) X(Null)
/* clang-format on */

#define X(name) TAG_##name,
typedef enum tag { TAGS(X) TAG_COUNT } tag;
#undef X

_Static_assert(TAG_COUNT == JS_COUNT_OF(((js_roots *)0)->object_tags), "a root for each tag");

/* An atom, so that comparing it with a literal reads no characters. */
static js_value text_of_tag(js_runtime *rt, tag which)
{
#define X(name) "[object " #name "]",
    static const char texts[][sizeof "[object Undefined]"] = {TAGS(X)};
#undef X
    if (JS_UNLIKELY(!rt->roots.object_tags[which]))
        rt->roots.object_tags[which] = js_key_of_ascii(rt, texts[which]);
    return rt->roots.object_tags[which];
}

static tag tag_of_object(js_runtime *rt, js_object *object)
{
    switch (js_class_of(object)) {
    case JS_CLASS_ARRAY:
        return TAG_Array;
    case JS_CLASS_ARGUMENTS:
    case JS_CLASS_MAPPED_ARGUMENTS:
        return TAG_Arguments;
    case JS_CLASS_ERROR:
        return TAG_Error;
    case JS_CLASS_DATE:
        return TAG_Date;
    case JS_CLASS_REGEXP:
        return TAG_RegExp;
    case JS_CLASS_STRING_WRAPPER:
        return TAG_String;
    case JS_CLASS_WRAPPER: {
        js_value wrapped = ((js_wrapper *)object)->value;
        if (js_is_number(wrapped))
            return TAG_Number;
        return js_is_boolean(wrapped) ? TAG_Boolean : TAG_Object;
    }
    case JS_CLASS_PROXY:
    case JS_CLASS_CALLABLE_PROXY:
        if (js_is_array(rt, js_cell(object)))
            return TAG_Array;
        JS_FALLTHROUGH;
    default:
        return js_is_callable(js_cell(object)) ? TAG_Function : TAG_Object;
    }
}

/* Whether a primitive of that kind surely has no tag of its own, and so needs no wrapper. */
static bool is_untagged(js_runtime *rt, js_builtin kind)
{
    js_object *prototype = js_builtin_of(rt, kind)->prototype;
    return js_peek(rt, prototype, JS_KEY(rt, symbol_toStringTag)) == JS_UNDEFINED;
}

js_value js_object_to_string(js_runtime *rt, js_frame *call)
{
    js_value self = js_this(call);
    if (js_is_nullish(self))
        return text_of_tag(rt, self == JS_NULL ? TAG_Null : TAG_Undefined);
    if (js_is_string(self) && is_untagged(rt, JS_STRING))
        return text_of_tag(rt, TAG_String);
    if (js_is_number(self) && is_untagged(rt, JS_NUMBER))
        return text_of_tag(rt, TAG_Number);

    js_object *object = js_to_object(rt, self);
    tag usual = tag_of_object(rt, object);
    js_value own = js_get(rt, object, JS_KEY(rt, symbol_toStringTag));
    if (!js_is_string(own))
        return text_of_tag(rt, usual);
    js_builder text = {0};
    js_builder_add_ascii(rt, &text, "[object ");
    js_builder_add_string(rt, &text, js_as_string(own));
    js_builder_add_unit(rt, &text, ']');
    return js_cell(js_builder_finish(rt, &text));
}

/* ---- Annex B ---- */

static js_value get_proto(js_runtime *rt, js_frame *call)
{
    return js_cell_or(js_get_prototype(rt, js_to_object(rt, js_this(call))), JS_NULL);
}

static js_value set_proto(js_runtime *rt, js_frame *call)
{
    js_value self = js_this(call), prototype = js_argument(call, 0);
    if (js_is_nullish(self))
        js_throw_wrong_this(rt, "an object");
    if (js_is_object(self) && (prototype == JS_NULL || js_is_object(prototype)))
        js_set_prototype_or_throw(rt, js_as_object(self), js_require_prototype(rt, prototype));
    return JS_UNDEFINED;
}

enum { GETTER, SETTER };

static js_value *half_of(js_descriptor *descriptor, const js_frame *call)
{
    return js_callee(call)->variant == GETTER ? &descriptor->getter : &descriptor->setter;
}

static js_value define_accessor(js_runtime *rt, js_frame *call)
{
    js_object *self = js_to_object(rt, js_this(call));
    js_descriptor wanted = {.attributes = JS_ENUMERABLE | JS_CONFIGURABLE,
                            .given = JS_ENUMERABLE | JS_CONFIGURABLE};
    *half_of(&wanted, call) = js_require_callable(rt, js_argument(call, 1));
    js_define_or_throw(rt, self, js_to_key(rt, js_argument(call, 0)), &wanted);
    return JS_UNDEFINED;
}

static js_value look_up_accessor(js_runtime *rt, js_frame *call)
{
    js_object *holder = js_to_object(rt, js_this(call));
    js_key key = js_to_key(rt, js_argument(call, 0));
    for (; holder; holder = js_get_prototype(rt, holder)) {
        js_descriptor found;
        js_poll(rt);
        if (js_get_own(rt, holder, key, &found))
            return js_is_accessor_descriptor(&found) ? *half_of(&found, call) : JS_UNDEFINED;
    }
    return JS_UNDEFINED;
}

const js_member js_object_members[] = {
    JS_METHOD("hasOwnProperty", has_own_property, 1),
    JS_METHOD("isPrototypeOf", is_prototype_of, 1),
    JS_METHOD("propertyIsEnumerable", property_is_enumerable, 1),
    JS_METHOD("toLocaleString", to_locale_string, 0),
    JS_METHOD("toString", js_object_to_string, 0),
    JS_METHOD("valueOf", value_of, 0),
    JS_GETTER("__proto__", get_proto),
    JS_SETTER("__proto__", set_proto),
    JS_METHOD("__defineGetter__", define_accessor, 2, .variant = GETTER),
    JS_METHOD("__defineSetter__", define_accessor, 2, .variant = SETTER),
    JS_METHOD("__lookupGetter__", look_up_accessor, 1, .variant = GETTER),
    JS_METHOD("__lookupSetter__", look_up_accessor, 1, .variant = SETTER),
    {0}};
