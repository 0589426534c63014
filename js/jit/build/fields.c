/* Named properties. A site's shapes are sorted into cases, each of which has one way to go. */
#include "jit/build/builder.h"

enum {
    MOST_SHAPES = 8,
    FAILURES_TO_KEEP_A_WAY_OUT = 4, /* a site fails once for each shape that it learns */
    FAILURES_TO_GIVE_UP = 7
};

typedef struct field_case {
    js_site_kind kind;
    uint32_t index;
    jit_node *target; /* the site's, as a constant */
    jit_node *shapes[MOST_SHAPES];
    uint32_t shape_count;
} field_case;

typedef struct field_access {
    js_site *site;
    jit_node *base, *value; /* NULL for a read */
    bool defines;
    field_case cases[MOST_SHAPES];
    uint32_t case_count;
    bool has_others; /* it has met what no case covers */
} field_access;

/* ---- Finding the cases ---- */

static bool refresh_get(jit_builder *b, js_site *site)
{
    if (site->kind < JS_SITE_ABSENT)
        return site->kind != JS_SITE_INLINE_ACCESSOR && site->kind != JS_SITE_OVERFLOW_ACCESSOR;
    if (!jit_resolve_inherited(b, site->shape->prototype, site->key, site))
        return false;
    if (site->kind != JS_SITE_ACCESSOR)
        return true;
    site->target = ((js_accessor *)site->target)->getter;
    if (site->shape->class == JS_CLASS_TYPED_ARRAY &&
        js_has_role(site->target, JS_ROLE_TYPED_ARRAY_LENGTH))
        site->kind = JS_SITE_TYPED_LENGTH;
    return site->target != JS_UNDEFINED;
}

static bool refresh_set(jit_builder *b, js_site *site, bool defines)
{
    if (site->kind <= JS_SITE_ENTRY)
        return true;
    js_site inherited = {.kind = JS_SITE_ABSENT};
    if (site->kind < JS_SITE_ACCESSOR ||
        (!defines && !jit_resolve_inherited(b, site->shape->prototype, site->key, &inherited)))
        return false;
    if (inherited.kind == JS_SITE_ACCESSOR) {
        JS_ASSERT(inherited.target);
        site->kind = JS_SITE_ACCESSOR;
        site->target = ((js_accessor *)inherited.target)->setter;
        return site->target != JS_UNDEFINED;
    }
    return site->kind != JS_SITE_ACCESSOR &&
           (inherited.kind == JS_SITE_ABSENT || inherited.attributes & JS_WRITABLE);
}

static void add_case(jit_builder *b, field_access *access, js_site site)
{
    if (!site.shape ||
        !(access->value ? refresh_set(b, &site, access->defines) : refresh_get(b, &site))) {
        access->has_others = true;
        return;
    }
    bool has_index =
        site.kind < JS_SITE_ABSENT || site.kind == JS_SITE_VARIABLE || site.kind > JS_SITE_ACCESSOR;
    field_case added = {.kind = site.kind,
                        .index = has_index ? site.index : 0,
                        .target =
                            site.kind >= JS_SITE_ABSENT ? jit_constant(b, site.target) : NULL};
    field_case *found = access->cases, *end = found + access->case_count;
    while (found < end && (found->kind != added.kind || found->index != added.index ||
                           found->target != added.target))
        found++;
    if (found == end)
        access->cases[access->case_count++] = added;
    found->shapes[found->shape_count++] = jit_pointer(b, site.shape);
}

/* The site that an object made here would have. Its kind is empty if there is none. */
static js_site site_for(jit_builder *b, const field_access *access, js_shape *shape)
{
    js_site site = {.key = access->site->key, .shape = shape};
    const js_shape *step = js_shape_find(shape, site.key);
    bool is_own = step;
    if (!step && access->value)
        step = js_shape_child(b->rt, shape, site.key, JS_ORDINARY);
    if (!step || step->attributes != JS_ORDINARY) {
        site.kind = step || access->value ? JS_SITE_EMPTY : JS_SITE_ABSENT;
        return site;
    }
    site.kind = (uint8_t)((is_own ? JS_SITE_INLINE : JS_SITE_ADD_INLINE) + !step->is_inline);
    site.index = step->slot;
    site.target = js_cell(step);
    return site;
}

