/* The loop. Each handler ends in its own jump to the next, so that each is predicted apart. */
#include "interp/interpreter.h"

#include "interp/fast_calls.h"
#include "interp/fast_paths.h"
#include "interp/tiers.h"
#include "runtime/arguments.h"
#include "runtime/enumeration.h"
#include "runtime/globals.h"
#include "runtime/link.h"
#include "runtime/module.h"
#include "runtime/promise.h"

#define OP(name) op_##name:

/* Operands, by their place in the instruction. */
#define R(at) frame->registers[pc[at]]
#define OBJECT(at) js_as_object(R(at))
#define SCOPE(at) ((js_scope *)R(at))
#define INT(at) ((int32_t)js_wide_operand(pc + (at)))
#define POOL(at) code->pool[js_wide_operand(pc + (at))]
#define SITE(at) ((js_site *)&POOL(at))

/* Each `size` is the instruction's, in units. */
#define DISPATCH() goto *handlers[js_opcode_at(pc)]
#define NEXT(size)    \
    do {              \
        pc += (size); \
        DISPATCH();   \
    } while (0)
#define FINISH(size, value)          \
    do {                             \
        js_value finished = (value); \
        R((size)-1) = finished;      \
        NEXT(size);                  \
    } while (0)
#define JUMP(at) NEXT(INT(at))

/* For an instruction whose jump is its last operand. */
#define BRANCH(size, condition) \
    do {                        \
        if (condition)          \
            JUMP((size)-2);     \
        NEXT(size);             \
    } while (0)

/* Comes before anything that can throw, which includes allocating. */
#define SAVE(size) (frame->pc = js_hide(pc + (size)))
#define FINISH_SLOWLY(size, value) FINISH(size, (SAVE(size), (value)))
#define DO_SLOWLY(size, action) \
    do {                        \
        SAVE(size);             \
        (action);               \
        NEXT(size);             \
    } while (0)

/* For a slow path that calls. */
#define FINISH_CALLING(size, value) \
    do {                            \
        SAVE(size);                 \
        result = (value);           \
        goto called;                \
    } while (0)

/* At the start of a function. */
#define BEGIN()                                   \
    do {                                          \
        if (JS_UNLIKELY(--code->call_budget < 0)) \
            goto hot_call;                        \
        DISPATCH();                               \
    } while (0)

#define SEEN(what) js_note_seen(pc, JS_SEEN_##what)

/* NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity) */
js_value js_interpret(js_runtime *rt, js_interpreting how, js_value result)
{
#define HANDLER(name, format) &&op_##name,
#define STOP(name, format) &&stop,
    static const void *const all[] = {JS_OPCODES(HANDLER)}, *const stops[] = {JS_OPCODES(STOP)};
#undef HANDLER
#undef STOP

    const void *const *handlers = how == JS_ONE_STEP ? stops : all;
    js_frame *frame = rt->frame;
    js_code *code = frame->code;
    uint16_t *pc = js_unhide(frame->pc);
    if (how == JS_ONE_STEP)
        goto *all[js_opcode_at(pc)];
    if (how == JS_AFTER_HOT_LOOP)
        goto ran_hot;

enter:
    if (handlers == stops)
        return JS_HOLE;
    frame = rt->frame;
    code = frame->code;
    pc = js_unhide(frame->pc);
    if (pc == code->unit->instructions && !(frame->flags & JS_FRAME_STARTED))
        BEGIN();
    if (frame->flags & JS_FRAME_COROUTINE && --code->loop_budget < 0)
        goto hot_place;
    DISPATCH();

resume:
    frame = rt->frame;
    code = frame->code;
    pc = js_unhide(frame->pc);
    DISPATCH();

stop:
    frame->pc = js_hide(pc);
    return JS_HOLE;

called:
    if (!result)
        goto enter;
    pc = js_unhide(frame->pc);
    frame->registers[pc[-1]] = result;
    DISPATCH();

#include "interp/handlers/arithmetic.inc"
#include "interp/handlers/calls.inc"
#include "interp/handlers/comparisons.inc"
#include "interp/handlers/iteration.inc"
#include "interp/handlers/literals.inc"
#include "interp/handlers/properties.inc"
#include "interp/handlers/variables.inc"
}
