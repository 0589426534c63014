/* Reading strings. */
#include "jit/build/builder.h"

jit_node *jit_string_length(jit_builder *b, jit_node *string)
{
    const js_string *constant = jit_cell_of(b, string);
    if (constant && jit_is(string, JIT_IS_STRING))
        return jit_int(b->graph, (int32_t)constant->length);
    return jit_load(b, JIT_MEMBER(string, js_string, length, IMMUTABLE));
}

jit_node *jit_character(jit_builder *b, jit_node *unit)
{
    jit_join done = {0}, missing = {0};
    jit_place place =
        jit_word_at(b->graph->runtime, offsetof(js_runtime, roots.characters), JIT_FIELD_VOLATILE);
    place.index = unit;
    jit_path wide =
        jit_if(b, jit_compare_int(b, unit, JS_IF_BELOW, JS_COUNT_OF(b->rt->roots.characters)));
    jit_node *character = jit_load(b, place);
    character->type = JIT_IS_STRING | JIT_IS_HOLE;
    jit_path unmade = jit_if(b, jit_not(jit_is_word(b, character, JS_HOLE)));
    jit_arrive(b, &done, character);

    jit_take_rarely(b, wide);
    jit_arrive(b, &missing, NULL);
    jit_take_rarely(b, unmade);
    jit_arrive(b, &missing, NULL);
    jit_meet(b, &missing);
    jit_arrive(b, &done,
               JIT_CALL_HELPER(b, JIT_ALLOCATING(js_new_character, JIT_TAGGED, IMMUTABLE),
                               jit_widen(b, unit)));
    character = jit_meet(b, &done);
    if (character->op != JIT_CONSTANT)
        character->type = JIT_IS_STRING;
    return character;
}

jit_node *jit_string_at(jit_builder *b, jit_node *string, jit_node *index, bool is_character,
                        js_value otherwise)
{
    jit_node *length = jit_string_length(b, string);
    index = jit_to_int(b, index);
    jit_node *is_within = jit_compare(b, length, JS_IF_ABOVE, index);
    jit_path outside = {0};
    if (jit_failures(b))
        outside = jit_if(b, is_within);
    else
        jit_guard(b, is_within, JS_GUARD_BOUNDS);

    jit_node *unit = jit_new_node(b->graph, JIT_STRING_UNIT, JIT_INT, 2);
    unit->inputs[JIT_BASE] = string;
    unit->inputs[JIT_INDEX] = index;
    unit->effects = JIT_COLLECTS; /* as it flattens a rope */
    unit = jit_emit(b, unit);
    jit_join done = {0};
    jit_arrive(b, &done, is_character ? jit_character(b, unit) : unit);

    /* A string may inherit an index. */
    jit_take(b, outside);
    jit_node *missing = jit_constant(b, otherwise);
    if (otherwise == JS_UNDEFINED)
        missing =
            JIT_CALL_HELPER(b, JIT_SLOWLY(jit_get_element, JIT_TAGGED), jit_pc(b), string, index);
    jit_arrive(b, &done, missing->rep == JIT_DOUBLE ? jit_word(b->graph, otherwise) : missing);
    return jit_meet(b, &done);
}
