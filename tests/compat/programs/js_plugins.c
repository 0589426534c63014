/* A host of plug-ins that it does not trust to behave. Each has its own runtime, with limits on its
 * memory and time, and one budget holds over them all. A plug-in reaches only what it is given:
 * here, the function `log`. */
#include <tenure/js.h>

#include <signal.h>
#include <sys/time.h>

enum { PLUGIN_BYTES = 16 << 20, ALL_BYTES = 48 << 20, SECONDS_PER_CALL = 1 };

typedef struct plugin {
    const char *name;
    const char *source; /* a module that exports transform(text) */
    tn_js *js;
    tn_js_handle *exports; /* a value that outlasts the locals takes a handle */
} plugin;

static plugin plugins[] = {
    {.name = "shout", .source = "export const transform = text => text.toUpperCase() + '!'"},
    {.name = "count",
     .source =
         "let calls = 0;"
         "export async function transform(text) { log(`call ${++calls}`); return text.length }"},
    {.name = "hoard",
     .source = "export function transform(text) {"
               "    for (const all = []; text.length > 4;) all.push(new ArrayBuffer(1 << 20));"
               "    return text }"},
    {.name = "spin",
     .source = "export function transform(text) {"
               "    while (text.length > 4) try { for (;;); } catch {}"
               "    return text }"},
    {.name = "pry", .source = "import {readText} from 'tnjs:system'"},
};

enum { PLUGIN_COUNT = sizeof plugins / sizeof *plugins };

static tn_js *volatile running;

static void on_alarm(int signal_number)
{
    (void)signal_number;
    tn_js_interrupt(running);
}

/* It counts the time spent computing, so a busy machine fails no plug-in. */
static void set_alarm(tn_js *js, int seconds)
{
    running = js;
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static tn_js_value log_line(tn_js *js, const tn_js_arguments *arguments)
{
    const plugin *self = tn_js_context(js);
    const char *text = tn_js_to_text(js, tn_js_argument(arguments, 0), NULL);
    if (!text)
        return TN_JS_EXCEPTION;
    printf("%s logs: %s\n", self->name, text);
    return TN_JS_UNDEFINED;
}

/* Runs the jobs, and returns what `value` comes to if it is a promise. */
static tn_js_value settle(tn_js *js, tn_js_value value)
{
    if (!value || !tn_js_run_jobs(js))
        return TN_JS_EXCEPTION;
    if (!tn_js_is_settled(js, value, &value))
        return tn_js_throw_error(js, TN_JS_ERROR, "it never answered");
    return value;
}

/* A conversion to text can run the plug-in's code too, so the alarm is still set. */
static void print_outcome(const plugin *self, tn_js_value result)
{
    const char *text = tn_js_to_text(self->js, result, NULL);
    if (text) {
        printf("%s: %s\n", self->name, text);
    } else {
        text = tn_js_to_text(self->js, tn_js_catch(self->js), NULL);
        printf("%s failed: %s\n", self->name, text ? text : "out of time");
    }
    set_alarm(self->js, 0);
    tn_js_resume(self->js);
}

static void load(plugin *self, tn_budget *all)
{
    tn_js *js = self->js = TN_MUST(tn_js_create(
        &(tn_js_options){.limit_bytes = PLUGIN_BYTES, .budget = all, .context = self}));
    set_alarm(js, SECONDS_PER_CALL);
    tn_js_source_options how = {.name = self->name, .is_module = true};
    if (tn_js_define_function(js, tn_js_global(js), "log", log_line))
        self->exports = tn_js_handle_create(js, settle(js, tn_js_eval(js, self->source, &how)));
    print_outcome(self, self->exports ? tn_js_string(js, "loaded") : TN_JS_EXCEPTION);
}

static void transform(const plugin *self, const char *text)
{
    tn_js *js = self->js;
    set_alarm(js, SECONDS_PER_CALL);
    tn_js_value function = tn_js_get(js, tn_js_handle_get(js, self->exports), "transform");
    tn_js_value argument = tn_js_string(js, text);
    print_outcome(self, settle(js, tn_js_call(js, function, TN_JS_UNDEFINED, 1, &argument)));
}

int main(void)
{
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    tn_budget *all = TN_MUST(tn_budget_create(&(tn_budget_options){.limit_bytes = ALL_BYTES}));
    for (size_t i = 0; i < PLUGIN_COUNT; i++)
        load(&plugins[i], all);

    /* Two of them run away on the first text, and still work for the second. */
    for (size_t i = 0; i < PLUGIN_COUNT; i++) {
        if (plugins[i].exports) {
            transform(&plugins[i], "hello");
            transform(&plugins[i], "bye");
        }
    }

    for (size_t i = 0; i < PLUGIN_COUNT; i++)
        tn_js_destroy(plugins[i].js);
    tn_budget_destroy(all);
}