static void find_cases(jit_builder *b, field_access *access)
{
    const js_site *site = access->site;
    js_shape *expected = jit_expected_shape(b, access->base);
    js_site own = expected ? site_for(b, access, expected) : (js_site){0};
    if (own.kind != JS_SITE_EMPTY) {
        add_case(b, access, own);
        return;
    }
    access->has_others = site->kind == JS_SITE_MANY || jit_seen(b) & JS_SEEN_OTHER ||
                         jit_failures(b) >= FAILURES_TO_KEEP_A_WAY_OUT;
    if (site->kind == JS_SITE_MANY || site->kind == JS_SITE_EMPTY ||
        jit_failures(b) >= FAILURES_TO_GIVE_UP)
        return;
    if (site->kind != JS_SITE_SEVERAL)
        add_case(b, access, *site);
    else
        for (uint32_t i = 0; i < site->index; i++)
            add_case(b, access, ((const js_site *)site->target)[i]);
}

/* ---- One case ---- */

static jit_place slot_at(jit_builder *b, const field_access *access, bool is_inline, uint32_t index)
{
    unsigned field = jit_named_field(access->site->key);
    if (is_inline)
        return jit_word_at(access->base,
                           offsetof(js_plain_object, slots) + index * sizeof(js_value), field);
    return jit_word_at(jit_load_cell(b, JIT_MEMBER(access->base, js_object, overflow, OVERFLOW)),
                       index * sizeof(js_value), field);
}

/* Guards that the entry has the key, and of the attributes in `mask` just those in `wanted`. */
static jit_place entry_at(jit_builder *b, jit_node *object, js_key key, uint32_t index,
                          int32_t mask, int32_t wanted)
{
    jit_node *dictionary = jit_load_cell(b, JIT_MEMBER(object, js_object, overflow, OVERFLOW));
    jit_node *used = jit_load(b, JIT_MEMBER(dictionary, js_dictionary, used, RARE));
    jit_guard(b, jit_compare_int(b, used, JS_IF_ABOVE, (int32_t)index), JS_GUARD_ENTRY);

    size_t start = offsetof(js_dictionary, entries) + index * sizeof(js_entry);
    jit_node *found =
        jit_load(b, jit_word_at(dictionary, start + offsetof(js_entry, key), JIT_FIELD_RARE));
    jit_guard(b, jit_identical(b, found, jit_constant(b, key)), JS_GUARD_ENTRY);
    jit_place link = jit_word_at(dictionary, start + offsetof(js_entry, link), JIT_FIELD_RARE);
    link.access = JS_ACCESS_32;
    jit_node *attributes = jit_load(b, link);
    jit_guard(b,
              wanted ? jit_compare_int(
                           b, jit_integer(b, attributes, JS_INTEGER_AND, jit_int(b->graph, mask)),
                           JS_IF_EQUAL, wanted)
                     : jit_compare_int(b, attributes, JS_IF_NO_BIT, mask),
              JS_GUARD_ENTRY);
    return jit_word_at(dictionary, start + offsetof(js_entry, value), JIT_FIELD_ENTRY);
}

static jit_node *array_length(jit_builder *b, jit_node *array)
{
    return jit_unsigned(b, jit_load(b, JIT_MEMBER(array, js_array, length, LENGTH)),
                        jit_failures(b) >= JIT_GENERIC);
}

static jit_node *load_value(jit_builder *b, jit_place place)
{
    jit_node *value = jit_load(b, place);
    value->type &= (uint16_t)~JIT_IS_HOLE;
    return value;
}

static jit_node *read_case(jit_builder *b, const field_access *access, const field_case *way)
{
    switch (way->kind) {
    case JS_SITE_INLINE:
    case JS_SITE_OVERFLOW:
        return load_value(b, slot_at(b, access, way->kind == JS_SITE_INLINE, way->index));
    case JS_SITE_ENTRY:
    case JS_SITE_VARIABLE:
        return load_value(b, entry_at(b, way->target ? way->target : access->base,
                                      access->site->key, way->index, JS_ACCESSOR, 0));
    case JS_SITE_ARRAY_LENGTH:
        return array_length(b, access->base);
    case JS_SITE_TYPED_LENGTH:
        return jit_typed_length(b, access->base);
    case JS_SITE_ACCESSOR:
        return jit_make_call(b, (jit_call){.callee = way->target, .receiver = access->base},
                             JS_MANY_TARGETS);
    default:
        return way->target;
    }
}

