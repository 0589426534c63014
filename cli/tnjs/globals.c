/* What each realm of the shell has beyond the language. */
#include "shell.h"

tn_js_value define_globals(tn_js *js)
{
    tn_js_value global = tn_js_define(js, tn_js_global(js), "scriptArgs", new_arguments(js));
    return define_encoding(js, define_timers(js, define_console(js, global)));
}
