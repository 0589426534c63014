/* The matcher's loop, as the function RUN for subjects whose width is IS_WIDE. A function that
 * jumps through a table of its labels cannot be inlined, so match.c includes this twice.
 *
 * The stack always has room for one more frame. Whatever can repeat looks for an interrupt. */

#define DISPATCH() goto *handlers[pc->opcode]

#define GO_ON(count)   \
    do {               \
        pc += (count); \
        DISPATCH();    \
    } while (0)

#define GO_TO(offset)                                                 \
    do {                                                              \
        pc = (const instruction *)((const uint8_t *)code + (offset)); \
        DISPATCH();                                                   \
    } while (0)

#define PUSH(...)                                                                  \
    do {                                                                           \
        *top++ = (frame){__VA_ARGS__};                                             \
        if (JS_UNLIKELY(top == m->frames_end) && !(top = js_regexp_grow_stack(m))) \
            return m->failure;                                                     \
    } while (0)

#define STORE(index, new_value)                           \
    do {                                                  \
        PUSH(.slot = (index), .value = registers[index]); \
        registers[index] = (int32_t)(new_value);          \
    } while (0)

static js_regexp_status RUN(machine *m, const js_regexp_image *image, js_chars chars)
{
    static const void *const handlers[] = {
#define X(name) &&name,
        JS_REGEXP_OPCODES(X)
#undef X
    };
    const js_regexp_subject subject = {chars.data, chars.length, IS_WIDE, m->host->interrupt};
    const instruction *const code = js_regexp_data_at(image, image->code), *pc;
    int32_t *const registers = m->registers;
    frame *top = m->frames;
    size_t at = m->start, bound;

try_start:
    *top++ = (frame){.resume = code + JS_REGEXP_AT_NEXT_START, .position = (uint32_t)at};
    if (IS_WIDE && image->head.flags & JS_REGEXP_UNICODE && js_regexp_splits_pair(subject, at))
        goto FAIL;
    pc = code + JS_REGEXP_AT_ENTRY;
    DISPATCH();

FAIL:
    while (!(pc = (--top)->resume))
        registers[top->slot] = top->value;
    at = top->position;
    if (is_interrupted(m))
        return JS_REGEXP_INTERRUPTED;
    DISPATCH();

NEXT_START:
    if (at >= m->last_start)
        return JS_REGEXP_NO_MATCH;
    bound = at;
    for (size_t stop = at; bound == stop && stop < subject.length && !is_interrupted(m);) {
        stop = JS_MIN(subject.length, stop + JS_REGEXP_SCAN_STEP);
        bound = js_regexp_find_symbol(image, image->futile, false, subject, bound, stop);
    }
    at = m->start = js_regexp_find_start(image, subject, JS_MAX(bound, at + 1), m->last_start);
    if (at > m->last_start)
        return JS_REGEXP_NO_MATCH;
    goto try_start;

MATCH:
    registers[0] = (int32_t)m->start;
    registers[1] = (int32_t)at;
    return JS_REGEXP_OK;

    /* ---- Characters ---- */

UNIT:
    if (at == subject.length || js_regexp_unit_at(subject, at) != pc->unit)
        goto FAIL;
    at++;
    GO_ON(1);

TEXT : {
    const js_regexp_letter *letter = js_regexp_data_at(image, pc->data);
    bound = at + pc->length;
    if (bound > subject.length)
        goto FAIL;
    do {
        if ((js_regexp_unit_at(subject, at) | letter->case_bit) != letter->unit)
            goto FAIL;
    } while (letter++, ++at < bound);
    GO_ON(1);
}

SET : {
    size_t width = at < subject.length ? js_regexp_member_at(image, pc, subject, at) : 0;
    if (!width)
        goto FAIL;
    at += width;
    GO_ON(1);
}

SET_BACKWARD:
    if (!at--)
        goto FAIL;
    at -= pc->is_by_code_point && js_regexp_splits_pair(subject, at);
    if (!js_regexp_member_at(image, pc, subject, at))
        goto FAIL;
    GO_ON(1);

BACKREFERENCE:
    at = js_regexp_match_again(image->head.flags, subject, at,
                     registers + pc->slot, pc->is_backward);
    if (at == JS_REGEXP_NOWHERE)
        goto FAIL;
    GO_ON(1);

    /* ---- Runs. RETREAT and ADVANCE are reached only as choices, just popped. ---- */

SPAN:
    at = js_regexp_end_of_span(image, pc, subject, at, &bound);
    if (at == JS_REGEXP_NOWHERE)
        goto FAIL;
    GO_ON(1);

GREEDY:
    at = js_regexp_end_of_span(image, pc++, subject, at, &bound);
    if (at == JS_REGEXP_NOWHERE)
        goto FAIL;
    goto retreat;

RETREAT:
    bound = top->bound;
retreat:
    while (!js_regexp_passes(image, pc->test, js_regexp_symbol_at(subject, at)) ||
           (IS_WIDE && pc[-1].is_by_code_point && js_regexp_splits_pair(subject, at)))
        if (at-- == bound || js_is_halted_at(subject.halt, at))
            goto FAIL;
    if (at > bound)
        PUSH(.resume = pc, .position = (uint32_t)at - 1, .bound = (uint32_t)bound);
    GO_ON(1);

LAZY:
    bound = pc++->max;
    goto advance;

ADVANCE:
    bound = top->bound;
advance:
    for (;; bound--) {
        size_t width =
            bound && at < subject.length ? js_regexp_member_at(image, pc - 1, subject, at) : 0;
        if (js_regexp_passes(image, pc->test, js_regexp_symbol_at(subject, at))) {
            if (width)
                PUSH(.resume = pc, .position = (uint32_t)(at + width),
                     .bound = (uint32_t)bound - 1);
            GO_ON(1);
        }
        if (!width || js_is_halted_at(subject.halt, bound))
            goto FAIL;
        at += width;
    }

    /* ---- Choices ---- */

JUMP:
    GO_TO(pc->target);

BRANCH:
    if (is_interrupted(m))
        return JS_REGEXP_INTERRUPTED;
    if (js_regexp_passes(image, pc->test, js_regexp_symbol_at(subject, at)))
        GO_TO(pc->target);
    GO_TO(pc->miss);

FORK : {
    size_t symbol = js_regexp_symbol_at(subject, at);
    if (is_interrupted(m))
        return JS_REGEXP_INTERRUPTED;
    if (!js_regexp_passes(image, pc->test, symbol))
        GO_TO(pc->miss);
    if (js_regexp_passes(image, pc->other, symbol))
        PUSH(.resume = (const instruction *)((const uint8_t *)code + pc->retry),
             .position = (uint32_t)at);
    GO_TO(pc->target);
}

SWITCH : {
    const uint32_t *entries = js_regexp_data_at(image, pc->data);
    GO_TO(entries[js_regexp_symbol_at(subject, at)]);
}

    /* ---- Registers ---- */

SAVE:
    STORE(pc->slot, at);
    GO_ON(1);

SAVE_FOR_GOOD:
    registers[pc->slot] = (int32_t)at;
    GO_ON(1);

CLEAR:
    for (uint32_t slot = pc->slot; slot < pc->slot + pc->length; slot++)
        if (registers[slot] >= 0)
            STORE(slot, -1);
    GO_ON(1);

PROGRESS:
    if (registers[pc->slot] == (int32_t)at)
        goto FAIL;
    GO_ON(1);

COUNT_FIRST:
    STORE(pc->slot, 0);
    GO_TO(pc->target);

COUNT_NEXT : {
    uint32_t count = (uint32_t)registers[pc->slot];
    if (pc->needs_progress && count >= pc->min && registers[pc->slot + 1] == (int32_t)at)
        goto FAIL;
    if (is_interrupted(m))
        return JS_REGEXP_INTERRUPTED;
    STORE(pc->slot, count + 1);
    GO_ON(1);
}

COUNT_TEST:
    if ((uint32_t)registers[pc->slot] < pc->min)
        GO_TO(pc->target);
    GO_ON((uint32_t)registers[pc->slot] < pc->max ? 1 : 2);

    /* ---- Assertions. No choice inside a lookaround outlives it, so its slot needs no undoing. */

LOOK:
    if (!js_regexp_passes(image, pc->test, js_regexp_symbol_at(subject, at)))
        GO_TO(pc->target);
    registers[pc->slot] = (int32_t)(top - m->frames);
    PUSH(.resume = (const instruction *)((const uint8_t *)code + pc->target),
         .position = (uint32_t)at);
    GO_ON(1);

LOOK_ACCEPT : {
    frame *look = m->frames + registers[pc->slot];
    at = look->position;
    top = pc->keeps_captures ? js_regexp_drop_choices(look, top) : look;
    if (is_interrupted(m))
        return JS_REGEXP_INTERRUPTED;
    GO_ON(1);
}

LOOK_REJECT:
    top = js_regexp_drop_choices(m->frames + registers[pc->slot], top);
    goto FAIL;

START:
    if (at)
        goto FAIL;
    GO_ON(1);

END:
    if (at < subject.length)
        goto FAIL;
    GO_ON(1);

LINE_START:
    if (!js_regexp_starts_line(subject, at))
        goto FAIL;
    GO_ON(1);

LINE_END:
    if (at < subject.length && !js_is_line_terminator(js_regexp_unit_at(subject, at)))
        goto FAIL;
    GO_ON(1);

BOUNDARY : {
    bool is_after_word = at && js_regexp_member_at(image, pc, subject, at - 1);
    bool is_before_word = at < subject.length && js_regexp_member_at(image, pc, subject, at);
    if ((is_after_word != is_before_word) == pc->is_negated)
        goto FAIL;
    GO_ON(1);
}
}
