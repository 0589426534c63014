/* setTimeout and its kin, queueMicrotask and performance. */
#include "shell.h"

#include <search.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_DELAY_MS = INT32_MAX, NS_PER_MS = 1000000, MAX_TIMER_ARGUMENTS = 255 };

struct timer {
    uint64_t id;
    int64_t due_ns;
    uint64_t turn;      /* orders those that are due together */
    int64_t period_ns;  /* -1 unless it repeats */
    tn_js_handle *call; /* an array of the function and its arguments; NULL once it is cancelled */
    size_t call_count;
};

int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* ---- The queue ---- */

static bool is_sooner(const timer *a, const timer *b)
{
    return a->due_ns != b->due_ns ? a->due_ns < b->due_ns : a->turn < b->turn;
}

static void enqueue(shell *self, timer *added)
{
    timer **queue = self->timers.queue;
    size_t place = self->timers.count++;
    for (; place && is_sooner(added, queue[(place - 1) / 2]); place = (place - 1) / 2)
        queue[place] = queue[(place - 1) / 2];
    queue[place] = added;
}

static void drop_cancelled(shell *self)
{
    size_t count = self->timers.count;
    self->timers.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (self->timers.queue[i]->call)
            enqueue(self, self->timers.queue[i]);
        else
            free(self->timers.queue[i]);
    }
}

static bool make_room(shell *self)
{
    if (self->timers.count < self->timers.capacity)
        return true;
    drop_cancelled(self);
    if (self->timers.count < self->timers.capacity / 2)
        return true;
    size_t capacity = 2 * self->timers.capacity + 16;
    timer **queue = reallocarray(self->timers.queue, capacity, sizeof(timer *));
    if (queue) {
        self->timers.queue = queue;
        self->timers.capacity = capacity;
    }
    return queue;
}

static void schedule(shell *self, timer *added, int64_t delay_ns)
{
    added->due_ns = now_ns() + delay_ns;
    added->turn = ++self->timers.last_turn;
    enqueue(self, added);
}

static timer *take_soonest(shell *self)
{
    timer **queue = self->timers.queue, *soonest = queue[0], *last = queue[--self->timers.count];
    size_t place = 0;
    for (size_t child = 1; child < self->timers.count; place = child, child = 2 * child + 1) {
        child += child + 1 < self->timers.count && is_sooner(queue[child + 1], queue[child]);
        if (!is_sooner(queue[child], last))
            break;
        queue[place] = queue[child];
    }
    queue[place] = last;
    return soonest;
}

static int by_id(const void *a, const void *b)
{
    uint64_t left = ((const timer *)a)->id, right = ((const timer *)b)->id;
    return (left > right) - (left < right);
}

static void cancel(tn_js *js, timer *cancelled)
{
    tdelete(cancelled, &shell_of(js)->timers.by_id, by_id);
    tn_js_handle_destroy(js, cancelled->call);
    cancelled->call = NULL;
}

int64_t timers_wait_ns(tn_js *js)
{
    shell *self = shell_of(js);
    while (self->timers.count && !self->timers.queue[0]->call)
        free(take_soonest(self));
    if (!self->timers.count)
        return -1;
    int64_t wait_ns = self->timers.queue[0]->due_ns - now_ns();
    return wait_ns > 0 ? wait_ns : 0;
}

static tn_js_value fire(tn_js *js)
{
    shell *self = shell_of(js);
    timer *due = take_soonest(self);
    tn_js_value array = tn_js_handle_get(js, due->call), call[1 + MAX_TIMER_ARGUMENTS] = {0};
    size_t count = due->call_count;
    if (due->period_ns >= 0) {
        schedule(self, due, due->period_ns);
    } else {
        cancel(js, due);
        free(due);
    }
    for (size_t i = 0; i < count; i++)
        call[i] = tn_js_get_at(js, array, tn_js_number((double)i));
    return tn_js_call(js, call[0], TN_JS_UNDEFINED, count - 1, call + 1);
}

tn_js_value timers_run_next(tn_js *js)
{
    int64_t wait_ns = timers_wait_ns(js);
    if (wait_ns > 0) {
        fflush(stdout);
        wait_for(js, -1, wait_ns);
    }
    return timers_wait_ns(js) != 0 || fire(js) ? tn_js_run_jobs(js) : TN_JS_EXCEPTION;
}

