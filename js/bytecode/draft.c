#include "bytecode/draft.h"

/* ---- Instructions ---- */

void js_emit(js_draft *draft, unsigned first_unit, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    js_job_check_halt(draft->job);
    *JS_PUSH(draft->job, draft->code) =
        (js_instruction){(uint16_t)first_unit, {a, b, c, d}, draft->handler, draft->position};
}

void js_emit_move(js_draft *draft, js_register from, js_register to)
{
    if (from != to)
        JS_EMIT(draft, move, from, to);
}

void js_place(js_draft *draft, js_label label)
{
    JS_EMIT(draft, LABEL, label);
}

js_label js_place_loop_head(js_draft *draft)
{
    js_label head = js_new_label(draft);
    JS_EMIT(draft, LOOP_HEAD, head);
    return head;
}

uint32_t js_list(js_draft *draft, const uint32_t *members, uint32_t count)
{
    uint32_t list = draft->lists.count;
    *JS_PUSH(draft->job, draft->lists) = count;
    for (uint32_t i = 0; i < count; i++)
        *JS_PUSH(draft->job, draft->lists) = members ? members[i] : 0;
    return list;
}

js_register js_take_registers(js_draft *draft, uint32_t count)
{
    js_register first = draft->top;
    if (count > JS_MAX_REGISTERS - first)
        js_job_fail(draft->job, JS_FAULT_LIMIT, draft->position.caret,
                    "A function needs more than 65535 variables and temporaries");
    draft->top += count;
    if (draft->top > draft->unit.register_count)
        draft->unit.register_count = (uint16_t)draft->top;
    return first;
}

/* ---- Entries ---- */

uint32_t js_add_entry(js_draft *draft, js_pool_entry entry)
{
    *JS_PUSH(draft->job, draft->entries) = entry;
    return draft->entries.count - 1;
}

static uint64_t bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Until the unit is packed, an entry's `word` is its hash if it is shared, and otherwise 0. */
static bool entries_equal(const js_pool_entry *a, const js_pool_entry *b)
{
    if (a->word != b->word || a->kind != b->kind)
        return false;
    return a->kind == JS_POOL_NUMBER ? bits_of(a->number) == bits_of(b->number)
                                     : js_chars_equal(a->text, b->text);
}

static uint32_t *find_bucket(js_draft *draft, const js_pool_entry *entry)
{
    uint32_t mask = draft->entry_table_size - 1;
    for (uint32_t at = entry->word >> 2;; at++) {
        uint32_t *bucket = &draft->entry_table[at & mask];
        if (!*bucket || entries_equal(&draft->entries.items[*bucket - 1], entry))
            return bucket;
    }
}

static void grow_entry_table(js_draft *draft)
{
    draft->entry_table_size = draft->entries.capacity ? draft->entries.capacity * 4 : 64;
    draft->entry_table = js_job_allocate(draft->job, draft->entry_table_size, sizeof(uint32_t));
    for (uint32_t i = 0; i < draft->entries.count; i++)
        if (draft->entries.items[i].word)
            *find_bucket(draft, &draft->entries.items[i]) = i + 1;
}

/* Entries that differ in `variant` are not shared. */
static uint32_t shared_entry(js_draft *draft, js_pool_entry entry, uint32_t hash, bool variant)
{
    entry.word = (hash ^ hash >> 16) << 2 | (uint32_t)variant << 1 | 1;
    if (draft->entries.count * 2 >= draft->entry_table_size)
        grow_entry_table(draft);
    uint32_t *bucket = find_bucket(draft, &entry);
    if (!*bucket)
        *bucket = js_add_entry(draft, entry) + 1;
    return *bucket - 1;
}

uint32_t js_number_entry(js_draft *draft, double number)
{
    uint64_t bits = bits_of(number);
    uint32_t hash = (uint32_t)((bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 32);
    return shared_entry(draft, (js_pool_entry){JS_POOL_NUMBER, .number = number}, hash, false);
}

uint32_t js_string_entry(js_draft *draft, js_chars text)
{
    js_pool_entry entry = {JS_POOL_STRING, .text = text};
    return shared_entry(draft, entry, js_chars_hash(text), false);
}

uint32_t js_global_site(js_draft *draft, js_chars name, bool writes)
{
    js_pool_entry entry = {JS_POOL_GLOBAL_SITE, .text = name};
    return shared_entry(draft, entry, js_chars_hash(name), writes);
}

uint32_t js_property_site(js_draft *draft, js_chars name)
{
    return js_add_entry(draft, (js_pool_entry){JS_POOL_PROPERTY_SITE, .text = name});
}
