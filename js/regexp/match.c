/* Interpreting a program. The loop itself is machine.inc, which is compiled once for each width of
 * subject. */
#include "regexp/machine.h"

typedef js_regexp_instruction instruction;
typedef js_regexp_frame frame;
typedef js_regexp_machine machine;

JS_INLINE bool is_interrupted(const machine *m)
{
    return JS_UNLIKELY(atomic_load_explicit(m->host->interrupt, memory_order_relaxed));
}

#define RUN run_narrow
#define IS_WIDE false
#include "regexp/machine.inc"
#undef RUN
#undef IS_WIDE

#define RUN run_wide
#define IS_WIDE true
#include "regexp/machine.inc"

/* Tries the starts from `start`, which is likely, to `last_start`. */
static JS_NOINLINE js_regexp_status run(const js_regexp_image *image, js_chars subject,
                                        size_t start, size_t last_start, js_regexp_span *captures,
                                        const js_regexp_host *host)
{
    machine m;
    m.host = host;
    m.frames = m.local_frames;
    m.frames_end = m.local_frames + JS_REGEXP_LOCAL_FRAMES;
    m.registers = m.local_registers;
    m.start = start;
    m.last_start = last_start;
    if (JS_UNLIKELY(image->register_count > JS_REGEXP_LOCAL_REGISTERS) &&
        !(m.registers = tn_heap_alloc(host->heap, image->register_count * sizeof(int32_t))))
        return JS_REGEXP_OUT_OF_MEMORY;
    if (image->register_count > 2)
        memset(m.registers, -1, image->register_count * sizeof(int32_t));

    js_regexp_status status = (subject.is_wide ? run_wide : run_narrow)(&m, image, subject);
    if (status == JS_REGEXP_OK) {
        captures[0] = (js_regexp_span){m.registers[0], m.registers[1]};
        if (image->head.capture_count > 1)
            memcpy(captures, m.registers, image->head.capture_count * sizeof *captures);
    }
    if (JS_UNLIKELY(m.frames != m.local_frames))
        tn_free(m.frames);
    if (JS_UNLIKELY(m.registers != m.local_registers))
        tn_free(m.registers);
    return status;
}

/* Most searches that fail do so here, before a machine is set up. */
JS_INLINE js_regexp_status search(const js_regexp_image *image, js_chars chars, bool is_wide,
                                  size_t start, bool is_sticky, js_regexp_span *captures,
                                  const js_regexp_host *host)
{
    js_regexp_subject subject = {chars.data, chars.length, is_wide, host->interrupt};
    if (!is_sticky && subject.length - start > image->max_distance_to_end)
        start = subject.length - image->max_distance_to_end;
    if (is_wide && image->head.flags & JS_REGEXP_UNICODE)
        start -= js_regexp_splits_pair(subject, start);
    if (subject.length - start < image->min_length)
        return JS_REGEXP_NO_MATCH;

    size_t last_start = subject.length - image->min_length;
    if (is_sticky || image->search == JS_REGEXP_SEARCH_START) {
        if (!js_regexp_passes(image, image->first, js_regexp_symbol_at(subject, start)))
            return JS_REGEXP_NO_MATCH;
        last_start = start;
    } else if ((start = js_regexp_find_start(image, subject, start, last_start)) > last_start) {
        return JS_REGEXP_NO_MATCH;
    }
    return run(image, chars, start, last_start, captures, host);
}

js_regexp_status js_regexp_match(const js_regexp_program *program, js_chars subject, uint32_t start,
                                 bool is_sticky, js_regexp_span *captures,
                                 const js_regexp_host *host)
{
    JS_ASSERT(start <= subject.length && subject.length < INT32_MAX);
    const js_regexp_image *image = (const js_regexp_image *)program;
    js_regexp_status status = subject.is_wide
                                  ? search(image, subject, true, start, is_sticky, captures, host)
                                  : search(image, subject, false, start, is_sticky, captures, host);
    return js_is_halted(host->interrupt) ? JS_REGEXP_INTERRUPTED : status;
}