tn_js_value timers_await(tn_js *js, tn_js_value promise)
{
    tn_js_value result = promise ? tn_js_run_jobs(js) : promise;
    while (result && !tn_js_is_settled(js, promise, &result)) {
        if (timers_wait_ns(js) < 0)
            return tn_js_throw_error(js, TN_JS_ERROR,
                                     "Stuck at an await whose promise nothing can settle");
        result = timers_run_next(js);
    }
    return result;
}

/* ---- The functions ---- */

typedef struct timer_kind {
    const char *name;
    bool has_delay, repeats;
} timer_kind;

static tn_js_value add_timer(tn_js *js, const tn_js_value *call, size_t count, int64_t delay_ns,
                             bool repeats)
{
    shell *self = shell_of(js);
    tn_js_handle *handle = tn_js_handle_create(js, tn_js_new_array(js, count, call));
    if (!handle)
        return TN_JS_EXCEPTION;
    timer *added = malloc(sizeof *added);
    if (added)
        *added = (timer){.id = ++self->timers.last_id,
                         .period_ns = repeats ? delay_ns : -1,
                         .call = handle,
                         .call_count = count};
    if (!added || !make_room(self) || !tsearch(added, &self->timers.by_id, by_id)) {
        free(added);
        tn_js_handle_destroy(js, handle);
        return throw_out_of_memory(js);
    }
    schedule(self, added, delay_ns);
    return tn_js_number((double)added->id);
}

static tn_js_value set_timer(tn_js *js, const tn_js_arguments *arguments)
{
    const timer_kind *kind = arguments->context;
    tn_js_value call[1 + MAX_TIMER_ARGUMENTS] = {tn_js_argument(arguments, 0)};
    if (tn_js_type_of(call[0]) != TN_JS_TYPEOF_FUNCTION)
        return tn_js_throw_error(js, TN_JS_TYPE_ERROR, "%s needs a function", kind->name);
    size_t count = 1;
    for (size_t i = 1 + kind->has_delay; i < arguments->count; i++) {
        if (count > MAX_TIMER_ARGUMENTS)
            return tn_js_throw_error(js, TN_JS_RANGE_ERROR, "%s passes on at most %d arguments",
                                     kind->name, MAX_TIMER_ARGUMENTS);
        call[count++] = arguments->values[i];
    }
    double ms = 0;
    if (kind->has_delay && !tn_js_to_number(js, tn_js_argument(arguments, 1), &ms))
        return TN_JS_EXCEPTION;
    ms = ms > MAX_DELAY_MS ? MAX_DELAY_MS : ms > 0 ? ms : 0;
    return add_timer(js, call, count, (int64_t)(ms * NS_PER_MS), kind->repeats);
}

static tn_js_value clear_timer(tn_js *js, const tn_js_arguments *arguments)
{
    double id;
    if (!tn_js_to_number(js, tn_js_argument(arguments, 0), &id))
        return TN_JS_EXCEPTION;
    timer wanted = {.id = id >= 1 && id < 0x1p53 ? (uint64_t)id : 0};
    timer *const *found = tfind(&wanted, &shell_of(js)->timers.by_id, by_id);
    if (found)
        cancel(js, *found);
    return TN_JS_UNDEFINED;
}

static tn_js_value queue_microtask(tn_js *js, const tn_js_arguments *arguments)
{
    return tn_js_add_job(js, tn_js_argument(arguments, 0));
}

static tn_js_value performance_now(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    return tn_js_number((double)(now_ns() - shell_of(js)->start_ns) / NS_PER_MS);
}

static const method functions[] = {
    {"setTimeout", set_timer, &(const timer_kind){"setTimeout", .has_delay = true}},
    {"setInterval", set_timer,
     &(const timer_kind){"setInterval", .has_delay = true, .repeats = true}},
    {"setImmediate", set_timer, &(const timer_kind){.name = "setImmediate"}},
    {"clearTimeout", clear_timer, NULL},
    {"clearInterval", clear_timer, NULL},
    {"clearImmediate", clear_timer, NULL},
    {"queueMicrotask", queue_microtask, NULL},
    {0}};

tn_js_value define_timers(tn_js *js, tn_js_value global)
{
    tn_js_value performance =
        tn_js_define_function(js, tn_js_new_object(js), "now", performance_now);
    return tn_js_define(js, define_methods(js, global, functions), "performance", performance);
}
