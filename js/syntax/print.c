/* Printing tokens, the tree and its scopes, for people to read. */
#include "syntax/parser.h"
#include "text/numbers.h"
#include "text/utf8.h"

#include <ctype.h>

enum { LABEL_SIZE = 24 };

#define X(name) #name,
static const char node_labels[][LABEL_SIZE] = {JS_NODE_KINDS(X)};
static const char variable_labels[][LABEL_SIZE] = {JS_VARIABLE_KINDS(X)};
static const char scope_labels[][LABEL_SIZE] = {JS_SCOPE_KINDS(X)};
#undef X
#define X(name, text) text,
static const char operator_texts[][LABEL_SIZE] = {JS_OPERATORS(X)};
#undef X

/* clang-format off */
static const char function_labels[][LABEL_SIZE] = {
    "script", "module", "eval", "arrow", "function", "function", "method", "constructor",
    "instance initializer", "static initializer"};
static const char property_labels[][LABEL_SIZE] = {
    "value", "prototype", "method", "getter", "setter", "field", "block"};
static const char arguments_labels[][LABEL_SIZE] = {
    "none", "forwarded", "unmapped", "unshared", "mapped"};
/* For the low bits of js_node_flags and of js_function_flags. Some are not shown. */
static const char node_flag_labels[][LABEL_SIZE] = {
    "", "", "checked", "optional", "prefix", "", "eval", "computed", "static"};
static const char function_flag_labels[][LABEL_SIZE] = {
    "strict", "", "", "derived", "generator", "async"};
/* clang-format on */

/* One walk prints either the nodes or the scopes that it meets. */
typedef struct printer {
    js_parser *parser;
    FILE *to;
    bool shows_scopes;
    int depth;
} printer;

static void put_label(FILE *to, const char *label)
{
    for (; *label; label++)
        fputc(*label == '_' ? ' ' : tolower(*label), to);
}

static void put_flags(FILE *to, unsigned flags, const char labels[][LABEL_SIZE], size_t count)
{
    for (size_t bit = 0; bit < count; bit++)
        if (flags >> bit & 1 && labels[bit][0])
            fprintf(to, " (%s)", labels[bit]);
}

/* With a space before it, and on one line. */
static void put_text(FILE *to, js_chars text, const char *quote)
{
    fprintf(to, " %s", quote);
    for (uint32_t i = 0; i < text.length; i++) {
        uint32_t code = js_chars_code_point_at(text, i);
        char bytes[JS_UTF8_MAX_BYTES];
        i += code > 0xffff;
        if (code == '\n')
            fputs("\\n", to);
        else if (code < ' ' || (code >= 0x7f && code < 0xa0))
            fprintf(to, "\\x%02x", code);
        else if (*quote && (code == '\\' || code == (uint32_t)*quote))
            fprintf(to, "\\%c", (int)code);
        else
            fwrite(bytes, 1, js_utf8_encode_one(code, bytes), to);
    }
    fputs(quote, to);
}

/* ---- Tokens ---- */

void js_print_token(const js_parser *p)
{
    static const char literals[][LABEL_SIZE] = {"private name", "number",   "bigint",
                                                "string",       "template", "regexp"};
    js_token_kind kind = p->token.kind;
    fprintf(p->tokens_to, "%6u  %-12s", p->token.start,
            kind >= JS_TOKEN_PRIVATE_NAME  ? literals[kind - JS_TOKEN_PRIVATE_NAME]
            : js_token_is_identifier(kind) ? "identifier"
            : js_token_is_word(kind)       ? "keyword"
                                           : "punctuator");
    put_text(p->tokens_to, js_token_chars(p), "");
    fputc('\n', p->tokens_to);
}

/* ---- Scopes ---- */

static void print_variable(FILE *to, const js_variable *variable)
{
    static const char storages[][LABEL_SIZE] = {"register", "slot", "global", "caller's"};
    put_label(to, variable_labels[variable->kind]);
    put_text(to, variable->name->text, "");
    fprintf(to, ": %s", storages[variable->storage]);
    if (variable->storage == JS_IN_SLOT)
        fprintf(to, " %u", variable->index);
    fprintf(to, "%s%s\n", variable->is_assigned ? ", assigned" : "",
            variable->needs_hole ? ", checked" : "");
}

