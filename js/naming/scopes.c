/* Finding the names of a scope's variables. A scope spends no word on them, but each closure knows
 * the descriptions of the scopes around it. So a survey of the heap notes one closure for each. */
#include <stdlib.h>

#include "naming/naming.h"
#include "syntax/descriptions.h"

/* A witness is a closure's address, and above it how many parents lead from its scope to the one
 * meant. They are found by that scope, with linear probing. There are many tables, so that one's
 * growing takes little memory: a witness costs at most 16 bytes. */
enum { DEPTH_SHIFT = 48, MOST_DEPTH = UINT16_MAX, TABLE_COUNT = 64, LEAST_CAPACITY = 16 };

typedef struct js_witnesses {
    uint64_t *items;
    size_t count, capacity; /* at most three quarters full */
} witnesses;

static const js_function *closure_of(uint64_t witness)
{
    return (const js_function *)(witness & (((uint64_t)1 << DEPTH_SHIFT) - 1));
}

static const js_scope *scope_of(uint64_t witness)
{
    const js_scope *scope = closure_of(witness)->scope;
    for (uint64_t depth = witness >> DEPTH_SHIFT; depth; depth--)
        scope = scope->parent;
    return scope;
}

static uint32_t hash_of(const js_scope *scope)
{
    return js_hash_word(0, (uintptr_t)scope);
}

static witnesses *table_of(const js_survey *survey, const js_scope *scope)
{
    return &survey->tables[hash_of(scope) % TABLE_COUNT];
}

static uint64_t *place_of(const witnesses *table, const js_scope *scope)
{
    size_t at = (uint64_t)hash_of(scope) * table->capacity >> 32;
    while (table->items[at] && scope_of(table->items[at]) != scope)
        at = at + 1 < table->capacity ? at + 1 : 0;
    return &table->items[at];
}

static bool make_room(witnesses *table)
{
    if (table->count < table->capacity / 4 * 3)
        return true;
    witnesses grown = {.count = table->count,
                       .capacity = JS_MAX(table->capacity / 2 * 3, LEAST_CAPACITY)};
    grown.items = calloc(grown.capacity, sizeof *grown.items);
    if (!grown.items)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->items[i])
            *place_of(&grown, scope_of(table->items[i])) = table->items[i];
    free(table->items);
    *table = grown;
    return true;
}

/* If memory runs out, some variables go by their numbers. */
static void note_closure(js_survey *survey, const js_function *closure)
{
    const js_scope *scope = closure->routine && closure->routine->info ? closure->scope : NULL;
    for (uint64_t depth = 0; scope && depth <= MOST_DEPTH; depth++, scope = scope->parent) {
        witnesses *table = table_of(survey, scope);
        uint64_t *place = make_room(table) ? place_of(table, scope) : NULL;
        if (!place || *place)
            return;
        *place = depth << DEPTH_SHIFT | (uintptr_t)closure;
        table->count++;
    }
}

static void end_survey(js_survey *survey)
{
    for (size_t i = 0; survey->tables && i < TABLE_COUNT; i++)
        free(survey->tables[i].items);
    free(survey->tables);
    *survey = (js_survey){0};
}

void js_survey_object(const void *cell, void *context)
{
    js_survey *survey = &((js_runtime *)context)->survey;
    if (!cell) {
        end_survey(survey);
        return;
    }
    if (!survey->is_open)
        *survey = (js_survey){calloc(TABLE_COUNT, sizeof(witnesses)), .is_open = true};
    if (survey->tables && js_class_of(cell) == JS_CLASS_FUNCTION)
        note_closure(survey, cell);
}

const void *js_surveyed_description(const js_runtime *rt, const js_scope *scope)
{
    const witnesses *table = rt->survey.tables ? table_of(&rt->survey, scope) : NULL;
    uint64_t witness = table && table->count ? *place_of(table, scope) : 0;
    if (!witness)
        return NULL;
    uint32_t slot_count = 0;
    const void *description = js_heap_description(closure_of(witness)->routine->info->enclosing,
                                                  (uint32_t)(witness >> DEPTH_SHIFT), &slot_count);
    JS_ASSERT(description && tn_size_of(scope) == sizeof *scope + slot_count * sizeof(js_value));
    return description;
}
