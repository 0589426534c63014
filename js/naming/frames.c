/* The running script's stack, for an allocation that has been sampled. */
#include "jit/exits.h"
#include "naming/naming.h"

typedef struct walk {
    const js_runtime *rt;
    tn_frames *frames;
    const js_source *source; /* of the last frame, and most likely of the next */
    js_label_text file;
} walk;

/* `offset` is that of the instruction after the one that is running, or 0 at the start. `callee`
 * may be NULL. */
static bool name_code(walk *w, const js_code *code, const js_object *callee, uint32_t offset)
{
    const js_function_info *info = code->routine.info;
    js_label_text name = {0};
    if (info)
        js_label_chars(&name, info->name);
    if (info && !name.length && callee)
        js_label_function(w->rt, &name, callee);
    if (!name.length)
        js_label_unnamed(&name, code);
    if (w->source != code->source) {
        w->source = code->source;
        w->file = (js_label_text){0};
        js_label_string(&w->file, code->source->name);
    }
    return tn_name_frame(w->frames, name.text, w->file.text, js_line_in_code(code, offset));
}

static bool name_frame(walk *w, const js_frame *frame)
{
    const js_unit *unit = frame->code->unit;
    if (unit) {
        /* Compiled code sets `pc` only when something else may need it. */
        size_t offset =
            ((uintptr_t)js_unhide(frame->pc) - (uintptr_t)unit->instructions) / sizeof(uint16_t);
        return name_code(w, frame->code, frame->callee,
                         offset <= unit->instruction_units ? (uint32_t)offset : 0);
    }
    js_label_text name = {0};
    if (frame->callee)
        js_label_function(w->rt, &name, frame->callee);
    return !name.length || tn_name_frame(w->frames, name.text, "native", 0);
}

/* Names the calls that one run of compiled code stands for, and returns the frame beneath them. */
static const js_frame *name_inlined(walk *w)
{
    const js_compiled_place *place = &w->rt->allocating_at;
    const jit_exits *exits = place->compiled->exits;
    const jit_exit_frame *known = (const void *)((uintptr_t)exits + exits->frames);
    uint32_t offset = place->offset + 1u;
    for (const jit_exit_frame *at = &known[place->inlined]; at != known; at = &known[at->caller]) {
        name_code(w, at->code, NULL, offset);
        offset = at->return_offset;
    }
    name_code(w, known->code, place->frame->callee, offset);
    return js_unhide(place->frame->caller);
}

void js_name_frames(tn_frames *frames, void *context)
{
    const js_runtime *rt = context;
    if (rt->mutator != tn_gc_current(rt->gc)) /* the script is another thread's */
        return;
    walk w = {.rt = rt, .frames = frames};
    const js_frame *frame = rt->allocating_at.frame ? name_inlined(&w) : rt->frame;
    while (frame && name_frame(&w, frame))
        frame = js_unhide(frame->caller);
}
