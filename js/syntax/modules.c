/* A module's top level: its imports and exports, and the entries that they make.
 *
 * Each import takes the next slot as it is declared, and nothing else has one until the end. So an
 * import's slot is also the index of its entry.
 */
#include "syntax/parser.h"

/* An export of one of the module's own names, which may be declared later. */
typedef struct local_export {
    js_name *local, *exported;
    uint32_t position;
} local_export;

typedef struct module_reader {
    js_vector requests; /* js_chars. The `note` of each one's name is its index plus one */
    js_vector imports, locals, indirects, stars; /* js_module_entry */
    js_vector pending;                           /* local_export */
} module_reader;

static js_module_entry *add_entry(js_parser *p, js_vector *entries, uint32_t position)
{
    js_module_entry *entry = js_vector_extend(p, entries, sizeof *entry, 1);
    *entry = (js_module_entry){.position = position};
    return entry;
}

static js_name *parse_string_name(js_parser *p)
{
    js_name *name = js_intern_name(p, js_string_value(p), p->token.is_irregular);
    js_lex(p);
    return name;
}

static uint32_t parse_request(js_parser *p, module_reader *reader)
{
    if (p->token.kind != JS_TOKEN_STRING)
        js_fail_expecting(p, "a module's name in quotes");
    js_name *name = parse_string_name(p);
    if (!name->note) {
        *(js_chars *)js_vector_extend(p, &reader->requests, sizeof(js_chars), 1) = name->text;
        name->note = (void *)(uintptr_t)reader->requests.count;
    }
    return (uint32_t)((uintptr_t)name->note - 1);
}

/* Reads `from "..."`, for the entries from `first` on. */
static void parse_from(js_parser *p, module_reader *reader, js_vector *entries, uint32_t first)
{
    js_expect(p, JS_TOKEN_FROM);
    uint32_t request = parse_request(p, reader);
    for (uint32_t i = first; i < entries->count; i++)
        ((js_module_entry *)entries->items)[i].request = request;
}

/* A ModuleExportName. */
static js_name *parse_outside_name(js_parser *p)
{
    uint32_t start = p->token.start;
    if (js_token_is_word(p->token.kind)) {
        js_name *name = p->token.name;
        js_lex(p);
        return name;
    }
    if (p->token.kind != JS_TOKEN_STRING)
        js_fail_expecting(p, "a name");
    js_name *name = parse_string_name(p);
    for (uint32_t i = 0; i < name->text.length; i++) {
        uint32_t code = js_chars_code_point_at(name->text, i);
        if (js_is_lead_surrogate(code) || js_is_trail_surrogate(code))
            js_syntax_error(p, start, "The name of an export cannot have a lone surrogate");
        i += code > 0xffff;
    }
    return name;
}

/* ---- Imports ---- */

static void parse_import_binding(js_parser *p, module_reader *reader, js_chars imported,
                                 uint32_t position)
{
    uint32_t start = p->token.start;
    js_variable *variable = js_declare(p, js_parse_binding_name(p), JS_VARIABLE_IMPORT, start);
    js_give_slot(p, variable);
    js_module_entry *entry = add_entry(p, &reader->imports, position);
    entry->import_name = imported;
    entry->slot = variable->index;
}

static void parse_import_list(js_parser *p, module_reader *reader)
{
    js_expect(p, JS_TOKEN_OPEN_BRACE);
    while (!js_accept(p, JS_TOKEN_CLOSE_BRACE)) {
        uint32_t start = p->token.start;
        bool is_plain = js_token_is_word(p->token.kind) && js_lex_peek(p).kind != JS_TOKEN_AS;
        js_name *imported = is_plain ? p->token.name : parse_outside_name(p);
        if (!is_plain)
            js_expect(p, JS_TOKEN_AS);
        parse_import_binding(p, reader, imported->text, start);
        js_expect_separator(p, JS_TOKEN_CLOSE_BRACE);
    }
}

