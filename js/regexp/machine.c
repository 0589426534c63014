#include "regexp/machine.h"

typedef js_regexp_frame frame;

enum { MAX_FRAMES = 1 << 25 };

frame *js_regexp_grow_stack(js_regexp_machine *m)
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

frame *js_regexp_drop_choices(frame *from, const frame *top)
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

size_t js_regexp_match_again(unsigned flags, js_regexp_subject whole, size_t at,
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
