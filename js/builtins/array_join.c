/* join, toLocaleString and toString, of an array or of a typed array. */
#include "builtins/arrays.h"
#include "builtins/library.h"
#include "text/numbers.h"

typedef struct joining {
    js_sequence self;
    js_chars separator;
    js_key method; /* that makes each element a string; or the hole, for ToString */
    js_builder text;
} joining;

static void add_element(js_runtime *rt, joining *job, js_value value)
{
    if (job->method)
        value = js_invoke(rt, value, job->method, 0, NULL);
    if (js_is_int(value)) {
        char digits[JS_NUMBER_BUFFER_SIZE];
        size_t length = js_format_integer(js_as_int(value), digits);
        js_builder_add_chars(rt, &job->text,
                             (js_chars){.data = digits, .length = (uint32_t)length});
    } else {
        js_builder_add_string(rt, &job->text, js_to_string(rt, value));
    }
}

static js_value join_elements(js_runtime *rt, void *context)
{
    joining *job = context;
    for (int64_t i = 0; i < job->self.length; i++) {
        js_poll(rt);
        if (i && job->separator.length == 1)
            js_builder_add_unit(rt, &job->text, js_chars_at(job->separator, 0));
        else if (i && job->separator.length)
            js_builder_add_chars(rt, &job->text, job->separator);
        js_value value = js_get_element(rt, job->self.object, i);
        if (!js_is_nullish(value))
            add_element(rt, job, value);
    }
    return js_cell(js_builder_finish(rt, &job->text));
}

/* Makes room for the separators, and for the strings among plain elements. Returns whether the
 * join can run no script. */
static bool prepare(js_runtime *rt, joining *job)
{
    js_object *object = job->self.object;
    uint64_t gaps = (uint64_t)JS_MIN(job->self.length - 1, UINT32_MAX);
    uint64_t total = gaps * job->separator.length;
    bool is_wide = gaps && job->separator.is_wide;
    bool is_inert = !job->method && js_has_plain_elements(rt, object);
    int64_t stored = JS_MIN(job->self.length, object->elements->capacity);
    for (int64_t i = 0; is_inert && i < stored; i++) {
        js_value value = js_items(object)[i];
        js_poll(rt);
        if (value && js_is_string(value)) {
            total += js_as_string(value)->length;
            is_wide |= (js_cell_flags(value) & JS_STRING_WIDE) != 0;
        } else if (value && js_is_object(value)) {
            is_inert = false;
        }
    }
    if (is_inert && !job->separator.length)
        job->self.length = stored;
    if (total)
        js_builder_reserve(rt, &job->text, total, is_wide);
    return is_inert;
}

static bool is_being_joined(const js_runtime *rt, const js_object *object)
{
    const js_object *outer = rt->roots.joining;
    for (uint32_t i = 0; outer && i < ((const js_array *)outer)->length; i++)
        if (js_items(outer)[i] == js_cell(object))
            return true;
    return false;
}

/* Lists the object in rt->roots.joining meanwhile. */
static js_value join_listed(js_runtime *rt, joining *job)
{
    if (!rt->roots.joining)
        rt->roots.joining = &js_new_array(rt, 4)->object;
    js_array *outer = (js_array *)rt->roots.joining;
    js_array_push(rt, outer, js_cell(job->self.object));
    js_value result;
    bool succeeded = js_try_all(rt, join_elements, job, &result);
    js_store(rt, outer->object.elements, &js_items(&outer->object)[--outer->length], JS_HOLE);
    if (!outer->length)
        rt->roots.joining = NULL; /* it would keep its realm alive */
    if (!succeeded)
        js_throw(rt, result);
    return result;
}

/* An array that holds itself is empty text there, as in every engine. */
js_value js_array_join(js_runtime *rt, js_frame *call)
{
    joining job = {.self = js_this_sequence(rt, call), .separator = js_chars_of_ascii(",")};
    if (js_has_variant(call, JS_JOIN_LOCALLY))
        job.method = js_key_of_ascii(rt, "toLocaleString");
    else if (js_argument(call, 0) != JS_UNDEFINED)
        job.separator = js_string_chars(rt, js_to_string(rt, js_argument(call, 0)));
    if (!job.self.length || is_being_joined(rt, job.self.object))
        return js_cell(rt->roots.empty_string);
    return prepare(rt, &job) ? join_elements(rt, &job) : join_listed(rt, &job);
}

js_value js_array_to_string(js_runtime *rt, js_frame *call)
{
    js_object *self = js_to_object(rt, js_this(call));
    js_value method = js_get(rt, self, JS_KEY(rt, join));
    if (!js_is_callable(method))
        return js_object_to_string(rt, call);
    return js_call(rt, method, js_cell(self), 0, NULL);
}
