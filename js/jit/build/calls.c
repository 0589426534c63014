/* Calls and returns. */
#include "jit/build/builder.h"

enum { MOST_CONSTANT_TARGETS = 4 };

static jit_node *emit_call(jit_builder *b, jit_call call, js_code *code)
{
    jit_publish(b);
    uint32_t count = code ? code->parameter_count : call.count;
    if (call.count > JIT_MOST_ARGUMENTS)
        jit_give_up(b->graph);
    jit_node *node = jit_new_node(b->graph, JIT_CALL, JIT_TAGGED, JIT_THIS + 1 + count);
    node->inputs[JIT_CALLEE] = call.callee;
    node->inputs[JIT_NEW_TARGET] = call.new_target;
    node->inputs[JIT_THIS] = call.receiver;
    for (uint32_t i = 0; i < count; i++)
        node->inputs[JIT_THIS + 1 + i] = i < call.count ? call.arguments[i] : jit_undefined(b);
    node->offset = (int32_t)call.count;
    node->effects = JIT_ANY_EFFECT;
    node->type &= (uint16_t)~JIT_IS_HOLE;
    if (call.new_target && (!code || code->routine.flags & JS_FUNCTION_DERIVED))
        node->type = JIT_IS_OBJECT;
    node->footprint_bytes = (code ? code : jit_realm(b)->native_code)->frame_bytes;
    if (code) {
        node->bits = jit_pointer(b, code)->bits;
        if (!code->machine_entry)
            code->machine_entry = b->rt->interpreter_entry;
    }
    b->path.has_called = true;
    b->call_count++;
    return jit_emit(b, node);
}

jit_node *jit_call_unknown(jit_builder *b, jit_call call)
{
    return emit_call(b, call, NULL);
}

static jit_node *call_code(jit_builder *b, jit_call call, js_code *code)
{
    return jit_should_inline(b, code) ? jit_inline(b, code, call)
                                      : emit_call(b, call, code->routine.entry ? code : NULL);
}

/* ---- Who is called ---- */

static js_code *code_of(const js_routine *routine)
{
    js_code *code = (js_code *)routine->current;
    return code && js_class_of(code) == JS_CLASS_CODE && code->unit ? code : NULL;
}

static js_code *certain_code(const jit_builder *b, const jit_node *callee)
{
    if (callee->class != JS_CLASS_FUNCTION)
        return NULL;
    const js_function *function = jit_cell_of(b, callee);
    return function                     ? code_of(function->routine)
           : callee->op == JIT_ALLOCATE ? callee->notes
                                        : NULL;
}

/* A closure that was made before its code was takes that on at its first call. */
static void guard_code(jit_builder *b, jit_node *callee, const js_code *code)
{
    jit_guard_class(b, callee, JS_CLASS_FUNCTION);
    jit_node *routine = jit_load_cell(b, JIT_MEMBER(callee, js_function, routine, IMMUTABLE));
    if (jit_failures(b))
        routine = jit_load(b, JIT_MEMBER(routine, js_routine, current, RARE));
    jit_guard(b, jit_identical(b, routine, jit_pointer(b, code)), JS_GUARD_CALLEE);
}

static bool is_choice_of_constants(const jit_node *callee)
{
    if (callee->op != JIT_PHI || callee->block->is_header ||
        callee->input_count > MOST_CONSTANT_TARGETS)
        return false;
    for (uint32_t i = 0; i < callee->input_count; i++)
        if (callee->inputs[i]->op != JIT_CELL)
            return false;
    return true;
}

static jit_node *call_each(jit_builder *b, jit_call call)
{
    jit_node *choice = call.callee;
    jit_join done = {0};
    for (uint32_t i = 0; i < choice->input_count; i++) {
        call.callee = choice->inputs[i];
        jit_path other = {0};
        if (i + 1 < choice->input_count)
            other = jit_if(b, jit_identical(b, choice, call.callee));
        jit_arrive(b, &done, jit_make_call(b, call, JS_MANY_TARGETS));
        jit_take(b, other);
    }
    return jit_meet(b, &done);
}

