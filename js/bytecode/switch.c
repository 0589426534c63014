/* `switch`. A run of integer cases becomes a table if it is dense, and otherwise is split in halves
 * until its parts are. Other cases are tested in order. */
#include "bytecode/compiler.h"

enum { MIN_TABLE_CASES = 3, MAX_ENTRIES_PER_CASE = 16, MAX_TESTED_CASES = 5 };

/* Labels grow in the source's order, so of two equal cases the lower label wins. */
typedef struct int_case {
    int32_t value;
    js_label label;
} int_case;

typedef struct case_set {
    int_case *cases;
    uint32_t count;
} case_set;

typedef struct dispatch {
    js_register subject;
    js_label miss;
    bool is_number; /* the subject is known to be one */
} dispatch;

static void emit_table(js_compiler *c, dispatch d, case_set set, int32_t lowest, uint32_t size)
{
    uint32_t list = js_list(c->draft, NULL, size);
    js_label *targets = &c->draft->lists.items[list + 1];
    for (uint32_t i = 0; i < set.count; i++) {
        js_label *target = &targets[(int64_t)set.cases[i].value - lowest];
        if (!*target || set.cases[i].label < *target)
            *target = set.cases[i].label;
    }
    for (uint32_t i = 0; i < size; i++)
        if (!targets[i])
            targets[i] = d.miss;
    JS_EMIT(c->draft, jump_table, d.subject, (uint32_t)lowest, list);
}

static void emit_tests(js_compiler *c, dispatch d, case_set set)
{
    for (uint32_t i = 0; i < set.count; i++) {
        int_case tested = set.cases[i];
        for (uint32_t k = 0; k < set.count; k++)
            if (set.cases[k].value == tested.value)
                tested.label = JS_MIN(tested.label, set.cases[k].label);
        JS_EMIT(c->draft, jump_if_same_int, d.subject, (uint32_t)tested.value, tested.label);
    }
}

/* Moves the cases up to `middle` to the front, and counts them. */
static uint32_t partition(case_set set, int32_t middle)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        int_case moved = set.cases[i];
        if (moved.value <= middle) {
            set.cases[i] = set.cases[count];
            set.cases[count++] = moved;
        }
    }
    return count;
}

/* Each split halves the range of values, so it recurs at most 32 deep. */
static void dispatch_ints(js_compiler *c, dispatch d, case_set set)
{
    int32_t lowest = INT32_MAX, highest = INT32_MIN;
    for (uint32_t i = 0; i < set.count; i++) {
        lowest = JS_MIN(lowest, set.cases[i].value);
        highest = JS_MAX(highest, set.cases[i].value);
    }
    int64_t span = (int64_t)highest - lowest;
    if (set.count >= MIN_TABLE_CASES && span < (int64_t)set.count * MAX_ENTRIES_PER_CASE) {
        emit_table(c, d, set, lowest, (uint32_t)span + 1);
    } else if (set.count <= MAX_TESTED_CASES) {
        emit_tests(c, d, set);
    } else {
        if (!d.is_number)
            JS_EMIT(c->draft, jump_unless_type, d.subject, JS_TYPE_NUMBER, d.miss);
        d.is_number = true;
        int32_t middle = (int32_t)(lowest + span / 2);
        uint32_t low_count = partition(set, middle);
        js_label high = js_new_label(c->draft);
        JS_EMIT(c->draft, jump_if_greater_int, d.subject, (uint32_t)middle, high);
        dispatch_ints(c, d, (case_set){set.cases, low_count});
        js_place(c->draft, high);
        dispatch_ints(c, d, (case_set){set.cases + low_count, set.count - low_count});
    }
    JS_EMIT(c->draft, jump, d.miss);
}

static void flush_ints(js_compiler *c, js_register subject, case_set *set)
{
    if (!set->count)
        return;
    dispatch d = {.subject = subject, .miss = js_new_label(c->draft)};
    dispatch_ints(c, d, *set);
    js_place(c->draft, d.miss);
    set->count = 0;
}

static void compile_tests(js_compiler *c, const js_node *node, js_register subject, js_label label,
                          js_label no_match)
{
    case_set ints = {js_job_allocate(c->job, node->count, sizeof(int_case)), 0};
    for (const js_node *clause = node->list; clause; clause = clause->next, label++) {
        int32_t value;
        if (!clause->subject) {
            no_match = label;
        } else if (js_constant_is_int(js_fold(c, clause->subject), &value)) {
            ints.cases[ints.count++] = (int_case){value, label};
        } else {
            flush_ints(c, subject, &ints);
            js_compile_case_test(c, subject, clause->subject, label);
        }
    }
    flush_ints(c, subject, &ints);
    JS_EMIT(c->draft, jump, no_match);
}

void js_compile_switch(js_compiler *c, const js_node *node)
{
    js_draft *draft = c->draft;
    js_register subject = js_compile_value(c, node->subject);
    js_label label = draft->last_label + 1;
    for (const js_node *clause = node->list; clause; clause = clause->next) {
        subject = js_keep(c, subject, clause->subject);
        js_new_label(draft);
    }
    js_clear_completion(c);
    js_scope_mark mark = js_enter_scope(c, node->scope);
    js_exit exit = {.node = node};
    js_push_exit(c, &exit);
    compile_tests(c, node, subject, label, exit.break_label);
    for (const js_node *clause = node->list; clause; clause = clause->next) {
        js_place(draft, label++);
        js_compile_statements(c, clause->list);
    }
    js_pop_exit(c, &exit);
    js_leave_scope(c, mark);
}
