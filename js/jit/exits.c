#include "jit/exits.h"

#include "interp/feedback.h"
#include "interp/tiers.h"
#include "jit/graph/graph.h"
#include "jit/helpers.h"
#include "runtime/label.h"

/* A few exits cost less than compiling again, and teach the interpreter more. */
enum { EXITS_TO_DISCARD = 10, EAGER_EXITS_TO_DISCARD = 2 };

typedef struct reader {
    const uint16_t *at;
    const uint64_t *saved, *slots, *words;
    const js_value *cells, *frame;
    void *objects[JIT_MOST_OBJECTS];
} reader;

static js_value tag(uint64_t bits, jit_rep rep)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    return rep == JIT_INT ? js_int((int32_t)bits) : rep == JIT_DOUBLE ? js_number(number) : bits;
}

static js_value read_value(reader *r)
{
    unsigned kind = *r->at >> JIT_LOCATION_BITS, number = *r->at & ((1 << JIT_LOCATION_BITS) - 1);
    r->at++;
    switch (kind) {
    case JIT_IN_FRAME:
        return r->frame[number];
    case JIT_IN_CELLS:
        return r->cells[number];
    case JIT_IN_WORDS:
        return r->words[number];
    case JIT_IN_OBJECTS:
        return js_cell(r->objects[number]);
    default:
        return tag((kind < JIT_IN_SLOT ? r->saved : r->slots)[number], kind % JIT_IN_SLOT);
    }
}

static void fill_object(js_runtime *rt, reader *r, char *object)
{
    for (uint32_t left = *r->at++; left--;) {
        uint32_t place = *r->at++;
        js_value value = read_value(r);
        if (place & 1)
            memcpy(object + place - 1, &(int32_t){js_as_int(value)}, sizeof(int32_t));
        else
            js_store(rt, object, (js_value *)(void *)(object + place), value);
    }
}

static void make_objects(js_runtime *rt, reader *r)
{
    uint32_t count = *r->at++;
    const uint16_t *at = r->at;
    for (uint32_t i = 0; i < count; i++, at += 3 + 2 * (size_t)at[2])
        r->objects[i] = jit_allocate_cell(rt, at[0], at[1]);
    for (uint32_t i = 0; i < count; i++) {
        r->at += 2;
        fill_object(rt, r, r->objects[i]);
    }
}

/* ---- Frames ---- */

static js_frame *frame_at(js_frame *outermost, const jit_exit_frame *known)
{
    return (js_frame *)((uintptr_t)outermost + known->start_bytes);
}

/* Until the inlined frames exist, a throw comes from the outermost one's instruction. */
static void make_room(js_runtime *rt, js_frame *frame, const jit_exit_frame *frames,
                      uint32_t innermost)
{
    const jit_exit_frame *first = &frames[innermost];
    uint32_t end_bytes = first->end_bytes;
    for (; first->caller; first = &frames[first->caller])
        end_bytes = JS_MAX(end_bytes, frames[first->caller].end_bytes);
    frame->pc = js_hide(frame->code->unit->instructions + first->return_offset);
    js_require_room(rt, (uintptr_t)frame + end_bytes);
}

static void write_frames(js_runtime *rt, js_frame *outermost, const jit_exit_frame *frames,
                         const jit_exit_point *point)
{
    const jit_exit_frame *known = &frames[point->frame];
    rt->frame = frame_at(outermost, known);
    for (uint32_t offset = point->offset;; known = &frames[known->caller]) {
        js_frame *frame = frame_at(outermost, known);
        frame->pc = js_hide(known->code->unit->instructions + offset);
        if (known == frames)
            break;
        frame->caller = js_hide(frame_at(outermost, &frames[known->caller]));
        frame->count_and_flags = js_count_and_flags(known->argument_count, known->flags);
        frame->code = known->code;
        offset = known->return_offset;
    }
    rt->frame->flags |= JS_FRAME_STARTED;
}

/* ---- Learning ---- */

static void note_failure(js_runtime *rt, js_code *outermost, js_code *code,
                         const jit_exit_point *point)
{
    uint8_t *note = &js_notes_of(rt, code)[point->origin_offset + JS_NOTE_FAILURES];
    if (point->reason == JS_GUARD_HEAD)
        outermost->has_met_heads = true;
    else if (point->reason == JS_GUARD_UNREACHED)
        *note |= JS_NOTE_HAS_RUN;
    else if (point->is_hoisted)
        *note |= JS_NOTE_STAYS;
    else if ((*note & JS_NOTE_COUNT) < JS_NOTE_COUNT)
        ++*note;

    /* These two do not note a new kind of typed array. */
    uint16_t *pc = code->unit->instructions + point->origin_offset;
    if (js_opcode_at(pc) == JS_OP_get_element_typed)
        js_quicken(pc, JS_OP_get_element);
    else if (js_opcode_at(pc) == JS_OP_set_element_typed)
        js_quicken(pc, JS_OP_set_element);
}

static void learn(js_runtime *rt, js_compiled *compiled, js_code *code, jit_exit_point *point)
{
    if (rt->jit_options.traces && !point->has_failed) {
        js_label_text name = js_label_of_code(code, point->origin_offset);
        (void)fprintf(stderr, "deoptimized %s at %u: %s%s\n", name.text, point->origin_offset,
                      point->is_forced ? "forced" : js_guard_names[point->reason],
                      point->is_hoisted ? ", before the loop" : "");
    }
    bool is_first = !point->has_failed;
    point->has_failed = true;
    if (point->is_forced) {
        rt->guards_until_exit = rt->jit_options.exit_period;
    } else if (point->reason != JS_GUARD_ASSUMPTION && compiled->state == JS_COMPILED_READY) {
        if (is_first)
            note_failure(rt, compiled->code, code, point);
        if (++compiled->exit_count ==
            (rt->jit_options.is_eager ? EAGER_EXITS_TO_DISCARD : EXITS_TO_DISCARD))
            js_discard(rt, compiled, "its guards keep failing");
    }
}

js_value jit_take_exit(js_runtime *rt, uint64_t number, js_compiled *compiled, js_frame *frame,
                       const uint64_t *slots, const uint64_t *saved)
{
    uintptr_t table = (uintptr_t)compiled->exits;
    const jit_exit_frame *frames = (void *)(table + compiled->exits->frames);
    jit_exit_point *point = (jit_exit_point *)(table + compiled->exits->points) + number;
    reader r;
    r.at = (const uint16_t *)(table + compiled->exits->data) + point->data;
    r.saved = saved;
    r.slots = slots;
    r.words = (const uint64_t *)(table + compiled->exits->words);
    r.cells = compiled->values + 2 * (size_t)compiled->assumption_count;
    r.frame = (js_value *)frame;

    rt->frame = frame;
    learn(rt, compiled, frames[point->origin_frame].code, point);
    make_objects(rt, &r);
    if (point->frame)
        make_room(rt, frame, frames, point->frame);
    for (uint32_t left = *r.at++; left--;) {
        js_value *word = (js_value *)frame + *r.at++;
        *word = read_value(&r);
    }
    write_frames(rt, frame, frames, point);
    if (frame->flags & JS_FRAME_HOSTED)
        return JS_HOLE;
    frame->flags |= JS_FRAME_ENTRY;
    return rt->library->run(rt, JS_HOLE);
}
