#include "runtime/globals.h"

#include "runtime/compiled.h"
#include "runtime/errors.h"
#include "runtime/storage.h"

const js_class_spec js_box_class = {.type = {.name = "box",
                                             .slot_names = "value, realm",
                                             .size = sizeof(js_box),
                                             .refs = TN_REF(js_box, realm),
                                             .values = TN_REF(js_box, value)}};

js_box *js_new_box(js_runtime *rt, js_value value)
{
    js_box *box = js_new_pinned_cell(rt, JS_CLASS_BOX, 0);
    js_store(rt, box, &box->value, value);
    return box;
}

void js_write_box(js_runtime *rt, js_box *box, js_value value)
{
    if (!js_box_varies(box)) {
        js_will_change(rt, box, JS_WHOLE);
        box->write_count++;
    }
    js_store(rt, box, &box->value, value);
}

js_box *js_open_box(js_runtime *rt, js_box *box)
{
    if (JS_UNLIKELY(box->realm)) {
        const js_builtin_objects *made = js_builtin_in(rt, box->realm, box->builtin);
        js_store(rt, box, &box->value, js_cell_or(made->constructor, js_cell(made->prototype)));
        js_store_cell(rt, box, &box->realm, NULL);
    }
    return box;
}

void js_throw_undefined_variable(js_runtime *rt, js_key key)
{
    js_throw_error(rt, JS_REFERENCE_ERROR, "%s is not defined", js_describe_key(rt, key));
}

void js_throw_uninitialized(js_runtime *rt, const char *name)
{
    js_throw_error(rt, JS_REFERENCE_ERROR, "Cannot access '%s' before initialization", name);
}

static js_entry *find_lexical(js_runtime *rt, js_key key)
{
    return js_dictionary_find(js_current_realm(rt)->lexicals->dictionary, key);
}

static js_box *initialized_box(js_runtime *rt, const js_entry *lexical)
{
    js_box *box = js_as_cell(lexical->value);
    if (!box->value)
        js_throw_uninitialized(rt, js_describe_key(rt, lexical->key));
    return box;
}

static js_object *global_object(js_runtime *rt)
{
    return js_current_realm(rt)->global;
}

js_box *js_global_box(js_runtime *rt, js_key key, bool is_for_writing)
{
    const js_entry *entry = find_lexical(rt, key);
    if (!entry)
        entry = js_dictionary_find(global_object(rt)->dictionary, key);
    unsigned needed = JS_BOXED | (is_for_writing ? JS_WRITABLE : 0);
    if (!entry || (entry->link & needed) != needed)
        return NULL;
    js_box *box = js_open_box(rt, js_as_cell(entry->value));
    return !is_for_writing || js_box_varies(box) ? box : NULL;
}

js_value js_get_global(js_runtime *rt, js_key key, bool may_be_missing)
{
    const js_entry *lexical = find_lexical(rt, key);
    if (lexical)
        return initialized_box(rt, lexical)->value;
    if (js_has(rt, global_object(rt), key))
        return js_get(rt, global_object(rt), key);
    if (!may_be_missing)
        js_throw_undefined_variable(rt, key);
    return JS_UNDEFINED;
}

void js_set_global(js_runtime *rt, js_key key, js_value value, bool is_strict)
{
    const js_entry *lexical = find_lexical(rt, key);
    if (lexical) {
        js_box *box = initialized_box(rt, lexical);
        if (!(lexical->link & JS_WRITABLE))
            js_throw_type_error(rt, "Assignment to constant variable '%s'",
                                js_describe_key(rt, key));
        js_write_box(rt, box, value);
        return;
    }
    if (is_strict && !js_has(rt, global_object(rt), key))
        js_throw_undefined_variable(rt, key);
    js_assign(rt, js_cell(global_object(rt)), key, value, is_strict);
}

bool js_has_global(js_runtime *rt, js_key key)
{
    return find_lexical(rt, key) || js_has(rt, global_object(rt), key);
}

