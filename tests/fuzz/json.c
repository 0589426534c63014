/* Fuzzes JSON.parse and JSON.stringify, with json.js as the judge. Inputs share a runtime, so each
 * also meets the shapes and keys that earlier ones have left. */
#include "fuzz.h"

#include <tenure/js.h>

static tn_js *js;
static tn_js_handle *judge;

static tn_js_value require_success(tn_js_value result)
{
    if (!result)
        require_failed(tn_js_exception_text(js, tn_js_catch(js)), __FILE__, __LINE__);
    return result;
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    (void)argument_count, (void)arguments;
    static char text[16 * KIB];
    FILE *file = fopen(JUDGE_PATH, "r");
    REQUIRE(file && fread(text, 1, sizeof text - 1, file) && feof(file) && fclose(file) == 0);
    js = TN_MUST(tn_js_create(&(tn_js_options){.limit_bytes = 64 * MIB, .jit = "serial"}));
    tn_js_value function = tn_js_eval(js, text, &(tn_js_source_options){.name = JUDGE_PATH});
    judge = TN_MUST(tn_js_handle_create(js, require_success(function)));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tn_js_value text = tn_js_sized_string(js, (const char *)data, size);
    require_success(tn_js_call(js, tn_js_handle_get(js, judge), TN_JS_UNDEFINED, 1, &text));
    return 0;
}