static void grow_overflow(jit_builder *b, jit_node *object, uint32_t slot)
{
    if (slot)
        JIT_CALL_HELPER(b, JIT_ALLOCATING(js_grow_overflow, JIT_NONE, OVERFLOW), object,
                        jit_widen(b, jit_int(b->graph, (int32_t)slot)));
    else
        jit_store(b, JIT_MEMBER(object, js_object, overflow, OVERFLOW),
                  jit_new_cell(b, JS_CLASS_VALUES, js_overflow_capacity(1)));
}

static bool has_watched_shape(const field_case *way)
{
    bool is_watched = false;
    for (uint32_t i = 0; i < way->shape_count; i++)
        is_watched |= (((const js_shape *)way->shapes[i]->bits)->flags & JS_SHAPE_WATCHED) != 0;
    return is_watched;
}

static void write_case(jit_builder *b, field_access *access, const field_case *way)
{
    jit_node *base = access->base;
    if (way->kind == JS_SITE_ACCESSOR) {
        jit_make_call(b,
                      (jit_call){.callee = way->target,
                                 .receiver = base,
                                 .arguments = &access->value,
                                 .count = 1,
                                 .discards = true},
                      JS_MANY_TARGETS);
    } else if (way->kind == JS_SITE_ENTRY) {
        int32_t needed = JS_WRITABLE | (has_watched_shape(way) ? JS_MUTATED : 0);
        jit_store(b, entry_at(b, base, access->site->key, way->index, needed, needed),
                  access->value);
    } else {
        if (way->kind == JS_SITE_ADD_OVERFLOW && js_overflow_grows_at(way->index))
            grow_overflow(b, base, way->index);
        bool is_inline = way->kind == JS_SITE_INLINE || way->kind == JS_SITE_ADD_INLINE;
        jit_store(b, slot_at(b, access, is_inline, way->index), access->value);
        if (way->kind >= JS_SITE_ADD_INLINE) {
            jit_store(b, JIT_MEMBER(base, js_object, shape, SHAPE), way->target);
            jit_expect_shape(b, base,
                             access->case_count == 1 ? js_as_cell(way->target->bits) : NULL);
        }
    }
}

/* ---- The whole access ---- */

static jit_node *shape_test(jit_builder *b, jit_node *shape, const field_case *way)
{
    if (way->shape_count == 1)
        return jit_identical(b, shape, way->shapes[0]);
    jit_node *test = jit_test(b, JIT_TEST_ONE_OF, way->shape_count + 1);
    test->inputs[0] = shape;
    for (uint32_t i = 0; i < way->shape_count; i++) {
        /* In order, so that equal sets make equal tests. */
        uint32_t at = i + 1;
        for (; at > 1 && test->inputs[at - 1]->bits > way->shapes[i]->bits; at--)
            test->inputs[at] = test->inputs[at - 1];
        test->inputs[at] = way->shapes[i];
    }
    return test;
}

static jit_node *access_slowly(jit_builder *b, const field_access *access)
{
    jit_node *site = jit_word(b->graph, (uintptr_t)access->site);
    if (!access->value)
        return JIT_CALL_HELPER(b, JIT_SLOWLY(jit_get_field, JIT_TAGGED), jit_pc(b), site,
                               access->base);
    JIT_CALL_HELPER(b, JIT_SLOWLY(jit_set_field, JIT_NONE), jit_pc(b), site, access->base,
                    access->value);
    return NULL;
}

static jit_node *dispatch(jit_builder *b, field_access *access)
{
    find_cases(b, access);
    if (!access->case_count)
        return !access->has_others && jit_exit_unreached(b) ? jit_undefined(b)
                                                            : access_slowly(b, access);

    jit_join done = {0}, missed = {0};
    if (access->has_others)
        jit_arrive_from(b, &missed, jit_if(b, jit_has_type(b, access->base, JIT_IS_CELL)), NULL);
    else
        jit_guard_type(b, access->base, JIT_IS_CELL);
    jit_node *shape = jit_shape_of(b, access->base);
    for (uint32_t i = 0; i < access->case_count; i++) {
        const field_case *way = &access->cases[i];
        jit_path other = {0};
        if (access->has_others || i + 1 < access->case_count)
            other = jit_if(b, shape_test(b, shape, way));
        else
            jit_guard(b, shape_test(b, shape, way), JS_GUARD_SHAPE);
        if (access->value)
            write_case(b, access, way);
        jit_arrive(b, &done, access->value ? NULL : read_case(b, access, way));
        jit_take(b, other);
    }
    jit_arrive(b, &missed, NULL);
    jit_meet(b, &missed);
    if (b->path.block)
        jit_arrive(b, &done, access_slowly(b, access));
    return jit_meet(b, &done);
}

