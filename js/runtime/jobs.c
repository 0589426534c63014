/* The job queue is a ring in roots.jobs, whose capacity is a power of two. A job is a function and
 * three values, so adding one allocates nothing. */
#include "runtime/bulk.h"
#include "runtime/promise.h"
#include "runtime/runtime.h"

enum { JOB_WORDS = 4, FIRST_CAPACITY = 16, KEPT_CAPACITY = 1024, MAX_CAPACITY = 1 << 27 };

static uint32_t capacity_of(const js_runtime *rt)
{
    return rt->roots.jobs ? js_values_count(rt->roots.jobs) / JOB_WORDS : 0;
}

static js_value *job_at(const js_runtime *rt, uint32_t index)
{
    return rt->roots.jobs + (size_t)((rt->job_head + index) & (capacity_of(rt) - 1)) * JOB_WORDS;
}

static JS_NOINLINE void grow(js_runtime *rt, uint64_t needed)
{
    if (needed > MAX_CAPACITY)
        js_throw_out_of_memory(rt);
    size_t capacity = FIRST_CAPACITY;
    while (capacity < needed)
        capacity *= 2;
    js_value *ring = js_new_values(rt, capacity * JOB_WORDS);
    for (uint32_t i = 0; i < rt->job_count; js_poll_at(rt, i++))
        js_store_values(rt, ring, ring + (size_t)i * JOB_WORDS, job_at(rt, i), JOB_WORDS);
    rt->roots.jobs = ring;
    rt->job_head = 0;
}

void js_reserve_jobs(js_runtime *rt, uint32_t count)
{
    uint64_t needed = (uint64_t)rt->job_count + count;
    if (JS_UNLIKELY(needed > capacity_of(rt)))
        grow(rt, needed);
}

void js_add_job(js_runtime *rt, js_job *job, js_value a, js_value b, js_value c)
{
    js_reserve_jobs(rt, 1);
    js_value *ring = rt->roots.jobs, *words = job_at(rt, rt->job_count++);
    words[0] = js_hide((const void *)job);
    js_store(rt, ring, &words[1], a);
    js_store(rt, ring, &words[2], b);
    js_store(rt, ring, &words[3], c);
}

bool js_run_job(js_runtime *rt)
{
    if (!rt->job_count) {
        if (capacity_of(rt) > KEPT_CAPACITY)
            rt->roots.jobs = NULL;
        return false;
    }
    js_poll(rt);
    js_value *ring = rt->roots.jobs, *words = job_at(rt, 0);
    js_job *job = (js_job *)js_unhide(words[0]);
    js_value a = words[1], b = words[2], c = words[3];
    for (size_t i = 1; i < JOB_WORDS; i++)
        js_store(rt, ring, &words[i], JS_HOLE);
    rt->job_head++;
    rt->job_count--;
    job(rt, a, b, c);
    return true;
}
