/* The compiler checks each form's shape and gives each local variable a place in a frame. */
#include "code.h"

#include <string.h>

typedef struct variable {
    const struct variable *next;
    const char *name; /* not its symbol, which could move while the zone held the old address */
    unsigned index;
} variable;

/* What a frame will hold. The top level has no scope. */
typedef struct scope {
    const struct scope *outer;
    const variable *variables;
    unsigned count;
} scope;

static code *compile(scheme *vm, const datum *form, const scope *in);

/* ---- Syntax ---- */

static size_t length(const datum *first)
{
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

static bool is_name(const datum *form, const char *name)
{
    return form && form->kind == DATUM_NAME && strcmp(form->text, name) == 0;
}

static void expect(scheme *vm, const datum *form, bool holds, const char *shape)
{
    vm->failure.line = form->line;
    if (!holds)
        fail(&vm->failure, "bad syntax: expected %s", shape);
}

/* Returns the name in (define name ...) or (define (name ...) ...), given what follows `define`. */
static const datum *defined_name(const datum *target)
{
    return target->kind == DATUM_LIST && target->first ? target->first : target;
}

static value quote(scheme *vm, const datum *form)
{
    check_stack(&vm->failure, "nesting");
    expect(vm, form, form->kind != DATUM_DOT, "a dot only before the last item of a quoted list");
    if (form->kind == DATUM_NUMBER)
        return from_number(vm, form->number);
    if (form->kind == DATUM_BOOLEAN)
        return from_boolean(form->number);
    if (form->kind == DATUM_STRING)
        return new_string(vm, form->text);
    if (form->kind == DATUM_NAME)
        return from_object(intern(vm, form->text));

    pair *head = object_of(cons(vm, NIL, NIL)), *last = head;
    for (const datum *item = form->first; item; item = item->next) {
        if (item->kind == DATUM_DOT && last != head && item->next && !item->next->next) {
            store(vm, last, &last->cdr, quote(vm, item->next));
            break;
        }
        store(vm, last, &last->cdr, cons(vm, quote(vm, item), NIL));
        last = object_of(last->cdr);
    }
    return head->cdr;
}

/* ---- Scopes ---- */

static const variable *find(const scope *in, const char *name)
{
    const variable *found = in->variables;
    while (found && strcmp(found->name, name) != 0)
        found = found->next;
    return found;
}

static const variable *resolve(const scope *in, const char *name, unsigned *depth)
{
    const variable *found = NULL;
    for (*depth = 0; in && !(found = find(in, name)); in = in->outer)
        ++*depth;
    return found;
}

static void declare(scheme *vm, scope *in, const datum *name)
{
    expect(vm, name, name->kind == DATUM_NAME, "a name");
    if (find(in, name->text))
        fail(&vm->failure, "%.40s is declared twice", name->text);
    variable *added = check_memory(&vm->failure, TN_ZONE_NEW(vm->zone, variable));
    *added = (variable){.next = in->variables, .name = name->text, .index = in->count++};
    in->variables = added;
}

/* ---- Nodes ---- */

static code *new_code(scheme *vm, const datum *form, enum op op, size_t count, value literal)
{
    code *node = new_array(vm, KIND_CODE, count);
    node->op = op; /* fields that the type does not declare are written plainly */
    node->line = form->line;
    store(vm, node, &node->literal, literal);
    return node;
}

static code *with_part(scheme *vm, code *node, size_t index, const code *part)
{
    tn_store(vm->mutator, node, &node->parts[index], part);
    return node;
}

static code *new_literal(scheme *vm, const datum *form, value literal)
{
    return new_code(vm, form, OP_LITERAL, 0, literal);
}

static code *compile_all(scheme *vm, enum op op, const datum *first, const scope *in)
{
    code *node = new_code(vm, first, op, length(first), NOTHING);
    for (size_t i = 0; first; first = first->next)
        with_part(vm, node, i++, compile(vm, first, in));
    return node;
}

static code *compile_variable(scheme *vm, const datum *name, const scope *in, enum op local_op,
                              enum op global_op)
{
    expect(vm, name, name->kind == DATUM_NAME, "a name");
    unsigned depth;
    const variable *local = resolve(in, name->text, &depth);
    code *node = new_code(vm, name, local ? local_op : global_op, local_op == OP_SET_LOCAL,
                          from_object(intern(vm, name->text)));
    node->depth = depth;
    node->index = local ? local->index : 0;
    return node;
}

/* `inner` has the parameters. The body's definitions join them first, so each sees the others. */
static code *compile_body(scheme *vm, const char *name, const datum *body, scope *inner)
{
    code *node = new_code(vm, body, OP_LAMBDA, 1, from_object(intern(vm, name)));
    node->parameter_count = inner->count;
    for (const datum *form = body; form; form = form->next)
        if (form->kind == DATUM_LIST && is_name(form->first, "define") && form->first->next)
            declare(vm, inner, defined_name(form->first->next));
    node->slot_count = inner->count;
    return with_part(vm, node, 0, compile_all(vm, OP_BEGIN, body, inner));
}

static code *compile_procedure(scheme *vm, const char *name, const datum *parameter,
                               const datum *body, const scope *in)
{
    scope inner = {.outer = in};
    for (; parameter; parameter = parameter->next)
        declare(vm, &inner, parameter);
    return compile_body(vm, name, body, &inner);
}

/* ---- Special forms: each gets its keyword, which the rest of the form follows ---- */

static code *compile_quote(scheme *vm, const datum *keyword, const scope *in)
{
    (void)in;
    expect(vm, keyword, length(keyword) == 2, "(quote datum)");
    return new_literal(vm, keyword, quote(vm, keyword->next));
}

static code *compile_if(scheme *vm, const datum *keyword, const scope *in)
{
    expect(vm, keyword, length(keyword) == 3 || length(keyword) == 4, "(if test then [else])");
    return compile_all(vm, OP_IF, keyword->next, in);
}

static code *compile_lambda(scheme *vm, const datum *keyword, const scope *in)
{
    const datum *list = keyword->next;
    expect(vm, keyword, list && list->kind == DATUM_LIST && list->next, "(lambda (name...) body)");
    return compile_procedure(vm, "lambda", list->first, list->next, in);
}

static code *compile_set(scheme *vm, const datum *keyword, const scope *in)
{
    expect(vm, keyword, length(keyword) == 3, "(set! name value)");
    code *node = compile_variable(vm, keyword->next, in, OP_SET_LOCAL, OP_SET_GLOBAL);
    return with_part(vm, node, 0, compile(vm, keyword->next->next, in));
}

static code *compile_define(scheme *vm, const datum *keyword, const scope *in)
{
    const datum *target = keyword->next;
    expect(vm, keyword, length(target) == 2 || (length(target) > 2 && target->kind == DATUM_LIST),
           "(define name value) or (define (name...) body)");
    const datum *name = defined_name(target);
    code *node = compile_variable(vm, name, in, OP_SET_LOCAL, OP_DEFINE_GLOBAL);
    expect(vm, keyword, !in || find(in, name->text), "define directly in a body");
    if (name == target)
        return with_part(vm, node, 0, compile(vm, target->next, in));
    return with_part(vm, node, 0, compile_procedure(vm, name->text, name->next, target->next, in));
}

/* A call of a lambda. In (let name ...), the lambda can call itself by that name. */
static code *compile_let(scheme *vm, const datum *keyword, const scope *in)
{
    const datum *list = keyword->next, *name = NULL;
    if (list && list->kind == DATUM_NAME) {
        name = list;
        list = list->next;
    }
    expect(vm, keyword, list && list->kind == DATUM_LIST && list->next, "(let (binding...) body)");

    scope self = {.outer = in}, inner = {.outer = name ? &self : in};
    code *call = new_code(vm, keyword, OP_CALL, 1 + length(list->first), NOTHING);
    for (const datum *item = list->first; item; item = item->next) {
        expect(vm, item, item->kind == DATUM_LIST && length(item->first) == 2, "(name value)");
        declare(vm, &inner, item->first);
        with_part(vm, call, inner.count, compile(vm, item->first->next, in));
    }
    if (name)
        declare(vm, &self, name);
    code *lambda = compile_body(vm, name ? name->text : "let", list->next, &inner);
    if (name)
        lambda = with_part(vm, new_code(vm, keyword, OP_RECURSIVE, 1, NOTHING), 0, lambda);
    return with_part(vm, call, 0, lambda);
}

/* A chain of ifs. `before` is the keyword, or the clause before. */
static code *compile_cond(scheme *vm, const datum *before, const scope *in)
{
    const datum *clause = before->next;
    if (!clause)
        return new_literal(vm, before, NOTHING);
    expect(vm, clause, clause->kind == DATUM_LIST && length(clause->first) >= 2, "(test body)");
    code *body = compile_all(vm, OP_BEGIN, clause->first->next, in);
    if (is_name(clause->first, "else")) {
        expect(vm, clause, !clause->next, "else in the last clause");
        return body;
    }
    code *node = with_part(vm, new_code(vm, clause, OP_IF, 3, NOTHING), 1, body);
    with_part(vm, node, 0, compile(vm, clause->first, in));
    return with_part(vm, node, 2, compile_cond(vm, clause, in));
}

static code *compile_sequence(scheme *vm, const datum *keyword, const scope *in)
{
    enum op op = is_name(keyword, "and") ? OP_AND : is_name(keyword, "or") ? OP_OR : OP_BEGIN;
    if (keyword->next)
        return compile_all(vm, op, keyword->next, in);
    return new_literal(vm, keyword, op == OP_BEGIN ? NOTHING : from_boolean(op == OP_AND));
}

static const struct {
    const char *keyword;
    code *(*compile)(scheme *vm, const datum *keyword, const scope *in);
} special_forms[] = {
    {"quote", compile_quote},    {"if", compile_if},         {"lambda", compile_lambda},
    {"set!", compile_set},       {"define", compile_define}, {"let", compile_let},
    {"cond", compile_cond},      {"and", compile_sequence},  {"or", compile_sequence},
    {"begin", compile_sequence},
};

static code *compile(scheme *vm, const datum *form, const scope *in)
{
    check_stack(&vm->failure, "nesting");
    if (form->kind == DATUM_NAME)
        return compile_variable(vm, form, in, OP_LOCAL, OP_GLOBAL);
    if (form->kind != DATUM_LIST)
        return new_literal(vm, form, quote(vm, form));

    const datum *head = form->first;
    expect(vm, form, head, "a procedure to call, or '() for the empty list");
    unsigned depth;
    for (size_t i = 0; i < sizeof special_forms / sizeof *special_forms; i++)
        if (is_name(head, special_forms[i].keyword) && !resolve(in, head->text, &depth))
            return special_forms[i].compile(vm, head, in);
    return compile_all(vm, OP_CALL, head, in);
}

code *compile_form(scheme *vm, const datum *form)
{
    return compile(vm, form, NULL);
}
