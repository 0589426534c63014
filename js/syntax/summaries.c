/* What is kept of a scanned function, and how a second reading uses it.
 *
 * When a function is read again, the scopes around it are settled. All that it needs from the
 * scanned functions inside it is where they lie, and which of its own variables they capture or
 * assign. Both readings make the same variables in the same order, so two bits say that for each.
 *
 * The first reading of a source makes one table, of 32-bit words, which all later ones share:
 *
 *   table    the offset of the records; a js_summary for each outermost scanned function; records
 *   record   a count; a js_summary for each scanned function directly inside; the bits
 */
#include "syntax/parser.h"

typedef struct js_summary {
    uint32_t start, end; /* of what a second reading reads */
    uint32_t record;     /* its offset among the records plus one, or 0 if it needs none */
    uint16_t length;
    uint8_t flags;
    unsigned kind : 4;
    bool has_home : 1, contains_eval : 1, is_module : 1;
} js_summary;

enum { SUMMARY_WORDS = sizeof(js_summary) / sizeof(uint32_t) };
enum { CAPTURED = 1, ASSIGNED = 2, BITS_PER_VARIABLE = 2, VARIABLES_PER_WORD = 16 };

/* The variables of a scope that have bits are those it declares, and then each implicit one that a
 * function could have: a second reading does not make those that only skipped code uses. */
static bool is_declared(const js_variable *variable)
{
    return variable->kind < JS_VARIABLE_ARGUMENTS;
}

static unsigned implicit_count(const js_scope *scope)
{
    return scope->kind == JS_SCOPE_FUNCTION ? JS_IMPLICIT_COUNT : 0;
}

static js_function *new_stub(js_parser *p, const js_summary *summary, uint32_t offset)
{
    js_function *function = js_parser_new(p, sizeof *function);
    function->name = js_chars_of_ascii("");
    function->summary = offset;
    function->length = summary->length;
    function->flags = summary->flags;
    function->kind = summary->kind;
    if (summary->has_home)
        js_add_home_scope(p, function);
    return function;
}

/* ---- The first reading ---- */

static void put_bits(js_parser *p, uint32_t *count, const js_variable *variable)
{
    uint32_t shift = (*count)++ % VARIABLES_PER_WORD * BITS_PER_VARIABLE;
    if (!shift)
        *(uint32_t *)js_vector_extend(p, &p->records, sizeof(uint32_t), 1) = 0;
    if (variable && variable->is_captured)
        ((uint32_t *)p->records.items)[p->records.count - 1] |=
            (variable->is_assigned ? CAPTURED | ASSIGNED : (uint32_t)CAPTURED) << shift;
}

static uint32_t write_record(js_parser *p, const js_checkpoint *checkpoint)
{
    uint32_t inner_count = p->summaries.count - checkpoint->summary_count;
    if (!inner_count)
        return 0;
    uint32_t offset = p->records.count;
    uint32_t *words =
        js_vector_extend(p, &p->records, sizeof(uint32_t), 1 + inner_count * SUMMARY_WORDS);
    words[0] = inner_count;
    p->summaries.count = checkpoint->summary_count;
    memcpy(words + 1, (js_summary *)p->summaries.items + p->summaries.count,
           inner_count * sizeof(js_summary));

    uint32_t count = 0;
    for (js_scope *scope = p->closed; scope != checkpoint->closed; scope = scope->closed_before) {
        for (const js_variable *variable = scope->variables; variable; variable = variable->next)
            if (is_declared(variable))
                put_bits(p, &count, variable);
        for (js_implicit which = 0; which < implicit_count(scope); which++)
            put_bits(p, &count, *js_implicit_field(scope->function->code, which));
    }
    return offset + 1;
}

/* Unlinks the free uses since `checkpoint`, and leaves one entry in `used` for each of their names.
 */
static void gather_free_names(js_parser *p, const js_checkpoint *checkpoint)
{
    js_used_name *used = p->used.items;
    uint32_t count = checkpoint->used_count;
    for (uint32_t i = count; i < p->used.count; i++) {
        js_used_name entry = {.name = used[i].name};
        js_node *use = entry.name->uses;
        if (!js_name_is_used_since(entry.name, checkpoint->position))
            continue;
        for (; use && use->start >= checkpoint->position; use = use->earlier_use) {
            entry.position = use->start;
            entry.flags |= use->flags & JS_NODE_IS_WRITTEN;
        }
        entry.name->uses = use;
        used[count++] = entry;
    }
    p->used.count = count;
}

