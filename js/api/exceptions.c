/* Exceptions, as they cross between the host and the engine, and reports of them. */
#include <stdarg.h>

#include "api/api.h"
#include "api/inspect.h"
#include "text/utf8.h"

_Static_assert(JS_ERROR + TN_JS_TYPE_ERROR == JS_TYPE_ERROR &&
                   JS_ERROR + TN_JS_RANGE_ERROR == JS_RANGE_ERROR &&
                   JS_ERROR + TN_JS_REFERENCE_ERROR == JS_REFERENCE_ERROR &&
                   JS_ERROR + TN_JS_SYNTAX_ERROR == JS_SYNTAX_ERROR,
               "the kinds of error are in the order of the built-ins");

typedef struct errand {
    js_api_task *task;
    const js_request *request;
} errand;

static js_value run_errand(js_runtime *rt, void *context)
{
    const errand *work = context;
    return work->task(rt, work->request);
}

static tn_js_value leave_exception(tn_js *js, js_value exception)
{
    js->rt->roots.host[JS_HOST_EXCEPTION] = exception;
    js->has_exception = true;
    return TN_JS_EXCEPTION;
}

js_value js_api_try(tn_js *js, js_api_task *task, const js_request *request)
{
    js_value result;
    if (js_try_all(js->rt, run_errand, &(errand){task, request}, &result))
        return result;
    return leave_exception(js, result);
}

js_value js_api_try_with(tn_js *js, js_api_task *task, const js_request *request)
{
    const js_value *values = request->pointer;
    for (size_t i = 0; i < request->count; i++)
        if (!values[i])
            return JS_HOLE;
    return js_api_try(js, task, request);
}

js_value js_api_check(js_runtime *rt, tn_js_value result)
{
    if (result)
        return result;
    tn_js *js = rt->host;
    if (!js->has_exception)
        js_throw_type_error(rt, "The host returned TN_JS_EXCEPTION with no exception to throw");
    js_throw(rt, tn_js_catch(js));
}

void js_api_clear_exception(tn_js *js)
{
    js->rt->roots.host[JS_HOST_EXCEPTION] = JS_UNDEFINED;
    js->has_exception = false;
}

tn_js_value tn_js_catch(tn_js *js)
{
    js_value exception = js->rt->roots.host[JS_HOST_EXCEPTION];
    if (exception != JS_TERMINATION)
        js_api_clear_exception(js);
    return exception;
}

tn_js_value tn_js_throw(tn_js *js, tn_js_value exception)
{
    return exception ? leave_exception(js, exception) : TN_JS_EXCEPTION;
}

static js_value new_room(js_runtime *rt, const js_request *request)
{
    return js_cell(js_new_bytes(rt, request->count));
}

static js_value new_error(js_runtime *rt, const js_request *request)
{
    js_builtin kind = (js_builtin)(JS_ERROR + js_as_int(request->value));
    return js_cell(js_new_error(rt, kind, js_string_of_utf8(rt, request->text, request->count)));
}

tn_js_value tn_js_throw_error(tn_js *js, tn_js_error_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = (size_t)JS_MAX(length, 0);
    char *text = js_as_cell(js_api_try(js, new_room, &(js_request){.count = size + 1}));
    if (!text)
        return TN_JS_EXCEPTION;
    va_start(arguments, format);
    vsnprintf(text, size + 1, format, arguments);
    va_end(arguments);
    js_request request = {.value = js_int((int32_t)kind), .text = text, .count = size};
    return tn_js_throw(js, js_api_try(js, new_error, &request));
}

/* ---- Reports ---- */

/* A long line, as of minified code, is shown only this far on each side of the caret. */
enum { CONTEXT_UNITS = 100 };

static void add_source_line(js_runtime *rt, js_builder *report, js_location place)
{
    js_chars text = js_string_chars(rt, place.source->text);
    uint32_t caret = JS_MIN(place.line_start + place.column - 1, place.line_end);
    uint32_t start = caret - JS_MIN(caret - place.line_start, CONTEXT_UNITS);
    uint32_t end = caret + JS_MIN(place.line_end - caret, CONTEXT_UNITS);
    js_builder_add_ascii(rt, report, start > place.line_start ? "..." : "");
    for (uint32_t i = start; i < end; i++) {
        uint16_t unit = js_chars_at(text, i);
        js_builder_add_unit(rt, report,
                            unit < ' ' && unit != '\t' ? JS_REPLACEMENT_CHARACTER : unit);
    }
    js_builder_add_ascii(rt, report, end < place.line_end ? "...\n" : "\n");
    js_builder_add_ascii(rt, report, start > place.line_start ? "   " : "");
    for (uint32_t i = start; i < caret; i++)
        if (!js_is_trail_surrogate(js_chars_at(text, i)))
            js_builder_add_unit(rt, report, js_chars_at(text, i) == '\t' ? '\t' : ' ');
    js_builder_add_ascii(rt, report, "^\n");
}

static void add_place(js_runtime *rt, js_builder *report, js_location place)
{
    char numbers[32];
    snprintf(numbers, sizeof numbers, ":%u:%u\n", place.line, place.column);
    js_builder_add_string(rt, report, place.source->name);
    js_builder_add_ascii(rt, report, numbers);
    add_source_line(rt, report, place);
}

static js_value convert(js_runtime *rt, void *object)
{
    return js_cell(js_to_string(rt, js_cell(object)));
}

/* Programs throw objects of their own making, whose toString says what they mean. */
static void add_thrown_value(js_runtime *rt, js_builder *report, js_value exception)
{
    bool is_error = js_has_class(exception, JS_CLASS_ERROR);
    js_value text;
    if (is_error || !js_has_own_wording(rt, exception) ||
        !js_try(rt, convert, js_as_object(exception), &text)) {
        js_builder_add_ascii(rt, report, is_error ? "" : "Uncaught ");
        text = js_cell(js_inspect(rt, exception, JS_INSPECT_DEPTH));
    }
    js_chars chars = js_string_chars(rt, js_as_string(text));
    for (uint32_t i = 0; i < chars.length; i++) { /* a null would end the host's text */
        uint16_t unit = js_chars_at(chars, i);
        js_builder_add_unit(rt, report, unit ? unit : JS_REPLACEMENT_CHARACTER);
    }
}

static js_value make_report(js_runtime *rt, const js_request *request)
{
    js_builder report = {0};
    js_location place = js_locate_exception(rt, request->subject);
    if (place.source)
        add_place(rt, &report, place);
    add_thrown_value(rt, &report, request->subject);
    js_builder_add_unit(rt, &report, '\n');
    return js_cell(js_builder_finish(rt, &report));
}

const char *tn_js_exception_text(tn_js *js, tn_js_value exception)
{
    const char *text = NULL;
    if (exception)
        text = tn_js_to_text(js, js_api_try(js, make_report, &(js_request){.subject = exception}),
                             NULL);
    if (text)
        return text;
    if (!exception || tn_js_catch(js) == JS_TERMINATION)
        return "The script was interrupted\n";
    return "Uncaught exception, and out of memory while describing it\n";
}
