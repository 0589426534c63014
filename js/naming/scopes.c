/* Finding the names of a scope's variables. A scope spends no word on them, but each closure knows
 * the descriptions of the scopes around it. So a survey of the heap notes one closure for each. */
#include <stdlib.h>

#include "naming/naming.h"
#include "syntax/descriptions.h"

/* A witness is a closure's address, and above it how many parents lead from its scope to the one
 * meant. They lie in a table by that scope, with linear probing, at most three quarters full. */
enum { DEPTH_SHIFT = 48, MOST_DEPTH = UINT16_MAX, LEAST_CAPACITY = 256 };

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

static uint64_t *place_of(const js_survey *survey, const js_scope *scope)
{
    size_t mask = survey->capacity - 1, at = js_hash_word(0, (uintptr_t)scope) & mask;
    while (survey->witnesses[at] && scope_of(survey->witnesses[at]) != scope)
        at = (at + 1) & mask;
    return &survey->witnesses[at];
}

static bool make_room(js_survey *survey)
{
    if (survey->count < survey->capacity / 4 * 3)
        return true;
    js_survey grown = *survey;
    grown.capacity = JS_MAX(2 * survey->capacity, LEAST_CAPACITY);
    grown.witnesses = calloc(grown.capacity, sizeof *grown.witnesses);
    if (!grown.witnesses)
        return false;
    for (size_t i = 0; i < survey->capacity; i++)
        if (survey->witnesses[i])
            *place_of(&grown, scope_of(survey->witnesses[i])) = survey->witnesses[i];
    free(survey->witnesses);
    *survey = grown;
    return true;
}

/* If memory runs out, some variables go by their numbers. */
static void note_closure(js_survey *survey, const js_function *closure)
{
    const js_scope *scope = closure->routine && closure->routine->info ? closure->scope : NULL;
    for (uint64_t depth = 0; scope && depth <= MOST_DEPTH && make_room(survey); depth++) {
        uint64_t *place = place_of(survey, scope);
        if (*place)
            return;
        *place = depth << DEPTH_SHIFT | (uintptr_t)closure;
        survey->count++;
        scope = scope->parent;
    }
}

void js_survey_object(const void *cell, void *context)
{
    js_survey *survey = &((js_runtime *)context)->survey;
    if (!cell) {
        free(survey->witnesses);
        *survey = (js_survey){0};
        return;
    }
    survey->is_open = true;
    if (js_class_of(cell) == JS_CLASS_FUNCTION)
        note_closure(survey, cell);
}

const void *js_surveyed_description(const js_runtime *rt, const js_scope *scope)
{
    uint64_t witness = rt->survey.count ? *place_of(&rt->survey, scope) : 0;
    if (!witness)
        return NULL;
    uint32_t slot_count = 0;
    const void *description = js_heap_description(closure_of(witness)->routine->info->enclosing,
                                                  (uint32_t)(witness >> DEPTH_SHIFT), &slot_count);
    JS_ASSERT(description && tn_size_of(scope) == sizeof *scope + slot_count * sizeof(js_value));
    return description;
}
