/* Compiling scripts and modules, and the host's module loader. */
#include "api/api.h"
#include "text/utf8.h"

_Static_assert((int)TN_JS_TOKENS == JS_PRINT_TOKENS && (int)TN_JS_AST == JS_PRINT_AST &&
                   (int)TN_JS_SCOPES == JS_PRINT_SCOPES && (int)TN_JS_BYTECODE == JS_PRINT_BYTECODE,
               "the stages are the compiler's flags");

static js_string *string_of_utf16(js_runtime *rt, const uint8_t *bytes, size_t size,
                                  bool is_big_endian)
{
    js_string *text = js_new_blank_string(rt, (size + 1) / 2, true);
    for (size_t i = 0; i + 1 < size; i += 2)
        js_store_unit(text->data, true, i / 2,
                      (uint32_t)bytes[i + !is_big_endian] << 8 | bytes[i + is_big_endian]);
    if (size % 2)
        js_store_unit(text->data, true, size / 2, JS_REPLACEMENT_CHARACTER);
    return text;
}

static bool is_utf16(const js_request *request)
{
    return request->count >= 2 &&
           (!memcmp(request->text, "\xff\xfe", 2) || !memcmp(request->text, "\xfe\xff", 2));
}

static size_t utf8_mark_size(const js_request *request)
{
    return request->count >= 3 && !memcmp(request->text, "\xef\xbb\xbf", 3) ? 3 : 0;
}

static js_value decode(js_runtime *rt, const js_request *request)
{
    const uint8_t *bytes = (const uint8_t *)request->text;
    if (is_utf16(request))
        return js_cell(string_of_utf16(rt, bytes + 2, request->count - 2, bytes[0] == 0xfe));
    size_t skipped = utf8_mark_size(request);
    return js_cell(js_string_of_utf8(rt, request->text + skipped, request->count - skipped));
}

tn_js_value tn_js_decode(tn_js *js, const char *bytes, size_t size)
{
    return js_api_try(js, decode, &(js_request){.text = size ? bytes : "", .count = size});
}

/* UTF-8 goes straight into the source, with no string between. */
static js_source *decode_source(js_runtime *rt, js_string *name, const js_request *request)
{
    if (is_utf16(request))
        return js_new_source(rt, name, js_flat_chars(js_as_string(decode(rt, request))));
    size_t skipped = utf8_mark_size(request);
    return js_new_source_of_utf8(rt, name, request->text + skipped, request->count - skipped);
}

static js_value run_script(js_runtime *rt, js_frame *call)
{
    return js_call(rt, js_callee(call)->data[0], js_cell(js_current_realm(rt)->global), 0, NULL);
}

static js_value run_module(js_runtime *rt, js_frame *call)
{
    return js_cell(js_run_module(rt, js_as_cell(js_callee(call)->data[0])));
}

static js_value compile(js_runtime *rt, const js_request *request)
{
    const tn_js_source_options *options = request->pointer;
    js_string *name = js_string_of_text(rt, options->name ? options->name : "<script>");
    js_source *source = decode_source(rt, name, request);
    if (!options->is_module) {
        js_code *code = js_compile_source(
            rt, source, options->is_strict ? JS_GOAL_STRICT_SCRIPT : JS_GOAL_SCRIPT);
        js_value script = js_cell(js_new_closure(rt, &code->routine, NULL));
        return js_new_native_closure(rt, run_script, 0, 1, &script);
    }
    js_module *module = js_compile_module(rt, source);
    if (options->meta) {
        js_store_cell(rt, module, &module->meta, js_to_object(rt, options->meta));
        js_set_prototype(rt, module->meta, NULL);
    }
    return js_new_native_closure(rt, run_module, 0, JS_ARGUMENTS(js_cell(module)));
}

tn_js_value tn_impl_js_compile(tn_js *js, const char *text, const tn_js_source_options *given,
                               size_t given_size)
{
    tn_js_source_options options = {0};
    js_api_read_sized(&options, sizeof options, given, given_size);
    size_t size = options.size == TN_ZERO ? 0 : options.size ? options.size : strlen(text);
    js->rt->print = options.print;
    js->rt->print_to = options.print_to ? options.print_to : stdout;
    js->rt->source_was_incomplete = false;
    js_value function = js_api_try(
        js, compile, &(js_request){.text = size ? text : "", .count = size, .pointer = &options});
    js->rt->print = 0;
    if (options.is_incomplete)
        *options.is_incomplete = js->rt->source_was_incomplete;
    return function;
}

/* ---- The loader ---- */

static const char *text_of_name(js_runtime *rt, js_string *name)
{
    size_t size;
    const char *text = js_string_to_utf8(rt, name, &size);
    if (strlen(text) != size)
        js_throw_type_error(rt, "A module's name cannot contain a null character");
    return text;
}

static js_string *resolve(js_runtime *rt, js_string *specifier, js_string *referrer)
{
    tn_js *js = rt->host;
    if (!js->options.resolve_module)
        return specifier;
    js_value name = js->options.resolve_module(js, text_of_name(rt, specifier),
                                               referrer ? text_of_name(rt, referrer) : NULL);
    return js_to_string(rt, js_api_check(rt, name));
}

static js_module *load(js_runtime *rt, js_string *name)
{
    tn_js *js = rt->host;
    js_value loaded = js_api_check(rt, js->options.load_module(js, text_of_name(rt, name)));
    if (!js_is_native(loaded, run_module))
        js_throw_type_error(rt, "The host's loader gave no compiled module for %s",
                            js_describe(rt, js_cell(name)));
    return js_as_cell(((js_native_function *)js_as_cell(loaded))->data[0]);
}

const js_module_loader js_api_loader = {.resolve = resolve, .load = load};