static jit_node *get_field(jit_builder *b, jit_node *base, js_site *site)
{
    js_object *object = jit_cell_of(b, base);
    bool is_sure = jit_failures(b) < JIT_GENERIC;
    js_value constant = JS_HOLE;
    if (object && jit_is(base, JIT_IS_OBJECT) && site->kind != JS_SITE_EMPTY)
        constant = jit_own_constant(b, object, site->key);
    if (js_opcode_at(b->at->pc) == JS_OP_get_field_of_string && is_sure) {
        constant = jit_inherited_constant(b, js_builtin_in(b->rt, jit_realm(b), JS_STRING)->shape,
                                          site->key);
        if (constant)
            jit_guard_type(b, base, JIT_IS_STRING);
    }
    return constant ? jit_constant(b, constant)
                    : dispatch(b, &(field_access){.site = site, .base = base});
}

static jit_node *get_length(jit_builder *b, jit_node *base, js_site *site)
{
    unsigned seen = jit_seen(b);
    bool has_others =
        site->kind != JS_SITE_EMPTY || seen & JS_SEEN_OTHER || jit_failures(b) >= JIT_GENERIC;
    jit_join done = {0}, missed = {0};
    if (seen & JS_SEEN_STRING) {
        jit_path other = {0};
        if (has_others || seen & JS_SEEN_ARRAY)
            other = jit_if(b, jit_has_type(b, base, JIT_IS_STRING));
        else
            jit_guard_type(b, base, JIT_IS_STRING);
        jit_arrive(b, &done, jit_string_length(b, base));
        jit_take(b, other);
    }
    if (seen & JS_SEEN_ARRAY) {
        if (has_others) {
            jit_arrive_from(b, &missed, jit_if(b, jit_has_type(b, base, JIT_IS_CELL)), NULL);
            jit_arrive_from(
                b, &missed,
                jit_if(b, jit_compare_int(b, jit_class_of(b, base), JS_IF_EQUAL, JS_CLASS_ARRAY)),
                NULL);
        } else {
            jit_guard_class(b, base, JS_CLASS_ARRAY);
        }
        jit_arrive(b, &done, array_length(b, base));
        jit_meet(b, &missed);
    }
    if (b->path.block)
        jit_arrive(b, &done, get_field(b, base, site));
    return jit_meet(b, &done);
}

static bool build_private(jit_builder *b, bool writes)
{
    js_site *site = (js_site *)jit_pool_word(b, 3);
    if (site->kind != JS_SITE_INLINE || jit_failures(b) > JIT_WARY)
        return false;
    field_access access = {.site = site, .base = jit_operand(b, 1)};
    jit_guard(b, jit_identical(b, jit_operand(b, 2), jit_constant(b, site->key)), JS_GUARD_ENTRY);
    jit_guard_shape(b, access.base, site->shape);
    jit_place place = slot_at(b, &access, true, site->index);
    if (writes)
        jit_store(b, place, jit_operand(b, 5));
    else
        jit_finish(b, load_value(b, place));
    return true;
}

bool jit_build_field(jit_builder *b, js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_get_field:
    case JS_OP_get_field_inline ... JS_OP_get_field_many:
    case JS_OP_get_field_of_string:
        jit_finish(b, get_field(b, jit_operand(b, 1), (js_site *)jit_pool_word(b, 2)));
        return true;
    case JS_OP_get_length:
        jit_finish(b, get_length(b, jit_operand(b, 1), (js_site *)jit_pool_word(b, 2)));
        return true;
    case JS_OP_set_field:
    case JS_OP_define_field:
    case JS_OP_set_field_inline:
    case JS_OP_set_field_added:
        dispatch(b, &(field_access){.site = (js_site *)jit_pool_word(b, 2),
                                    .base = jit_operand(b, 1),
                                    .value = jit_operand(b, 4),
                                    .defines = opcode == JS_OP_define_field ||
                                               jit_seen(b) & JS_SEEN_DEFINITION});
        return true;
    case JS_OP_get_private:
    case JS_OP_set_private:
        return build_private(b, opcode == JS_OP_set_private);
    default:
        return false;
    }
}