static void visit_scope(const printer *out, const js_scope *scope)
{
    if (!scope || !out->shows_scopes)
        return;
    int indent = 2 * (int)(scope->depth - 1);
    fprintf(out->to, "%*s", indent, "");
    if (scope->kind == JS_SCOPE_FUNCTION) {
        const js_function *function = scope->function;
        fputs(function_labels[function->kind], out->to);
        if (function->name.length)
            put_text(out->to, function->name, "");
        if (function->code->arguments)
            fprintf(out->to, " (%s arguments)", arguments_labels[function->code->arguments]);
    } else {
        put_label(out->to, scope_labels[scope->kind]);
    }
    fputs(scope->is_in_heap ? " scope, in the heap\n" : " scope\n", out->to);
    for (const js_variable *variable = scope->variables; variable; variable = variable->next) {
        fprintf(out->to, "%*s- ", indent, "");
        print_variable(out->to, variable);
    }
}

/* ---- Nodes ---- */

static void visit(printer *out, const char *role, const js_node *node);

static void visit_list(printer *out, const char *role, const js_node *node)
{
    for (; node; node = node->next)
        visit(out, role, node);
}

static void begin_line(const printer *out, const char *role)
{
    fprintf(out->to, "%*s%s%s", 2 * out->depth, "", role, *role ? ": " : "");
}

static void visit_function(printer *out, const char *role, const js_function *function)
{
    if (!function)
        return;
    if (!out->shows_scopes) {
        begin_line(out, role);
        fputs(function_labels[function->kind], out->to);
        if (function->name.length)
            put_text(out->to, function->name, "");
        put_flags(out->to, function->flags, function_flag_labels,
                  JS_COUNT_OF(function_flag_labels));
        fputc('\n', out->to);
    }
    const js_code *code = function->code;
    if (!code)
        return;
    out->depth++;
    visit_scope(out, function->home_scope);
    visit_scope(out, code->scope);
    visit_list(out, "parameter", code->parameters);
    visit_scope(out, code->body_scope);
    visit_list(out, "", code->body);
    out->depth--;
}

/* Fields come under their initializers, for their scopes lie there. */
static void visit_members(printer *out, const js_class *definition, const js_function *initializer)
{
    for (const js_node *member = definition->members; member; member = member->next) {
        const js_function *owner = member->op < JS_PROPERTY_FIELD ? NULL
                                   : member->flags & JS_NODE_IS_STATIC
                                       ? definition->static_initializer
                                       : definition->instance_initializer;
        if (owner == initializer)
            visit(out, "", member);
    }
}

static void visit_class(printer *out, const js_class *definition)
{
    visit_scope(out, definition->scope);
    visit(out, "extends", definition->heritage);
    visit_scope(out, definition->body_scope);
    visit_function(out, "", definition->constructor);
    visit_members(out, definition, NULL);
    const js_function *initializers[] = {definition->instance_initializer,
                                         definition->static_initializer};
    for (size_t i = 0; i < JS_COUNT_OF(initializers); i++) {
        if (!initializers[i])
            continue;
        visit_function(out, "", initializers[i]);
        out->depth++;
        visit_members(out, definition, initializers[i]);
        out->depth--;
    }
}

static void visit_loop(printer *out, const js_node *node)
{
    const js_loop *loop = node->loop;
    visit_scope(out, loop->scope);
    visit(out, "head", loop->head);
    visit(out, node->kind > JS_NODE_FOR ? "subject" : "test", loop->test);
    visit(out, "update", loop->update);
    visit(out, "body", loop->body);
}

