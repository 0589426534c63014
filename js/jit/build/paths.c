/* Branches and joins. */
#include "jit/build/builder.h"

jit_block *jit_end_path(jit_builder *b, jit_node *end, uint32_t successor_count)
{
    jit_block *last = b->path.block;
    end->frame = b->at->frame;
    end->origin = b->at->offset;
    if (last)
        jit_end_block(b->graph, last, end, successor_count);
    b->path.block = NULL;
    return last;
}

void jit_start_block(jit_builder *b, jit_block *block)
{
    jit_add_block(b->graph, block);
    b->path.block = block;
    b->path.anchor = block->begin;
}

jit_path jit_if(jit_builder *b, jit_node *test)
{
    jit_path other = b->path;
    jit_answer answer = b->path.block ? jit_fold_test(b->graph, test) : test->sense;
    if (answer != JIT_UNKNOWN) {
        (answer == test->sense ? &other : &b->path)->block = NULL;
        return other;
    }

    test->op = JIT_BRANCH;
    jit_block *from = jit_end_path(b, test, 2), *passed = jit_new_block(b->graph);
    other.block = jit_new_block(b->graph);
    other.anchor = other.block->begin;
    jit_link(b->graph, from, passed);
    jit_link(b->graph, from, other.block);
    jit_start_block(b, passed);
    return other;
}

/* A block joins the graph's order when it is first taken. */
void jit_take(jit_builder *b, jit_path path)
{
    b->path = path;
    if (path.block && path.block->predecessor_count && !path.block->number)
        jit_add_block(b->graph, path.block);
}

void jit_take_rarely(jit_builder *b, jit_path path)
{
    if (path.block && path.block->end == path.block->begin && path.block->predecessor_count)
        path.block->is_cold = true;
    jit_take(b, path);
}

void jit_arrive_with(jit_builder *b, jit_join *join, jit_node **values)
{
    if (!b->path.block)
        return;
    jit_arrival *arrival = JIT_NEW(b->graph, jit_arrival, 1);
    *arrival = (jit_arrival){.path = b->path, .values = values};
    *(join->count++ ? &join->last->next : &join->first) = arrival;
    join->last = arrival;
    b->path.block = NULL;
}

void jit_arrive(jit_builder *b, jit_join *join, jit_node *value)
{
    jit_node **values = JIT_NEW(b->graph, jit_node *, 1);
    *values = value;
    jit_arrive_with(b, join, values);
}

void jit_arrive_from(jit_builder *b, jit_join *join, jit_path path, jit_node *value)
{
    jit_path present = b->path;
    jit_take(b, path);
    jit_arrive(b, join, value);
    b->path = present;
}

/* A register that one path has never set is never read on that path. */
static jit_node *merge(jit_builder *b, const jit_join *join, jit_block *block, uint32_t which)
{
    jit_node *first = join->first->values[which];
    bool is_same = true;
    for (const jit_arrival *arrival = join->first; arrival; arrival = arrival->next)
        is_same &= arrival->values[which] == first;
    if (is_same)
        return first;

    jit_node *phi = jit_new_node(b->graph, JIT_PHI, first ? first->rep : JIT_TAGGED, join->count);
    jit_node **input = phi->inputs;
    phi->type = 0;
    for (const jit_arrival *arrival = join->first; arrival; arrival = arrival->next, input++) {
        *input = arrival->values[which] ? arrival->values[which] : jit_undefined(b);
        phi->type |= (*input)->type;
        phi->is_often_whole |= (*input)->is_often_whole;
        if ((*input)->rep != phi->rep)
            phi->rep = JIT_TAGGED;
    }
    jit_append(block, phi);
    return phi;
}

static jit_block *gather(jit_builder *b, const jit_join *join)
{
    jit_block *block = jit_new_block(b->graph);
    jit_path merged = join->first->path;
    for (const jit_arrival *arrival = join->first; arrival; arrival = arrival->next) {
        const jit_path *path = &arrival->path;
        merged.may_be_deeper |= path->may_be_deeper || path->published != merged.published;
        merged.published = JS_MIN(merged.published, path->published);
        merged.has_called |= path->has_called;
        path->block->is_edge = path->block->end == path->block->begin;
        b->path = *path;
        jit_link(b->graph, jit_end_path(b, jit_new_node(b->graph, JIT_JUMP, JIT_NONE, 0), 1),
                 block);
    }
    b->path = merged;
    jit_start_block(b, block);
    return block;
}

void jit_meet_with(jit_builder *b, jit_join *join, jit_node **values, uint32_t count,
                   const uint64_t *wanted)
{
    JS_ASSERT(!b->path.block);
    if (!join->count)
        return;
    jit_block *block = join->first->path.block;
    if (join->count == 1 && block->number + 1 == b->graph->block_count)
        b->path = join->first->path;
    else
        block = gather(b, join);
    for (uint32_t i = 0; i < count; i++)
        values[i] = !wanted || jit_set_has(wanted, i) ? merge(b, join, block, i) : NULL;
    *join = (jit_join){0};
}

jit_node *jit_meet(jit_builder *b, jit_join *join)
{
    jit_node *value = jit_undefined(b);
    jit_meet_with(b, join, &value, 1, NULL);
    return value;
}
