/* Running a program: the registers, the stack of choices, and the rarer instructions. The loop
 * itself is machine.inc, which is compiled once for each width of subject. */
#include "regexp/subject.h"

typedef js_regexp_instruction instruction;

enum {
    LOCAL_REGISTERS = 128,
    LOCAL_FRAMES = 128,
    MAX_FRAMES = 1 << 25,
};

/* A choice, or, where `resume` is NULL, a register's old value. */
typedef struct {
    const instruction *resume;
    union {
        struct {
            uint32_t position;
            uint32_t bound; /* how far a RETREAT may go, or how many an ADVANCE may still take */
        };
        struct {
            uint32_t slot;
            int32_t value;
        };
    };
} frame;

typedef struct {
    const js_regexp_host *host;
    frame *frames, *frames_end;
    int32_t *registers;
    size_t start, last_start;
    js_regexp_status failure; /* why the stack could not grow */
    frame local_frames[LOCAL_FRAMES];
    int32_t local_registers[LOCAL_REGISTERS];
} machine;

/* The stack is full. Returns its new top, or NULL. */
static JS_NOINLINE frame *grow_stack(machine *m)
{
    size_t count = (size_t)(m->frames_end - m->frames), bytes = count * sizeof(frame);
    m->failure = count < MAX_FRAMES ? JS_REGEXP_OUT_OF_MEMORY : JS_REGEXP_TOO_DEEP;
    if (count >= MAX_FRAMES)
        return NULL;
    bool is_local = m->frames == m->local_frames;
    frame *frames =
        is_local ? tn_heap_alloc(m->host->heap, 2 * bytes) : tn_realloc(m->frames, 2 * bytes);
    if (!frames)
        return NULL;
    if (is_local)
        memcpy(frames, m->local_frames, bytes);
    m->frames = frames;
    m->frames_end = frames + 2 * count;
    return frames + count;
}

/* Removes the choices from `from` up, and keeps the old values. Returns the new top. */
static frame *drop_choices(frame *from, const frame *top)
{
    frame *kept = from;
    for (; from < top; from++)
        if (!from->resume)
            *kept++ = *from;
    return kept;
}

static bool equal_but_for_case(js_chars a, js_chars b, bool is_unicode, js_halt *halt)
{
    for (uint32_t i = 0; i < a.length; i++) {
        if (js_is_halted(halt))
            return false;
        if (is_unicode) {
            uint32_t code = js_chars_code_point_at(a, i);
            if (js_unicode_fold(code) != js_unicode_fold(js_chars_code_point_at(b, i)))
                return false;
            i += code > UINT16_MAX; /* folding never crosses planes */
        } else if (js_unicode_canonicalize(js_chars_at(a, i)) !=
                   js_unicode_canonicalize(js_chars_at(b, i))) {
            return false;
        }
    }
    return true;
}

/* Returns the position after the text captured in `ends`, or JS_REGEXP_NOWHERE. */
static JS_NOINLINE size_t match_again(unsigned flags, js_regexp_subject whole, size_t at,
                                      const int32_t *ends, bool is_backward)
{
    if (ends[0] < 0 || ends[1] < 0)
        return at;
    js_chars subject = {{whole.units}, (uint32_t)whole.length, whole.is_wide};
    js_chars wanted = js_chars_slice(subject, (uint32_t)ends[0], (uint32_t)ends[1]);
    if (wanted.length > (is_backward ? at : subject.length - at))
        return JS_REGEXP_NOWHERE;
    size_t to = is_backward ? at - wanted.length : at + wanted.length;
    js_chars found = js_chars_slice(subject, (uint32_t)JS_MIN(at, to), (uint32_t)JS_MAX(at, to));
    bool is_unicode = flags & JS_REGEXP_UNICODE;
    if (is_unicode && js_regexp_splits_pair(whole, to))
        return JS_REGEXP_NOWHERE;
    bool is_equal = flags & JS_REGEXP_IGNORE_CASE
                        ? equal_but_for_case(wanted, found, is_unicode, whole.halt)
                        : js_chars_equal(wanted, found);
    return is_equal ? to : JS_REGEXP_NOWHERE;
}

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
    m.frames_end = m.local_frames + LOCAL_FRAMES;
    m.registers = m.local_registers;
    m.start = start;
    m.last_start = last_start;
    if (JS_UNLIKELY(image->register_count > LOCAL_REGISTERS) &&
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
