/* Descriptions of scopes, which outlive the parse, for the functions and evals inside them.
 *
 * A scope is described if it is in the heap or contains a direct eval. A description is a header,
 * an entry for each variable in a slot, a hash table of the entries, and any name that is not in
 * the source.
 */
#include "syntax/descriptions.h"

#include "syntax/parser.h"

typedef struct described_variable {
    const void *text;
    uint32_t length;
    uint16_t slot;
    uint8_t kind;
    bool is_wide : 1, is_assigned : 1, is_static : 1;
} described_variable;

typedef struct scope_description {
    const struct scope_description *parent;
    uint32_t table_size; /* a power of two. Each item is an entry's index plus one, or 0 */
    uint16_t entry_count, slot_count;
    uint8_t kind, function_kind, function_flags;
    bool is_in_heap : 1, is_strict : 1, has_object : 1, has_fields : 1, has_separate_body : 1;
    described_variable entries[];
} scope_description;

static const uint16_t *table_of(const scope_description *description)
{
    return (const uint16_t *)(description->entries + description->entry_count);
}

static size_t aligned(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static size_t text_bytes(const js_name *name)
{
    return (size_t)name->text.length << name->text.is_wide;
}

/* ---- Writing ---- */

static bool is_described(const js_scope *scope)
{
    return scope->is_in_heap || scope->contains_eval;
}

/* Only the initializer, which is compiled with its class, reads the key of a field. */
static bool has_entry(const js_parser *p, const js_variable *variable)
{
    return variable->storage == JS_IN_SLOT && variable->name != &p->internal_names[JS_NAME_KEY];
}

typedef struct layout {
    uint32_t entry_count, table_size;
    size_t texts_offset, size_bytes;
} layout;

static layout lay_out(const js_parser *p, const js_scope *scope)
{
    layout result = {.table_size = 4};
    for (const js_variable *variable = scope->variables; variable; variable = variable->next) {
        if (!has_entry(p, variable))
            continue;
        result.entry_count++;
        if (variable->name->is_copied)
            result.size_bytes += aligned(text_bytes(variable->name));
    }
    while (result.table_size < 2 * result.entry_count)
        result.table_size *= 2;
    result.texts_offset = sizeof(scope_description) +
                          result.entry_count * sizeof(described_variable) +
                          result.table_size * sizeof(uint16_t);
    result.size_bytes += result.texts_offset;
    return result;
}

size_t js_measure_descriptions(const js_parser *p)
{
    size_t size = 0;
    for (const js_scope *scope = p->closed; scope; scope = scope->closed_before)
        if (is_described(scope))
            size += lay_out(p, scope).size_bytes;
    return size;
}

static void write_entries(const js_parser *p, const js_scope *scope, scope_description *description,
                          char *texts)
{
    uint16_t *table = (uint16_t *)table_of(description), count = 0;
    uint32_t mask = description->table_size - 1;
    memset(table, 0, description->table_size * sizeof *table);
    for (const js_variable *variable = scope->variables; variable; variable = variable->next) {
        if (!has_entry(p, variable))
            continue;
        const js_name *name = variable->name;
        described_variable *entry = &description->entries[count++];
        *entry = (described_variable){.text = name->text.data,
                                      .length = name->text.length,
                                      .slot = (uint16_t)variable->index,
                                      .kind = variable->kind,
                                      .is_wide = name->text.is_wide,
                                      .is_assigned = variable->is_assigned,
                                      .is_static = variable->is_static};
        if (name->is_copied) {
            entry->text = memcpy(texts, name->text.data, text_bytes(name));
            texts += aligned(text_bytes(name));
        }
        uint32_t index = name->hash & mask;
        while (table[index])
            index = (index + 1) & mask;
        table[index] = count;
    }
}

void js_keep_descriptions(const js_parser *p, void *block)
{
    char *at = block;
    for (js_scope *scope = p->closed; scope; scope = scope->closed_before) {
        scope->description = scope->parent ? scope->parent->description : NULL;
        if (!is_described(scope))
            continue;
        layout sizes = lay_out(p, scope);
        scope_description *description = (scope_description *)(void *)at;
        *description = (scope_description){.parent = scope->description,
                                           .table_size = sizes.table_size,
                                           .entry_count = (uint16_t)sizes.entry_count,
                                           .slot_count = (uint16_t)scope->slot_count,
                                           .kind = scope->kind,
                                           .function_kind = scope->function_kind,
                                           .function_flags = scope->function_flags,
                                           .is_in_heap = scope->is_in_heap,
                                           .is_strict = scope->is_strict,
                                           .has_object = scope->object,
                                           .has_fields = scope->has_fields,
                                           .has_separate_body = scope->has_separate_body};
        write_entries(p, scope, description, at + sizes.texts_offset);
        scope->description = description;
        at += sizes.size_bytes;
    }
}

/* ---- Reading ---- */

static js_variable *new_variable(js_parser *p, js_scope *scope, js_name *name,
                                 js_variable_kind kind, uint32_t slot)
{
    js_variable *variable = js_parser_new(p, sizeof *variable);
    variable->name = name;
    variable->scope = scope;
    variable->kind = (uint8_t)kind;
    variable->storage = JS_IN_SLOT;
    variable->index = slot;
    return variable;
}

js_variable *js_find_described(js_parser *p, js_scope *scope, js_name *name)
{
    const scope_description *description = scope->description;
    if (!description)
        return NULL;
    const uint16_t *table = table_of(description);
    uint32_t mask = description->table_size - 1;
    for (uint32_t index = name->hash & mask; table[index]; index = (index + 1) & mask) {
        const described_variable *entry = &description->entries[table[index] - 1];
        js_chars text = {.data = entry->text, .length = entry->length, .is_wide = entry->is_wide};
        if (!js_chars_equal(text, name->text))
            continue;
        js_variable *variable = new_variable(p, scope, name, entry->kind, entry->slot);
        variable->is_assigned = entry->is_assigned;
        variable->is_static = entry->is_static;
        return variable;
    }
    return NULL;
}

const void *js_heap_description(const void *innermost, uint32_t depth, uint32_t *slot_count)
{
    for (const scope_description *at = innermost; at; at = at->parent) {
        if (at->is_in_heap && !depth--) {
            *slot_count = at->slot_count;
            return at;
        }
    }
    return NULL;
}

bool js_described_variable(const void *scope, uint32_t index, js_chars *name, uint32_t *slot)
{
    const scope_description *description = scope;
    if (index >= description->entry_count)
        return false;
    const described_variable *entry = &description->entries[index];
    *name = (js_chars){.data = entry->text, .length = entry->length, .is_wide = entry->is_wide};
    *slot = entry->slot;
    return true;
}

static void rebuild(js_parser *p, js_scope *scope, const scope_description *description)
{
    scope->slot_count = description->slot_count;
    scope->kind = description->kind;
    scope->function_kind = description->function_kind;
    scope->function_flags = description->function_flags;
    scope->is_in_heap = description->is_in_heap;
    scope->is_strict = description->is_strict;
    scope->has_fields = description->has_fields;
    scope->has_separate_body = description->has_separate_body;
    if (description->has_object)
        scope->object = new_variable(p, scope, &p->internal_names[JS_NAME_OBJECT],
                                     scope->kind == JS_SCOPE_WITH ? JS_VARIABLE_WITH_OBJECT
                                                                  : JS_VARIABLE_EVAL_OBJECT,
                                     JS_SLOT_OBJECT);
}

void js_rebuild_scopes(js_parser *p, const void *innermost)
{
    size_t count = 0;
    for (const scope_description *at = innermost; at; at = at->parent)
        count++;
    /* The first, which is empty, stands for the global scope. */
    js_scope *scopes = js_parser_new(p, (count + 1) * sizeof *scopes), *scope = scopes + count;
    p->scope = scope;
    for (const scope_description *at = innermost; at; at = at->parent, scope--) {
        scope->description = at;
        rebuild(p, scope, at);
    }
    while (scope++ != p->scope)
        js_scope_place(scope, scope - 1);
}