bool js_delete_global(js_runtime *rt, js_key key)
{
    return !find_lexical(rt, key) && js_delete(rt, global_object(rt), key);
}

/* ---- Declarations ---- */

static bool is_lexical(js_global_kind kind)
{
    return kind == JS_GLOBAL_LET || kind == JS_GLOBAL_CONST;
}

static void check_clash(js_runtime *rt, js_key key, js_global_kind kind)
{
    const js_entry *property = js_dictionary_find(global_object(rt)->dictionary, key);
    bool is_restricted = property && !(property->link & JS_CONFIGURABLE);
    if (kind != JS_GLOBAL_HOISTED && (find_lexical(rt, key) || (is_lexical(kind) && is_restricted)))
        js_throw_syntax_error(rt, "Identifier '%s' has already been declared",
                              js_describe_key(rt, key));
}

static bool can_declare(js_runtime *rt, js_key key, js_global_kind kind)
{
    const unsigned open = JS_WRITABLE | JS_ENUMERABLE;
    const js_entry *property = js_dictionary_find(global_object(rt)->dictionary, key);
    if (!property)
        return !(global_object(rt)->shape->flags & JS_SHAPE_CLOSED);
    return kind != JS_GLOBAL_FUNCTION || property->link & JS_CONFIGURABLE ||
           (property->link & open) == open;
}

static void declare_lexical(js_runtime *rt, js_key key, js_global_kind kind)
{
    /* Sites may hold the box of a property that this hides: give that a new one. */
    js_place hidden;
    if (js_find_own(rt, global_object(rt), key, &hidden))
        js_change_own(rt, global_object(rt), key, *hidden.slot, hidden.attributes);
    js_add_own(rt, js_current_realm(rt)->lexicals, key, JS_HOLE,
               kind == JS_GLOBAL_LET ? JS_WRITABLE : 0);
}

static void declare_property(js_runtime *rt, js_key key, js_global_kind kind, bool is_deletable)
{
    js_object *global = global_object(rt);
    const js_entry *property = js_dictionary_find(global->dictionary, key);
    bool replaces = property && kind == JS_GLOBAL_FUNCTION && property->link & JS_CONFIGURABLE;
    if (replaces || (!property && !find_lexical(rt, key) && can_declare(rt, key, kind)))
        js_define(rt, global, key, JS_UNDEFINED,
                  JS_WRITABLE | JS_ENUMERABLE | (is_deletable ? JS_CONFIGURABLE : 0));
}

void js_declare_globals(js_runtime *rt, const js_unit *unit)
{
    js_list keys = {0};
    for (uint32_t i = 0; i < unit->global_count; i++) {
        js_list_add(rt, &keys, js_key_of_chars(rt, unit->globals[i].name));
        check_clash(rt, keys.items[i], unit->globals[i].kind);
    }
    for (uint32_t i = 0; i < keys.count; i++) {
        js_global_kind kind = unit->globals[i].kind;
        if ((kind == JS_GLOBAL_VAR || kind == JS_GLOBAL_FUNCTION) &&
            !can_declare(rt, keys.items[i], kind))
            js_throw_type_error(rt, "Cannot declare the global '%s'",
                                js_describe_key(rt, keys.items[i]));
    }
    for (uint32_t i = 0; i < keys.count; i++) {
        if (is_lexical(unit->globals[i].kind))
            declare_lexical(rt, keys.items[i], unit->globals[i].kind);
        else
            declare_property(rt, keys.items[i], unit->globals[i].kind, unit->is_eval);
    }
}

void js_init_global(js_runtime *rt, js_key key, js_value value)
{
    const js_entry *lexical = find_lexical(rt, key);
    if (lexical)
        js_write_box(rt, js_as_cell(lexical->value), value);
    else
        js_set(rt, global_object(rt), key, value);
}

void js_set_hoisted_global(js_runtime *rt, js_key key, js_value value)
{
    if (!find_lexical(rt, key))
        js_assign(rt, js_cell(global_object(rt)), key, value, false);
}
