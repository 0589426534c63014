#include "regexp_walk.h"

#include "text/unicode.h"

typedef regexp_walk walk;

/* What is left to do when a child of `parent` has matched. */
typedef struct continuation {
    const js_regexp_node *parent, *child;
    int32_t start;
    uint32_t count;
    const struct continuation *outer;
} continuation;

/* Each returns where the whole match ends, or -1 with the captures as they were. */
static int32_t enter(walk *w, const js_regexp_node *node, int32_t at, const continuation *then);
static int32_t resume(walk *w, int32_t at, const continuation *then);

static uint32_t unit_at(const walk *w, int32_t at)
{
    return (uint32_t)at < w->subject.length ? js_chars_at(w->subject, (uint32_t)at) : UINT32_MAX;
}

static bool splits_pair(const walk *w, int32_t at)
{
    return w->flags & JS_REGEXP_UNICODE && js_is_lead_surrogate(unit_at(w, at - 1)) &&
           js_is_trail_surrogate(unit_at(w, at));
}

static int32_t consume(walk *w, const js_regexp_node *node, int32_t at, const continuation *then)
{
    int32_t step = node->is_backward ? -1 : 1, to = at + step;
    to += splits_pair(w, to) ? step : 0;
    uint32_t code = unit_at(w, JS_MIN(at, to));
    if (to != at + step)
        code = js_join_surrogates(code, unit_at(w, JS_MIN(at, to) + 1));
    js_regexp_range storage;
    js_regexp_set set = js_regexp_members(node, &storage);
    for (uint32_t i = 0; i < set.count; i++)
        if (set.ranges[i].first <= code && code <= set.ranges[i].last)
            return resume(w, to, then);
    return -1;
}

/* The specification's Canonicalize, of the character that starts at `at`. */
static uint32_t canonical_at(const walk *w, int32_t at)
{
    uint32_t code = unit_at(w, at);
    if (splits_pair(w, at + 1))
        code = js_join_surrogates(code, unit_at(w, at + 1));
    if (code == UINT32_MAX || !(w->flags & JS_REGEXP_IGNORE_CASE))
        return code;
    return w->flags & JS_REGEXP_UNICODE ? js_unicode_fold(code) : js_unicode_canonicalize(code);
}

static int32_t refer(walk *w, const js_regexp_node *node, int32_t at, const continuation *then)
{
    js_regexp_span span = w->captures[node->capture];
    int32_t length = span.end - span.start, from = node->is_backward ? at - length : at;
    for (int32_t i = 0; i < length; i += 1 + splits_pair(w, from + i + 1))
        if (canonical_at(w, span.start + i) != canonical_at(w, from + i))
            return -1;
    at = node->is_backward ? from : at + length;
    return splits_pair(w, at) ? -1 : resume(w, at, then);
}

static bool is_in_word(const walk *w, int32_t at)
{
    uint32_t code = canonical_at(w, at);
    return (code | 0x20) - 'a' < 26 || code - '0' < 10 || code == '_';
}

static bool holds(const walk *w, const js_regexp_node *node, int32_t at)
{
    if (node->kind == JS_REGEXP_NODE_BOUNDARY)
        return (is_in_word(w, at - 1) != is_in_word(w, at)) != node->is_negated;
    uint32_t unit = unit_at(w, node->kind == JS_REGEXP_NODE_START ? at - 1 : at);
    return unit == UINT32_MAX || (w->flags & JS_REGEXP_MULTILINE && js_is_line_terminator(unit));
}

static int32_t restore_on_failure(walk *w, const walk *before, int32_t end)
{
    if (end < 0)
        memcpy(w->captures, before->captures, sizeof w->captures);
    return end;
}

static int32_t iterate(walk *w, const js_regexp_node *node, uint32_t count, int32_t at,
                       const continuation *then)
{
    bool may_leave = count >= node->min;
    int32_t end = may_leave && node->is_lazy ? resume(w, at, then) : -1;
    if (end < 0 && count < node->max) {
        walk before = *w;
        for (uint32_t i = node->capture; i < node->capture_end; i++)
            w->captures[i] = (js_regexp_span){-1, -1};
        continuation next = {node, node->child, at, count, then};
        end = restore_on_failure(w, &before, enter(w, node->child, at, &next));
    }
    return end < 0 && may_leave && !node->is_lazy ? resume(w, at, then) : end;
}

static int32_t look(walk *w, const js_regexp_node *node, int32_t at, const continuation *then)
{
    walk before = *w;
    bool is_found = enter(w, node->child, at, NULL) >= 0;
    return restore_on_failure(w, &before, is_found != node->is_negated ? resume(w, at, then) : -1);
}

static int32_t enter(walk *w, const js_regexp_node *node, int32_t at, const continuation *then)
{
    if (!w->steps_left)
        return -1;
    w->steps_left--;
    int32_t end = -1;
    switch (node->kind) {
    case JS_REGEXP_NODE_CHARACTER:
    case JS_REGEXP_NODE_SET:
        return consume(w, node, at, then);
    case JS_REGEXP_NODE_BACKREFERENCE:
        return refer(w, node, at, then);
    case JS_REGEXP_NODE_SEQUENCE:
    case JS_REGEXP_NODE_CAPTURE:
        return node->child
                   ? enter(w, node->child, at, &(continuation){node, node->child, at, 0, then})
                   : resume(w, at, then);
    case JS_REGEXP_NODE_ALTERNATION:
        for (node = node->child; node && end < 0; node = node->next)
            end = enter(w, node, at, then);
        return end;
    case JS_REGEXP_NODE_REPEAT:
        return iterate(w, node, 0, at, then);
    case JS_REGEXP_NODE_LOOK:
        return look(w, node, at, then);
    default:
        return holds(w, node, at) ? resume(w, at, then) : -1;
    }
}

static int32_t resume(walk *w, int32_t at, const continuation *then)
{
    if (!then)
        return at;
    const js_regexp_node *parent = then->parent, *next = then->child->next;
    if (parent->kind == JS_REGEXP_NODE_SEQUENCE)
        return next ? enter(w, next, at, &(continuation){parent, next, at, 0, then->outer})
                    : resume(w, at, then->outer);
    if (parent->kind == JS_REGEXP_NODE_REPEAT)
        return at == then->start && then->count >= parent->min
                   ? -1
                   : iterate(w, parent, then->count + 1, at, then->outer);
    walk before = *w;
    w->captures[parent->capture] =
        (js_regexp_span){JS_MIN(then->start, at), JS_MAX(then->start, at)};
    return restore_on_failure(w, &before, resume(w, at, then->outer));
}

bool regexp_walk_from(walk *w, const js_regexp_node *root, int32_t start)
{
    memset(w->captures, -1, sizeof w->captures);
    for (start -= splits_pair(w, start); start <= (int32_t)w->subject.length; start++) {
        int32_t end = splits_pair(w, start) ? -1 : enter(w, root, start, NULL);
        w->captures[0] = (js_regexp_span){start, end};
        if (end >= 0 || w->flags & JS_REGEXP_STICKY)
            return end >= 0;
    }
    return false;
}