static jit_node *call_native(jit_builder *b, jit_call call, const js_native_function *native)
{
    jit_node *array = call.discards ? NULL : jit_construct_array(b, call);
    if (array)
        return array;
    bool is_ours = native->routine->realm == jit_realm(b);
    jit_node *result =
        is_ours && jit_failures(b) < JIT_GENERIC ? jit_play_role(b, native, call) : NULL;
    return result ? result : jit_call_unknown(b, call);
}

jit_node *jit_make_call(jit_builder *b, jit_call call, js_value target)
{
    js_code *code = certain_code(b, call.callee);
    if (code)
        return call_code(b, call, code);
    if (call.callee->class == JS_CLASS_NATIVE && call.callee->op == JIT_CELL)
        return call_native(b, call, jit_cell_of(b, call.callee));
    if (is_choice_of_constants(call.callee))
        return call_each(b, call);
    if (!target || !js_is_cell(target) || jit_failures(b) >= JIT_GENERIC)
        return jit_call_unknown(b, call);

    if (js_class_of(js_as_cell(target)) == JS_CLASS_NATIVE) {
        jit_node *native = jit_constant(b, target);
        jit_guard(b, jit_identical(b, call.callee, native), JS_GUARD_CALLEE);
        call.callee = native;
        return call_native(b, call, js_as_cell(target));
    }
    code = code_of(js_as_cell(target));
    if (!code)
        return jit_call_unknown(b, call);
    guard_code(b, call.callee, code);
    return call_code(b, call, code);
}

/* ---- Constructing ---- */

static void guard_root(jit_builder *b, jit_node *function, const js_shape *root)
{
    jit_guard_class(b, function, JS_CLASS_FUNCTION);
    jit_node *found = jit_load(b, JIT_MEMBER(function, js_function, instance_shape, RARE));
    jit_guard(b, jit_identical(b, found, jit_pointer(b, root)), JS_GUARD_CALLEE);
}

/* The root that `new_target` was last seen to have, or NULL. */
static js_shape *expected_root(const jit_builder *b, const jit_node *new_target)
{
    if (jit_failures(b) > JIT_WARY)
        return NULL;
    const js_function *function = jit_cell_of(b, new_target);
    if (function)
        return new_target->class == JS_CLASS_FUNCTION ? function->instance_shape : NULL;
    for (const jit_activation *at = b->at; at; at = at->caller)
        if (at->call.new_target == new_target && at->call.root)
            return at->call.root;
    return NULL;
}

static jit_node *new_this(jit_builder *b, const jit_call *call)
{
    if (call->root && !call->root->trial_count) {
        guard_root(b, call->new_target, call->root);
        return jit_new_object(b, call->root, call->root->inline_capacity, NULL);
    }
    jit_node *object = JIT_CALL_HELPER(b, JIT_SLOWLY(jit_new_this, JIT_TAGGED), call->new_target);
    object->type = JIT_IS_OTHER_OBJECT;
    return object;
}

static jit_node *construct_code(jit_builder *b, jit_call call, js_code *code)
{
    bool is_inlined = jit_should_inline(b, code);
    if (!(code->routine.flags & JS_FUNCTION_CONSTRUCTOR) || (!is_inlined && !code->routine.entry))
        return jit_call_unknown(b, call);
    if (code->routine.flags & JS_FUNCTION_DERIVED)
        return call_code(b, call, code);

    call.receiver = new_this(b, &call);
    jit_node *result = call_code(b, call, code);
    jit_join done = {0};
    jit_path other = jit_if(b, jit_not(jit_has_type(b, result, JIT_IS_OBJECT)));
    jit_arrive(b, &done, call.receiver);
    jit_arrive_from(b, &done, other, result);
    return jit_meet(b, &done);
}

static jit_node *construct(jit_builder *b, jit_call call, js_value target)
{
    jit_node *array = call.new_target == call.callee ? jit_construct_array(b, call) : NULL;
    if (array)
        return array;
    js_code *code = certain_code(b, call.callee);
    call.receiver = jit_undefined(b);
    call.root = expected_root(b, call.new_target);
    if (!code && target && js_is_cell(target) && jit_failures(b) < JIT_GENERIC) {
        js_shape *root = js_has_class(target, JS_CLASS_SHAPE) ? js_as_cell(target) : NULL;
        code = code_of(js_as_cell(root ? root->key : target));
        if (code && root && call.new_target == call.callee) {
            guard_root(b, call.callee, root);
            call.root = root;
        } else if (code) {
            guard_code(b, call.callee, code);
        }
    }
    return code ? construct_code(b, call, code) : jit_call_unknown(b, call);
}

