/* The iterator over a string's code points. */
#include "builtins/library.h"
#include "builtins/strings.h"

typedef struct string_iterator {
    js_object object;
    js_string *string;
    uint32_t index;
} string_iterator;

js_value js_string_iterate(js_runtime *rt, js_frame *call)
{
    js_string *string = js_this_string(rt, call);
    string_iterator *iterator = js_new_builtin(rt, JS_STRING_ITERATOR);
    js_store_cell(rt, iterator, &iterator->string, string);
    return js_cell(iterator);
}

static js_value step(js_runtime *rt, js_object *object)
{
    string_iterator *iterator = (string_iterator *)object;
    uint32_t index = iterator->index;
    if (index == iterator->string->length)
        return JS_HOLE;
    js_chars chars = js_string_chars(rt, iterator->string);
    uint32_t code = js_chars_code_point_at(chars, index);
    js_string *character = code > 0xffff
                               ? js_new_string(rt, js_chars_slice(chars, index, index + 2))
                               : js_string_of_unit(rt, (uint16_t)code);
    iterator->index = index + character->length;
    return js_cell(character);
}

static js_value next(js_runtime *rt, js_frame *call)
{
    js_object *self = js_this_of_class(rt, call, JS_CLASS_STRING_ITERATOR, "a string iterator");
    return js_result_of_step(rt, step(rt, self));
}

const js_class_spec js_string_iterator_class = {
    .type = {.name = "String Iterator",
             .slot_names = "string",
             .size = sizeof(string_iterator),
             .refs = TN_REF(string_iterator, string)},
    .is_object = true,
    .next = next,
    .step = step,
};

static const js_member members[] = {JS_METHOD("next", next, 0), JS_TAG("String Iterator"), {0}};

const js_builtin_spec js_string_iterator_builtin = {
    .name = "String Iterator",
    .parent = JS_ITERATOR,
    .instance_class = JS_CLASS_STRING_ITERATOR,
    .members = members,
};
