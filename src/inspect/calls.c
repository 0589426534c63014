/* The calls of <tenure/inspect.h> that take a path. */
#include <tenure/inspect.h>

#include "inspect/gc_log.h"
#include "inspect/orders.h"
#include "inspect/tracing.h"
#include "inspect/writers.h"

#include <errno.h>

bool tn_report_write(const char *path)
{
    tn_destination destination;
    tn_destination_set(&destination, "heap report", path);
    tn_output *out = tn_output_open(&destination);
    if (out)
        tn_put_report(out, tn_destination_is_json(&destination), GC_WHILE_RUNNING);
    return tn_output_close(out);
}

bool tn_profile_write(const char *path)
{
    if (!tn_is_sampling()) {
        tn_message("cannot write the profile: tn_profile_start has not been called");
        return tn_fail(EINVAL);
    }
    tn_destination destination;
    tn_destination_set(&destination, "profile", path);
    tn_output *out = tn_output_open(&destination);
    if (out)
        tn_put_profile(out);
    return tn_output_close(out);
}

bool tn_gc_log_start(const char *path)
{
    tn_destination destination;
    tn_destination_set(&destination, "collection log", path);
    tn_observe_collector();
    return tn_gc_log_open(&destination);
}

bool tn_tracing_start(const char *path)
{
    tn_destination destination;
    tn_destination_set(&destination, "trace", path);
    tn_observe_collector();
    return tn_tracing_open(&destination);
}

/* ---- Questions about one heap ---- */

typedef struct question {
    tn_output *out;
    gc_mutator *asker;
    const char *type_name;
} question;

static bool ask(tn_mutator *mutator, const char *what, const char *path, gc_inspector *answer,
                const char *type_name)
{
    tn_destination destination;
    tn_destination_set(&destination, what, path);
    question asked = {tn_output_open(&destination), gc_mutator_of(mutator), type_name};
    if (asked.out)
        gc_inspect(mutator, answer, &asked);
    return tn_output_close(asked.out);
}

static void answer_with_snapshot(tn_gc *gc, void *asked)
{
    tn_put_snapshot(((question *)asked)->out, gc);
}

bool tn_snapshot_write(tn_mutator *mutator, const char *path)
{
    return ask(mutator, "snapshot", path, answer_with_snapshot, NULL);
}

static void answer_with_retainers(tn_gc *gc, void *context)
{
    const question *asked = context;
    tn_put_retainers(asked->out, gc, asked->type_name);
}

bool tn_retainers_write(tn_mutator *mutator, const char *type_name, const char *path)
{
    return ask(mutator, "retainers", path, answer_with_retainers, type_name);
}

static void answer_with_path(tn_gc *gc, void *context)
{
    const question *asked = context;
    if (gc_find_old_object(gc, asked->asker->newborn) == asked->asker->newborn)
        tn_put_why_alive(asked->out, gc, asked->asker->newborn);
    else
        tn_output_fail(asked->out, EINVAL);
}

bool tn_why_alive_write(tn_mutator *fast, const void *object, const char *path)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_lock(mutator->gc);
    bool is_object = object && gc_peek_object(mutator->gc, object) == object;
    gc_unlock(mutator->gc);
    if (!is_object) {
        tn_message("cannot say why %p is alive: it is no object of heap \"%s\"", object,
                   mutator->gc->budget.name.text);
        return tn_fail(EINVAL);
    }
    mutator->newborn =
        (gc_object *)object; /* which holds it in place, though no stack be scanned */
    bool is_written = ask(fast, "path", path, answer_with_path, NULL);
    mutator->newborn = NULL;
    return is_written;
}
