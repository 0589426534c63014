/* The smallest host. */
#include <tenure/js.h>

int main(void)
{
    tn_js *js = TN_MUST(tn_js_create(NULL));
    const char *text = tn_js_to_text(js, tn_js_eval(js, "`Hello, ${6 * 7}`", NULL), NULL);
    puts(text ? text : tn_js_exception_text(js, tn_js_catch(js)));
    tn_js_destroy(js);
}
