#include "bytecode/job.h"

/* Keeps every count of a unit, and each offset in it, far within 32 bits. */
enum { MAX_ARRAY_ITEMS = 1 << 26 };

void js_job_fail(js_job *job, js_compile_fault fault, uint32_t position, const char *message)
{
    job->error->fault = fault;
    job->error->position = position;
    snprintf(job->error->message, sizeof job->error->message, "%s", message);
    longjmp(job->on_failure, 1);
}

static void *require_memory(js_job *job, void *block)
{
    if (!block)
        js_job_fail(job, JS_FAULT_MEMORY, 0, "Out of memory");
    return block;
}

void *js_job_allocate(js_job *job, size_t count, size_t size)
{
    return require_memory(job, tn_zone_calloc(job->compilation->zone, count, size));
}

void *js_job_grow(js_job *job, void *items, uint32_t *capacity, size_t item_size)
{
    uint32_t old_capacity = *capacity;
    if (old_capacity >= MAX_ARRAY_ITEMS)
        js_job_fail(job, JS_FAULT_LIMIT, 0, "A function has too much code");
    *capacity = old_capacity ? old_capacity * 2 : 32;
    return require_memory(job, tn_zone_realloc(job->compilation->zone, items,
                                               old_capacity * item_size, *capacity * item_size));
}

js_chars js_concatenate(js_job *job, const js_chars *parts, uint32_t count)
{
    js_chars whole = {0};
    for (uint32_t i = 0; i < count; i++) {
        whole.length += parts[i].length;
        whole.is_wide |= parts[i].is_wide;
    }
    void *units = js_job_allocate(job, whole.length, (size_t)1 << whole.is_wide);
    uint32_t at = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < parts[i].length; k++)
            js_store_unit(units, whole.is_wide, at++, js_chars_at(parts[i], k));
    whole.data = units;
    return whole;
}
