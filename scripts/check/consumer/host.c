/* A user's program with scripts. The script reaches each library that the engine needs, and the
 * program has a function named like one inside the engine, which must not clash. */
#include <tenure/js.h>

#include <string.h>

int js_parse(void)
{
    return 0;
}

int main(void)
{
    tn_js *js = TN_MUST(tn_js_create(NULL));
    tn_js_value value = tn_js_eval(js, "[2n ** 64n, 0.1 + 0.2, 'e\\u0301'.normalize()]", NULL);
    const char *text = tn_js_to_text(js, value, NULL);
    bool is_right = text && strcmp(text, "18446744073709551616,0.30000000000000004,é") == 0;
    tn_js_destroy(js);
    return is_right ? js_parse() : 1;
}