static void visit_children(printer *out, const js_node *node)
{
    switch (node->kind) {
    case JS_NODE_NUMBER ... JS_NODE_REGEXP:
    case JS_NODE_TEMPLATE_PART:
    case JS_NODE_IDENTIFIER ... JS_NODE_IMPORT_META:
    case JS_NODE_BREAK:
    case JS_NODE_CONTINUE:
        break;
    case JS_NODE_CLASS:
        visit_class(out, node->definition);
        break;
    case JS_NODE_WHILE ... JS_NODE_FOR_AWAIT:
        visit_loop(out, node);
        break;
    case JS_NODE_MEMBER:
    case JS_NODE_LABELLED:
        visit(out, "", node->left);
        break;
    case JS_NODE_CALL:
    case JS_NODE_NEW:
        visit(out, "callee", node->left);
        JS_FALLTHROUGH;
    case JS_NODE_SUPER_CALL:
        visit_list(out, "", node->arguments);
        break;
    case JS_NODE_CONDITIONAL:
    case JS_NODE_IF:
        visit(out, "test", node->test);
        visit(out, "then", node->then);
        visit(out, "else", node->otherwise);
        break;
    case JS_NODE_TRY:
        visit(out, "", node->block);
        visit(out, "", node->handler);
        visit(out, "finally", node->finalizer);
        break;
    case JS_NODE_CATCH:
        visit_scope(out, node->scope);
        visit(out, "parameter", node->subject);
        visit(out, "", node->body);
        break;
    case JS_NODE_TEMPLATE:
    case JS_NODE_ARRAY:
    case JS_NODE_OBJECT:
    case JS_NODE_SEQUENCE:
    case JS_NODE_ARRAY_PATTERN:
    case JS_NODE_OBJECT_PATTERN:
    case JS_NODE_VAR:
    case JS_NODE_LEXICAL:
    case JS_NODE_BLOCK:
    case JS_NODE_SWITCH:
    case JS_NODE_CASE:
    case JS_NODE_WITH:
        visit(out, "subject", node->subject);
        visit_scope(out, node->scope);
        visit_list(out, "", node->list);
        break;
    default: /* a key and a value lie where these do */
        visit(out, "", node->left);
        visit(out, "", node->right);
    }
}

static void print_details(FILE *to, js_chars source, const js_node *node)
{
    char digits[JS_NUMBER_BUFFER_SIZE];
    switch (node->kind) {
    case JS_NODE_NUMBER:
        js_format_number(node->number, digits);
        fprintf(to, " %s", digits);
        break;
    case JS_NODE_STRING:
    case JS_NODE_TEMPLATE_PART:
        put_text(to, node->text, "\"");
        break;
    case JS_NODE_BIGINT:
        put_text(to, node->text, "");
        break;
    case JS_NODE_REGEXP:
        put_text(to, js_chars_slice(source, node->start, node->end), "");
        break;
    case JS_NODE_IDENTIFIER:
    case JS_NODE_PRIVATE_NAME:
        put_text(to, node->name->text, "");
        break;
    case JS_NODE_MEMBER:
    case JS_NODE_LABELLED:
        put_text(to, node->property->text, "");
        break;
    case JS_NODE_PROPERTY:
        fprintf(to, " %s", property_labels[node->op]);
        break;
    case JS_NODE_UNARY:
    case JS_NODE_UPDATE:
    case JS_NODE_BINARY:
    case JS_NODE_LOGICAL:
    case JS_NODE_COMPOUND_ASSIGN:
    case JS_NODE_LOGICAL_ASSIGN:
        fprintf(to, " %s", operator_texts[node->op]);
        break;
    default:
        break;
    }
}

static void visit(printer *out, const char *role, const js_node *node)
{
    if (!node)
        return;
    if (js_stack_is_past(out->parser->stack_limit))
        js_fail_limit(out->parser, node->start, "The tree is too deep to print");
    if (node->kind == JS_NODE_FUNCTION || node->kind == JS_NODE_FUNCTION_DECLARATION) {
        visit_function(out, role, node->function);
        return;
    }
    if (!out->shows_scopes) {
        begin_line(out, role);
        put_label(out->to, node_labels[node->kind]);
        print_details(out->to, out->parser->source, node);
        put_flags(out->to, node->flags, node_flag_labels, JS_COUNT_OF(node_flag_labels));
        fputc('\n', out->to);
    }
    out->depth++;
    visit_children(out, node);
    out->depth--;
}

void js_print_tree(js_parser *p, const js_function *function)
{
    visit_function(&(printer){p, p->options->print_to, false, 0}, "", function);
}

void js_print_scopes(js_parser *p, const js_function *function)
{
    visit_function(&(printer){p, p->options->print_to, true, 0}, "", function);
}