static void parse_import(js_parser *p, module_reader *reader)
{
    if (p->token.kind == JS_TOKEN_STRING) {
        parse_request(p, reader);
        return;
    }
    uint32_t first = reader->imports.count;
    bool has_default = js_token_is_word(p->token.kind);
    if (has_default)
        parse_import_binding(p, reader, js_chars_of_ascii("default"), p->token.start);
    if (!has_default || js_accept(p, JS_TOKEN_COMMA)) {
        uint32_t start = p->token.start;
        if (js_accept(p, JS_TOKEN_MULTIPLY)) {
            js_expect(p, JS_TOKEN_AS);
            parse_import_binding(p, reader, (js_chars){0}, start);
        } else {
            parse_import_list(p, reader);
        }
    }
    parse_from(p, reader, &reader->imports, first);
}

/* ---- Exports ---- */

static js_chars claim_export(js_parser *p, js_name *name, uint32_t position)
{
    if (name->is_exported)
        js_syntax_error_about(p, position, "'%s' is exported twice", name->text);
    name->is_exported = true;
    return name->text;
}

static void export_local(js_parser *p, module_reader *reader, js_name *local, js_name *exported,
                         uint32_t position)
{
    claim_export(p, exported, position);
    local_export *entry = js_vector_extend(p, &reader->pending, sizeof *entry, 1);
    *entry = (local_export){local, exported, position};
}

static void parse_export_star(js_parser *p, module_reader *reader)
{
    uint32_t start = p->token.start;
    js_lex(p);
    js_vector *entries = js_accept(p, JS_TOKEN_AS) ? &reader->indirects : &reader->stars;
    js_module_entry *entry = add_entry(p, entries, start);
    if (entries == &reader->indirects)
        entry->export_name = claim_export(p, parse_outside_name(p), start);
    parse_from(p, reader, entries, entries->count - 1);
}

static void parse_export_list(js_parser *p, module_reader *reader)
{
    uint32_t first = reader->pending.count, first_indirect = reader->indirects.count;
    uint32_t string_start = 0;
    js_lex(p);
    while (!js_accept(p, JS_TOKEN_CLOSE_BRACE)) {
        uint32_t start = p->token.start;
        if (p->token.kind == JS_TOKEN_STRING)
            string_start = start;
        js_name *local = parse_outside_name(p);
        export_local(p, reader, local, js_accept(p, JS_TOKEN_AS) ? parse_outside_name(p) : local,
                     start);
        js_expect_separator(p, JS_TOKEN_CLOSE_BRACE);
    }
    if (p->token.kind != JS_TOKEN_FROM) {
        if (string_start)
            js_syntax_error(p, string_start, "A string can only name another module's export");
        return;
    }
    for (uint32_t i = first; i < reader->pending.count; i++) {
        const local_export *listed = (const local_export *)reader->pending.items + i;
        js_module_entry *entry = add_entry(p, &reader->indirects, listed->position);
        entry->import_name = listed->local->text;
        entry->export_name = listed->exported->text;
    }
    reader->pending.count = first;
    parse_from(p, reader, &reader->indirects, first_indirect);
}

/* Exports the names that a declaration, or a part of one, binds. */
static void export_bound_names(js_parser *p, module_reader *reader, const js_node *node)
{
    js_check_depth(p);
    switch (node->kind) {
    case JS_NODE_IDENTIFIER:
        export_local(p, reader, node->name, node->name, node->start);
        break;
    case JS_NODE_FUNCTION_DECLARATION:
        export_local(p, reader, node->function->variable->name, node->function->variable->name,
                     node->start);
        break;
    case JS_NODE_PROPERTY:
        export_bound_names(p, reader, node->value);
        break;
    case JS_NODE_DECLARATOR:
    case JS_NODE_DEFAULT:
    case JS_NODE_REST:
        export_bound_names(p, reader, node->left);
        break;
    default: /* a list, or a hole */
        for (const js_node *item = node->list; item; item = item->next)
            export_bound_names(p, reader, item);
    }
}

static js_node *parse_export_default(js_parser *p, module_reader *reader)
{
    uint32_t start = p->token.start;
    js_name *exported = p->token.name, *local = &p->internal_names[JS_NAME_DEFAULT];
    export_local(p, reader, local, exported, start);
    js_lex(p);
    js_node *node;
    if (p->token.kind == JS_TOKEN_FUNCTION || js_at_async_function(p)) {
        node = js_parse_function_declaration(p, local);
        local = node->function->variable->name;
    } else if (p->token.kind == JS_TOKEN_CLASS) {
        node = js_parse_class_declaration(p, local);
        local = node->list->left->name;
    } else {
        js_variable *last = p->scope->last_variable;
        js_node *binding = js_bind_name(p, local, JS_VARIABLE_LET, start);
        js_node *value = js_parse_assignment(p, 0);
        js_infer_name(value, exported->text);
        js_expect_statement_end(p);
        node = js_initialization(p, binding, value, last);
    }
    ((local_export *)reader->pending.items)[reader->pending.count - 1].local = local;
    return node;
}

