#include "jit/passes/memory.h"

#define KEEP_ONLY(memory, access, condition)                 \
    do {                                                     \
        size_t kept = 0;                                     \
        for (size_t at = 0; at < (memory)->count; at++) {    \
            jit_node *const access = (memory)->accesses[at]; \
            if (condition)                                   \
                (memory)->accesses[kept++] = access;         \
        }                                                    \
        (memory)->count = kept;                              \
    } while (0)

static bool contains(const jit_memory *memory, const jit_node *access)
{
    for (size_t i = 0; i < memory->count; i++)
        if (memory->accesses[i] == access)
            return true;
    return false;
}

void jit_memory_enter(jit_memory *memory, const jit_block *block)
{
    bool is_first = true;
    memory->count = 0;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        const jit_memory *other = block->predecessors[i]->notes;
        if (other && is_first)
            *memory = *other;
        else if (other)
            KEEP_ONLY(memory, access, contains(other, access));
        is_first &= !other;
    }
    if (block->is_header)
        KEEP_ONLY(memory, access, !jit_loop_writes(block->loop, access->field));
}

jit_node *jit_memory_find(const jit_memory *memory, const jit_node *access)
{
    for (size_t i = memory->count; i--;) {
        jit_node *known = memory->accesses[i];
        if (known->field == access->field && known->offset == access->offset &&
            known->access == access->access && known->shift == access->shift &&
            known->inputs[JIT_INDEX] == access->inputs[JIT_INDEX] &&
            jit_is_same_node(known->inputs[JIT_BASE], access->inputs[JIT_BASE]))
            return known->op == JIT_STORE ? known->inputs[JIT_VALUE] : known;
    }
    return NULL;
}

/* Nodes are numbered as they are built, so one with a lower id was there before the cell was. */
static bool is_newer(const jit_node *cell, const jit_node *other)
{
    return cell->op == JIT_ALLOCATE && (other->id < cell->id || jit_has(other, JIT_FLOATS));
}

static bool may_overwrite(const jit_node *store, const jit_node *known)
{
    const jit_node *a = store->inputs[JIT_BASE], *b = known->inputs[JIT_BASE];
    if (store->field != known->field || store->field == JIT_FIELD_IMMUTABLE)
        return false;
    if (store->field == JIT_FIELD_BYTES)
        return true;
    if (!store->inputs[JIT_INDEX] && !known->inputs[JIT_INDEX] && store->offset != known->offset)
        return false;
    return !is_newer(a, b) && !is_newer(b, a);
}

static void remember(jit_memory *memory, jit_node *access)
{
    if (memory->count == JIT_MEMORY_SIZE)
        memmove(memory->accesses, memory->accesses + 1, --memory->count * sizeof(jit_node *));
    memory->accesses[memory->count++] = access;
}

void jit_memory_update(jit_memory *memory, jit_node *node)
{
    if (node->effects == JIT_ANY_EFFECT) {
        KEEP_ONLY(memory, access, access->field == JIT_FIELD_IMMUTABLE);
    } else if (node->field == JIT_FIELD_VOLATILE ||
               (node->field == JIT_FIELD_IMMUTABLE && node->op != JIT_STORE)) {
        return;
    } else if (node->op == JIT_STORE) {
        KEEP_ONLY(memory, access, !may_overwrite(node, access));
        if (node->field != JIT_FIELD_BYTES) /* those may keep only part of the value */
            remember(memory, node);
    } else if (node->op == JIT_LOAD) {
        remember(memory, node);
    } else if (node->op == JIT_CALL_C) {
        KEEP_ONLY(memory, access, access->field != node->field);
    }
}