/* A stand-in belongs to no function. One serves for all that no scope could come between. */
static void add_stand_ins(js_parser *p, const js_checkpoint *checkpoint)
{
    uint32_t end = p->used.count, shared_from = JS_MAX(p->barrier, p->scope->start);
    p->used.count = checkpoint->used_count;
    for (uint32_t i = checkpoint->used_count; i < end; i++) {
        js_used_name entry = ((js_used_name *)p->used.items)[i];
        js_node *use = entry.name->uses;
        if (!use || use->owner || use->start < shared_from) {
            use = js_implied_use(p, JS_NODE_IDENTIFIER, entry.name, entry.position);
            use->owner = 0;
        }
        use->flags |= entry.flags;
    }
}

js_function *js_summarize(js_parser *p, const js_checkpoint *checkpoint, js_function *function,
                          uint32_t start)
{
    js_chars name = function->name;
    js_summary summary = {.start = start,
                          .end = p->previous_end,
                          .record = write_record(p, checkpoint),
                          .length = function->length,
                          .flags = function->flags,
                          .kind = function->kind & 0xfU,
                          .has_home = function->home_scope,
                          .contains_eval = p->last_eval > start,
                          .is_module = p->is_module};
    uint32_t offset = 1 + p->summaries.count * SUMMARY_WORDS; /* if it stays outermost */
    *(js_summary *)js_vector_extend(p, &p->summaries, sizeof summary, 1) = summary;

    gather_free_names(p, checkpoint);
    p->closed = checkpoint->closed;
    tn_zone_rewind(p->zone, checkpoint->mark);
    add_stand_ins(p, checkpoint);
    js_function *stub = new_stub(p, &summary, offset);
    stub->name = name;
    return stub;
}

size_t js_measure_summaries(const js_parser *p)
{
    if (!p->summaries.count)
        return 0;
    size_t words = 1 + (size_t)p->summaries.count * SUMMARY_WORDS + p->records.count;
    return (words + words % 2) * sizeof(uint32_t);
}

const void *js_keep_summaries(const js_parser *p, void *block)
{
    if (!p->summaries.count)
        return p->table;
    uint32_t *table = block;
    table[0] = 1 + p->summaries.count * SUMMARY_WORDS;
    memcpy(table + 1, p->summaries.items, p->summaries.count * sizeof(js_summary));
    if (p->records.count)
        memcpy(table + table[0], p->records.items, p->records.count * sizeof(uint32_t));
    return table;
}

/* ---- The second reading ---- */

static void aim_at_next(js_parser *p)
{
    p->skip_at = p->next_skipped < p->skipped_end ? p->next_skipped->start : JS_NO_POSITION;
}

js_function js_recall_function(js_parser *p)
{
    const uint32_t *table = p->table = p->options->summaries;
    const js_summary *summary = (const js_summary *)(table + p->options->summary);
    if (summary->record) {
        const uint32_t *record = table + table[0] + summary->record - 1;
        p->next_skipped = (const js_summary *)(record + 1);
        p->skipped_end = p->next_skipped + record[0];
        aim_at_next(p);
    }
    p->source.length = summary->end;
    p->is_module = summary->is_module;
    p->is_strict = summary->flags & JS_FUNCTION_STRICT;
    p->keeps_all = true;
    return (js_function){.start = summary->start, .flags = summary->flags, .kind = summary->kind};
}

js_function *js_skip_function(js_parser *p)
{
    const js_summary *summary = p->next_skipped++;
    aim_at_next(p);
    if (summary->contains_eval)
        p->last_eval = summary->end - 1;
    js_lex_from(p, summary->end);
    return new_stub(p, summary, (uint32_t)((const uint32_t *)summary - p->table));
}

static unsigned take_bits(const uint32_t *words, uint32_t *count)
{
    uint32_t index = (*count)++;
    return words[index / VARIABLES_PER_WORD] >> index % VARIABLES_PER_WORD * BITS_PER_VARIABLE &
           (CAPTURED | ASSIGNED);
}

static void apply_bits(js_variable *variable, unsigned bits)
{
    variable->is_used = variable->is_captured = true;
    if (bits & ASSIGNED)
        variable->is_assigned = true;
}

void js_recall_captures(js_parser *p)
{
    JS_ASSERT(p->next_skipped == p->skipped_end);
    const uint32_t *words = (const uint32_t *)p->skipped_end;
    if (!words)
        return;
    uint32_t count = 0;
    unsigned bits;
    for (js_scope *scope = p->closed; scope; scope = scope->closed_before) {
        for (js_variable *variable = scope->variables; variable; variable = variable->next)
            if (is_declared(variable) && (bits = take_bits(words, &count)))
                apply_bits(variable, bits);
        for (js_implicit which = 0; which < implicit_count(scope); which++)
            if ((bits = take_bits(words, &count)))
                apply_bits(js_implicit_variable(p, scope->function, which), bits);
    }
}
