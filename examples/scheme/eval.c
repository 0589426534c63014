/* The evaluator. Its state is in C locals, which the collector finds by itself. Every call
 * allocates a frame: that is a pointer bump, and a frame that dies young costs nothing more. */
#include "code.h"

static const char *name_of(const code *node)
{
    return ((symbol *)object_of(node->literal))->name;
}

static frame *new_frame(scheme *vm, frame *outer, size_t slot_count)
{
    frame *variables = new_array(vm, KIND_FRAME, slot_count);
    tn_store(vm->mutator, variables, &variables->outer, outer);
    return variables;
}

static value new_closure(scheme *vm, const code *lambda, frame *outer)
{
    closure *procedure = new_object(vm, KIND_CLOSURE);
    tn_store(vm->mutator, procedure, &procedure->lambda, lambda);
    tn_store(vm->mutator, procedure, &procedure->outer, outer);
    return from_object(procedure);
}

static frame *frame_of(const code *node, frame *variables)
{
    for (unsigned depth = node->depth; depth; depth--)
        variables = variables->outer;
    return variables;
}

static value check_bound(scheme *vm, const code *node, value v)
{
    if (v == UNDEFINED)
        fail(&vm->failure, "unbound variable %.40s", name_of(node));
    return v;
}

static value assign(scheme *vm, const code *node, frame *variables)
{
    value v = eval(vm, node->parts[0], variables);
    vm->failure.line = node->line;
    if (node->op == OP_SET_LOCAL) {
        frame *holder = frame_of(node, variables);
        store(vm, holder, &holder->slots[node->index], v);
    } else {
        symbol *holder = object_of(node->literal);
        if (node->op == OP_SET_GLOBAL)
            check_bound(vm, node, holder->global);
        set_global(vm, holder, v);
    }
    return NOTHING;
}

static void check_count(scheme *vm, const char *name, size_t count, size_t least, size_t most)
{
    if (count >= least && count <= most)
        return;
    size_t wanted = count < least ? least : most;
    const char *bound = least == most ? "" : count < least ? "at least " : "at most ";
    fail(&vm->failure, "%.40s: expected %s%zu argument%s, got %zu", name, bound, wanted,
         wanted == 1 ? "" : "s", count);
}

/* Evaluates the arguments of `call` into the first slots of `callee`. */
static frame *pass_arguments(scheme *vm, const code *call, frame *variables, frame *callee)
{
    for (size_t i = 0; i < part_count(call) - 1; i++)
        store(vm, callee, &callee->slots[i], eval(vm, call->parts[i + 1], variables));
    vm->failure.line = call->line;
    return callee;
}

static value call_primitive(scheme *vm, const code *call, frame *variables, value procedure)
{
    if (kind_of(procedure) != KIND_PRIMITIVE)
        fail(&vm->failure, "expected a procedure, got %s", kind_name(kind_of(procedure)));
    const primitive *callee = object_of(procedure);
    size_t count = part_count(call) - 1;
    check_count(vm, callee->name, count, callee->least, callee->most);
    frame *arguments = pass_arguments(vm, call, variables, new_frame(vm, NULL, count));
    vm->primitive_name = callee->name;
    return callee->run(vm, arguments->slots, count); /* a pointer into an object pins it too */
}

/* An expression in tail position replaces `node` and goes round the loop, so it takes no stack. */
value eval(scheme *vm, const code *node, frame *variables)
{
    check_stack(&vm->failure, "recursion");
    for (;;) {
        vm->failure.line = node->line;
        switch ((enum op)node->op) {
        case OP_LITERAL:
            return node->literal;
        case OP_LOCAL:
            return check_bound(vm, node, frame_of(node, variables)->slots[node->index]);
        case OP_GLOBAL:
            return check_bound(vm, node, ((symbol *)object_of(node->literal))->global);
        case OP_SET_LOCAL:
        case OP_SET_GLOBAL:
        case OP_DEFINE_GLOBAL:
            return assign(vm, node, variables);
        case OP_LAMBDA:
            return new_closure(vm, node, variables);
        case OP_RECURSIVE:
            variables = new_frame(vm, variables, 1);
            store(vm, variables, &variables->slots[0], new_closure(vm, node->parts[0], variables));
            return variables->slots[0];
        case OP_IF: {
            size_t branch = eval(vm, node->parts[0], variables) != FALSE ? 1 : 2;
            if (branch == part_count(node))
                return NOTHING;
            node = node->parts[branch];
            break;
        }
        case OP_BEGIN:
        case OP_AND:
        case OP_OR: {
            size_t last = part_count(node) - 1;
            for (size_t i = 0; i < last; i++) {
                value v = eval(vm, node->parts[i], variables);
                if (node->op == (v == FALSE ? OP_AND : OP_OR))
                    return v;
            }
            node = node->parts[last];
            break;
        }
        case OP_CALL: {
            value procedure = eval(vm, node->parts[0], variables);
            vm->failure.line = node->line;
            if (kind_of(procedure) != KIND_CLOSURE)
                return call_primitive(vm, node, variables, procedure);
            const closure *callee = object_of(procedure);
            const code *lambda = callee->lambda;
            check_count(vm, name_of(lambda), part_count(node) - 1, lambda->parameter_count,
                        lambda->parameter_count);
            frame *inner = new_frame(vm, callee->outer, lambda->slot_count);
            variables = pass_arguments(vm, node, variables, inner);
            node = lambda->parts[0];
            break;
        }
        }
    }
}