static js_node *parse_exported_declaration(js_parser *p, module_reader *reader)
{
    js_token_kind kind = p->token.kind;
    if (kind != JS_TOKEN_VAR && kind != JS_TOKEN_LET && kind != JS_TOKEN_CONST &&
        kind != JS_TOKEN_FUNCTION && kind != JS_TOKEN_CLASS && !js_at_async_function(p))
        js_fail_expecting(p, "a declaration, '{', '*' or 'default' after 'export'");
    js_node *node = js_parse_statement(p, JS_IN_LIST);
    export_bound_names(p, reader, node);
    return node;
}

/* An import that is exported again is an indirect export. */
static void resolve_export(js_parser *p, module_reader *reader, const local_export *listed)
{
    js_variable *variable = listed->local->declared;
    if (!variable)
        js_syntax_error_about(p, listed->position, "'%s' is exported, but not declared",
                              listed->local->text);
    bool is_import = variable->kind == JS_VARIABLE_IMPORT;
    js_module_entry *entry =
        add_entry(p, is_import ? &reader->indirects : &reader->locals, listed->position);
    entry->export_name = listed->exported->text;
    if (is_import) {
        const js_module_entry *import = (js_module_entry *)reader->imports.items + variable->index;
        entry->import_name = import->import_name;
        entry->request = import->request;
        return;
    }
    if (variable->storage != JS_IN_SLOT)
        js_give_slot(p, variable);
    variable->is_used = true;
    entry->slot = variable->index;
}

/* ---- The whole ---- */

static bool at_import_declaration(js_parser *p)
{
    if (p->token.kind != JS_TOKEN_IMPORT)
        return false;
    js_token_kind next = js_lex_peek(p).kind;
    return next != JS_TOKEN_OPEN_PAREN && next != JS_TOKEN_DOT;
}

static js_node *parse_item(js_parser *p, module_reader *reader)
{
    bool is_import = at_import_declaration(p);
    if (!is_import && p->token.kind != JS_TOKEN_EXPORT)
        return js_parse_statement(p, JS_IN_LIST);
    js_node *node = js_node_take(p, JS_NODE_EMPTY);
    if (is_import)
        parse_import(p, reader);
    else if (p->token.kind == JS_TOKEN_MULTIPLY)
        parse_export_star(p, reader);
    else if (p->token.kind == JS_TOKEN_OPEN_BRACE)
        parse_export_list(p, reader);
    else if (p->token.kind == JS_TOKEN_DEFAULT)
        return parse_export_default(p, reader);
    else
        return parse_exported_declaration(p, reader);
    js_expect_statement_end(p);
    return js_node_end(p, node);
}

const js_module_info *js_parse_module_body(js_parser *p)
{
    module_reader reader = {0};
    for (js_node **tail = &p->context->function->code->body; p->token.kind != JS_TOKEN_END;
         tail = &(*tail)->next)
        *tail = parse_item(p, &reader);
    for (uint32_t i = 0; i < reader.pending.count; i++)
        resolve_export(p, &reader, (const local_export *)reader.pending.items + i);
    for (uint32_t i = 0; i < reader.requests.count; i++)
        js_intern_name(p, ((const js_chars *)reader.requests.items)[i], false)->note = NULL;

    js_module_info *module = js_parser_new(p, sizeof *module);
    *module = (js_module_info){.requests = reader.requests.items,
                               .imports = reader.imports.items,
                               .local_exports = reader.locals.items,
                               .indirect_exports = reader.indirects.items,
                               .star_exports = reader.stars.items,
                               .request_count = reader.requests.count,
                               .import_count = reader.imports.count,
                               .local_export_count = reader.locals.count,
                               .indirect_export_count = reader.indirects.count,
                               .star_export_count = reader.stars.count};
    return module;
}