/* ---- The instructions ---- */

static bool build_listed(jit_builder *b, js_opcode opcode)
{
    js_value target = *jit_pool_word(b, 1);
    if (!target && jit_exit_unreached(b))
        return true;
    const uint16_t *list = b->at->pc + (opcode == JS_OP_call ? 4 : 5);
    jit_call call = {.callee = jit_operand(b, 3),
                     .count = *list,
                     .arguments = JIT_NEW(b->graph, jit_node *, *list)};
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = b->at->registers[list[1 + i]];
    if (opcode == JS_OP_construct) {
        call.new_target = jit_operand(b, 4);
        jit_finish(b, construct(b, call, target));
    } else {
        call.receiver = opcode == JS_OP_call ? jit_undefined(b) : jit_operand(b, 4);
        jit_finish(b, jit_make_call(b, call, target));
    }
    return true;
}

static bool build_forwarding(jit_builder *b, bool constructs)
{
    if (!b->at->caller)
        return false;
    jit_call call = {.callee = jit_operand(b, 1),
                     .arguments = b->at->call.arguments,
                     .count = b->at->call.count};
    *(constructs ? &call.new_target : &call.receiver) = jit_operand(b, 2);
    jit_finish(b, (constructs ? construct : jit_make_call)(b, call, JS_MANY_TARGETS));
    return true;
}

static void build_return(jit_builder *b, jit_node *value)
{
    if (!b->at->caller) {
        jit_end_path(b, jit_new_unary(b->graph, JIT_RETURN, JIT_NONE, value), 0);
        return;
    }
    jit_unpublish(b);
    jit_arrive(b, &b->at->returns, value);
}

static void build_derived_return(jit_builder *b)
{
    jit_node *value = jit_operand(b, 1);
    jit_path other = jit_if(b, jit_is_word(b, value, JS_UNDEFINED));
    build_return(b, jit_guard_initialized(b, jit_operand(b, 2)));
    jit_take(b, other);
    jit_guard_type(b, value, JIT_IS_OBJECT);
    build_return(b, value);
}

static bool require_new(jit_builder *b)
{
    if (b->at->caller || jit_failures(b))
        return b->at->call.new_target;
    jit_node *flags = jit_load_frame(b, JS_ACCESS_32, offsetof(js_frame, flags));
    jit_guard(b, jit_compare_int(b, flags, JS_IF_ANY_BIT, JS_FRAME_CONSTRUCTS), JS_GUARD_CALLEE);
    return true;
}

static bool require_type(jit_builder *b, unsigned types)
{
    if (!jit_failures(b))
        jit_guard_type(b, jit_operand(b, 1), types);
    return !jit_failures(b);
}

bool jit_build_call(jit_builder *b, js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_call ... JS_OP_construct:
        return build_listed(b, opcode);
    case JS_OP_apply_arguments:
        return js_has_role(js_cell(jit_cell_of(b, jit_operand(b, 2))), JS_ROLE_APPLY) &&
               require_type(b, JIT_IS_FUNCTION);
    case JS_OP_call_forwarding:
    case JS_OP_construct_forwarding:
        return build_forwarding(b, opcode == JS_OP_construct_forwarding);
    case JS_OP_require_new:
        return require_new(b);
    case JS_OP_return_value:
    case JS_OP_return_undefined:
        build_return(b, opcode == JS_OP_return_value ? jit_operand(b, 1) : jit_undefined(b));
        return true;
    case JS_OP_return_derived:
        build_derived_return(b);
        return true;
    case JS_OP_require_object:
        return require_type(b, JIT_IS_OBJECT);
    case JS_OP_require_coercible:
        return require_type(b, JIT_IS_ANYTHING & ~JIT_IS_NULLISH);
    default:
        return false;
    }
}
