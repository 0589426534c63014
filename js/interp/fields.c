/* Inline caches. A site starts empty, learns one shape, then up to MOST_SHAPES, and after that
 * leaves the work to the runtime's tables. */
#include "interp/fast_paths.h"
#include "runtime/stack.h"

enum { MOST_SHAPES = 4, SITE_WORDS = sizeof(js_site) / sizeof(js_value) };

static void rewrite(js_runtime *rt, js_site *site, const js_site *content)
{
    js_copy_site(rt, rt->frame->code, site, content);
}

static void give_up(js_runtime *rt, js_site *site)
{
    rewrite(rt, site, &(js_site){.key = site->key, .kind = JS_SITE_MANY});
}

/* The site that is for the shape of `object`, or NULL. */
static js_site *find(js_site *site, js_object *object)
{
    if (site->kind == JS_SITE_SEVERAL)
        return js_matching_site(site, js_cell(object));
    return site->shape == object->shape ? site : NULL;
}

/* Dictionaries share a shape though their entries differ. */
static bool keeps_moving(uint16_t *pc)
{
    if ((*pc >> 8 & JS_SEEN_MOVES) == JS_SEEN_MOVES)
        return true;
    *pc += JS_SEEN_ONE_MOVE << 8;
    return false;
}

static void learn(js_runtime *rt, uint16_t *pc, js_site *site, js_object *object,
                  const js_site *learned)
{
    js_site *known = site->kind == JS_SITE_EMPTY ? site : find(site, object);
    if (known && known->kind == JS_SITE_ENTRY && known->index != learned->index &&
        keeps_moving(pc)) {
        give_up(rt, site);
        return;
    }
    if (known == site) {
        rewrite(rt, site, learned);
    } else if (known) {
        js_copy_site(rt, js_as_cell(site->target), known, learned);
    } else if (site->kind != JS_SITE_SEVERAL) {
        js_site *several = (void *)js_new_values(rt, (size_t)MOST_SHAPES * SITE_WORDS);
        js_copy_site(rt, several, &several[0], site);
        js_copy_site(rt, several, &several[1], learned);
        rewrite(
            rt, site,
            &(js_site){
                .key = site->key, .target = js_cell(several), .index = 2, .kind = JS_SITE_SEVERAL});
    } else if (site->index < MOST_SHAPES) {
        js_site *several = js_as_cell(site->target), longer = *site;
        js_copy_site(rt, several, &several[longer.index++], learned);
        rewrite(rt, site, &longer);
    } else {
        give_up(rt, site);
    }
}

/* ---- Reading ---- */

static void suit_get(uint16_t *pc, const js_site *site)
{
    static const uint8_t opcodes[JS_SITE_MANY + 1] = {
        [JS_SITE_INLINE] = JS_OP_get_field_inline,
        [JS_SITE_OVERFLOW] = JS_OP_get_field_overflow,
        [JS_SITE_ENTRY] = JS_OP_get_field_entry,
        [JS_SITE_ABSENT] = JS_OP_get_field_inherited,
        [JS_SITE_CONSTANT] = JS_OP_get_field_inherited,
        [JS_SITE_SEVERAL] = JS_OP_get_field_several,
        [JS_SITE_MANY] = JS_OP_get_field_many};
    if (js_opcode_at(pc) != JS_OP_get_length)
        js_quicken(pc, opcodes[site->kind] ? opcodes[site->kind] : JS_OP_get_field);
}

/* A site for the methods of strings has no shape, so the others never match it. */
static js_value get_of_primitive(js_runtime *rt, uint16_t *pc, js_site *site, js_value base)
{
    js_site learned = {.key = site->key};
    if (js_is_string(base) && site->kind != JS_SITE_MANY &&
        (site->kind == JS_SITE_EMPTY || js_opcode_at(pc) == JS_OP_get_field_of_string)) {
        js_object *prototype = js_builtin_of(rt, JS_STRING)->prototype;
        if (js_resolve_inherited(rt, prototype, site->key, &learned) &&
            (learned.kind == JS_SITE_CONSTANT || learned.kind == JS_SITE_ABSENT)) {
            rewrite(rt, site, &learned);
            js_quicken(pc, JS_OP_get_field_of_string);
            return learned.target;
        }
    }
    js_note_seen(pc, JS_SEEN_OTHER);
    return js_get_from(rt, base, site->key);
}

static js_value get_by_site(js_runtime *rt, const js_site *site, js_object *object, bool *is_done)
{
    const js_accessor *accessor = js_site_accessor(rt, site, object);
    if (!accessor) {
        js_value value = js_site_read(rt, site, object);
        *is_done = value;
        return value;
    }
    *is_done = true;
    return accessor->getter == JS_UNDEFINED
               ? JS_UNDEFINED
               : js_begin_call(rt, accessor->getter, js_cell(object), 0, NULL, 0);
}

js_value js_get_field(js_runtime *rt, uint16_t *pc, js_site *site, js_value base)
{
    if (!js_is_object(base))
        return get_of_primitive(rt, pc, site, base);
    js_object *object = js_as_object(base);
    if (site->kind == JS_SITE_MANY)
        return js_get(rt, object, site->key);

    bool is_done = false;
    const js_site *known = find(site, object);
    js_value value = known ? get_by_site(rt, known, object, &is_done) : JS_HOLE;
    if (is_done)
        return value;

    js_site learned;
    if (js_resolve_get(rt, object, site->key, &learned))
        learn(rt, pc, site, object, &learned);
    else
        give_up(rt, site);
    suit_get(pc, site);
    return js_get(rt, object, site->key);
}

/* ---- Writing ---- */

static void suit_set(uint16_t *pc, const js_site *site, bool defines)
{
    js_quicken(pc, site->kind == JS_SITE_INLINE       ? JS_OP_set_field_inline
                   : site->kind == JS_SITE_ADD_INLINE ? JS_OP_set_field_added
                   : defines                          ? JS_OP_define_field
                                                      : JS_OP_set_field);
}

js_value js_set_field(js_runtime *rt, uint16_t *pc, js_site *site, js_value base, js_value value)
{
    if (js_opcode_at(pc) == JS_OP_define_field)
        js_note_seen(pc, JS_SEEN_DEFINITION);
    bool defines = *pc >> 8 & JS_SEEN_DEFINITION;
    js_object *object = js_as_object(base);
    js_site learned;
    if (js_is_object(base) && site->kind == JS_SITE_MANY) {
        if (!defines && js_try_cached_set(rt, object, site->key, value, JS_STORE_NAMED))
            return JS_UNDEFINED;
    } else if (js_is_object(base)) {
        const js_site *known = find(site, object);
        const js_accessor *accessor = known ? js_site_accessor(rt, known, object) : NULL;
        if (accessor && accessor->setter != JS_UNDEFINED)
            return js_begin_call(rt, accessor->setter, base, 1, &value, JS_FRAME_DISCARDS);

        if (js_resolve_set(rt, object, site->key, defines ? JS_STORE_DEFINITION : JS_STORE_NAMED,
                           &learned)) {
            learn(rt, pc, site, object, &learned);
            suit_set(pc, site, defines);
            if (js_site_write(rt, &learned, object, value))
                return JS_UNDEFINED;
        }
    }

    if (site->kind == JS_SITE_EMPTY)
        js_note_seen(pc, JS_SEEN_OTHER);
    if (defines)
        js_create(rt, object, site->key, value);
    else
        js_assign(rt, base, site->key, value, js_is_strict_at(pc));
    return JS_UNDEFINED;
}
