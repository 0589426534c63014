/* Arrays, objects, templates and regular expressions. The start of an array or an object is made
 * by one instruction, and whatever is left is added piece by piece. */
#include "bytecode/compiler.h"

enum { MAX_LISTED_ELEMENTS = 32, MAX_EXPECTED_PROPERTIES = 1024 };

void js_compile_array(js_compiler *c, const js_node *elements, js_register to)
{
    js_draft *draft = c->draft;
    uint32_t count = 0;
    const js_node *rest = elements;
    for (; rest && rest->kind != JS_NODE_SPREAD && count < MAX_LISTED_ELEMENTS; rest = rest->next)
        count++;
    js_register array = rest ? js_temporary(c, to) : to, top = draft->top;
    JS_EMIT(draft, make_array, js_compile_list(c, elements, count), array);
    for (; rest; rest = rest->next) {
        draft->top = top;
        if (rest->kind == JS_NODE_SPREAD) {
            js_register iterable = js_compile_value(c, rest->left);
            js_point_at_subject(c, rest->start, rest->left);
            JS_EMIT(draft, append_all, array, iterable);
        } else {
            JS_EMIT(draft, append, array, js_compile_value(c, rest));
        }
    }
    js_emit_move(draft, array, to);
    draft->top = top;
}

/* ---- Objects ---- */

static bool is_computed(const js_node *property)
{
    return property->flags & JS_NODE_IS_COMPUTED;
}

/* A canonical integer of up to nine digits, or -1. */
static int32_t small_index_of(js_chars text)
{
    if (!text.length || text.length > 9 || (text.length > 1 && js_chars_at(text, 0) == '0'))
        return -1;
    int32_t index = 0;
    for (uint32_t i = 0; i < text.length; i++) {
        int32_t digit = js_chars_at(text, i) - '0';
        if (digit < 0 || digit > 9)
            return -1;
        index = index * 10 + digit;
    }
    return index;
}

js_register js_compile_key(js_compiler *c, const js_node *property)
{
    const js_node *key = property->key;
    js_register r = js_take_register(c->draft);
    if (is_computed(property) && js_type_of_node(key) != JS_STATIC_STRING) {
        js_register value = js_compile_operand(c, key, r);
        js_point_at(c, key->start);
        JS_EMIT(c->draft, to_key, value, r);
    } else if (!is_computed(property) && small_index_of(key->text) >= 0) {
        JS_EMIT(c->draft, load_int, (uint32_t)small_index_of(key->text), r);
    } else {
        js_compile_into(c, key, r);
    }
    return r;
}

static js_register compile_property_value(js_compiler *c, const js_node *property, js_register key)
{
    const js_node *value = property->value;
    if (!value)
        return js_special_operand(c, JS_SPECIAL_UNDEFINED);
    if (!(property->flags & JS_NODE_NAMES_VALUE))
        return js_compile_value(c, value);
    js_register function = js_take_register(c->draft);
    if (value->kind == JS_NODE_CLASS) {
        js_compile_class(c, value, key, function);
    } else {
        js_compile_into(c, value, function);
        JS_EMIT(c->draft, name_function, function, key);
    }
    return function;
}

void js_define_value(js_compiler *c, js_register object, const js_node *property, js_register key)
{
    js_draft *draft = c->draft;
    const js_node *name = property->key;
    bool is_private = !is_computed(property) && name->kind == JS_NODE_PRIVATE_NAME;
    if (is_private)
        key = js_variable_operand(c, name->variable);
    else if (key == JS_NO_REGISTER && (is_computed(property) || !js_is_field_name(name->text)))
        key = js_compile_key(c, property);
    js_register value = compile_property_value(c, property, key);
    js_point_at(c, property->start);
    if (is_private)
        JS_EMIT(draft, define_private, object, key, js_property_site(draft, name->name->text),
                value);
    else if (key == JS_NO_REGISTER)
        JS_EMIT(draft, define_field, object, js_property_site(draft, name->text), value);
    else
        JS_EMIT(draft, define_element, object, key, value);
}

void js_define_method(js_compiler *c, js_register object, const js_node *property,
                      js_member_flags flags)
{
    js_register key = js_compile_key(c, property), function = js_take_register(c->draft);
    js_compile_closure(c, property->value->function, object, function);
    if (property->op != JS_PROPERTY_METHOD)
        flags |= property->op == JS_PROPERTY_GETTER ? JS_MEMBER_GETTER : JS_MEMBER_SETTER;
    if (is_computed(property))
        flags |= JS_MEMBER_COMPUTED;
    js_point_at(c, property->start);
    JS_EMIT(c->draft, define_member, object, key, function, flags);
}

static bool is_plain(const js_node *property)
{
    if (property->kind != JS_NODE_PROPERTY || is_computed(property) ||
        !js_is_field_name(property->key->text))
        return false;
    return property->op == JS_PROPERTY_VALUE ||
           (property->op == JS_PROPERTY_METHOD && !property->value->function->home_scope);
}

/* Counts the leading properties that make_object can take, and returns the first that it cannot. */
static const js_node *find_plain_start(const js_node *object, uint32_t *count)
{
    const js_node *property = object->list;
    for (*count = 0; property && *count < JS_MAX_LITERAL_KEYS; property = property->next) {
        if (!is_plain(property) || property->key->key_name->note == object)
            break;
        property->key->key_name->note = (void *)object;
        ++*count;
    }
    return property;
}

static void make_object(js_compiler *c, const js_node *properties, uint32_t count, js_register to)
{
    js_chars *keys = js_job_allocate(c->job, count, sizeof *keys);
    const js_node *property = properties;
    for (uint32_t i = 0; i < count; i++, property = property->next)
        keys[i] = property->key->text;
    uint32_t values = js_compile_list(c, properties, count);
    js_pool_entry entry = {JS_POOL_KEYS, .texts = keys, .count = count};
    JS_EMIT(c->draft, make_object, js_add_entry(c->draft, entry), values, to);
}

static void add_property(js_compiler *c, js_register object, const js_node *property)
{
    if (property->kind == JS_NODE_SPREAD) {
        js_register source = js_compile_value(c, property->left);
        js_point_at(c, property->start);
        JS_EMIT(c->draft, copy_properties, object, source, js_list(c->draft, NULL, 0));
    } else if (property->op == JS_PROPERTY_PROTOTYPE) {
        JS_EMIT(c->draft, set_prototype, object, js_compile_value(c, property->value));
    } else if (property->op == JS_PROPERTY_VALUE) {
        js_define_value(c, object, property, JS_NO_REGISTER);
    } else {
        js_define_method(c, object, property, JS_MEMBER_ENUMERABLE);
    }
}

void js_compile_object(js_compiler *c, const js_node *node, js_register to)
{
    js_draft *draft = c->draft;
    uint32_t count;
    const js_node *rest = find_plain_start(node, &count);
    js_register object = rest ? js_temporary(c, to) : to, top = draft->top;
    if (count)
        make_object(c, node->list, count, object);
    else
        JS_EMIT(draft, new_object, JS_MIN(node->count, MAX_EXPECTED_PROPERTIES), object);
    for (; rest; rest = rest->next) {
        draft->top = top;
        add_property(c, object, rest);
    }
    js_emit_move(draft, object, to);
}

/* ---- Templates and regular expressions ---- */

/* Adding to a string converts any primitive as a template would. */
static void compile_piece(js_compiler *c, const js_node *piece, bool is_first, js_register to)
{
    if (piece->kind == JS_NODE_TEMPLATE_PART) {
        JS_EMIT(c->draft, load_constant, js_string_entry(c->draft, piece->text), to);
        return;
    }
    js_static_type type = js_type_of_node(piece);
    if (type == JS_STATIC_STRING || (type != JS_STATIC_UNKNOWN && !is_first)) {
        js_compile_into(c, piece, to);
        return;
    }
    js_register value = js_compile_operand(c, piece, to);
    js_point_at(c, piece->start);
    JS_EMIT(c->draft, to_string, value, to);
}

static const js_node *skip_empty(const js_node *piece)
{
    return piece && piece->kind == JS_NODE_TEMPLATE_PART && !piece->text.length ? piece->next
                                                                                : piece;
}

void js_compile_template(js_compiler *c, const js_node *node, js_register to)
{
    const js_node *piece = node->list->next ? skip_empty(node->list) : node->list;
    const js_node *next = skip_empty(piece->next);
    js_register text = next ? js_temporary(c, to) : to;
    compile_piece(c, piece, true, text);
    js_register addition = next ? js_take_register(c->draft) : JS_NO_REGISTER;
    while (next) {
        compile_piece(c, next, false, addition);
        next = skip_empty(next->next);
        JS_EMIT(c->draft, add, text, addition, next ? text : to);
    }
}

void js_load_template_object(js_compiler *c, const js_node *node, js_register to)
{
    uint32_t count = 0;
    js_chars *texts = js_job_allocate(c->job, node->count + 1, sizeof *texts);
    for (const js_node *part = node->list; part; part = part->next) {
        if (part->kind == JS_NODE_TEMPLATE_PART) {
            texts[count++] = part->text;
            texts[count++] = *part->raw;
        }
    }
    js_pool_entry entry = {JS_POOL_TEMPLATE, .texts = texts, .count = count};
    JS_EMIT(c->draft, load_template, js_add_entry(c->draft, entry), to);
}

void js_compile_regexp(js_compiler *c, const js_node *node, js_register to)
{
    js_chars *texts = js_job_allocate(c->job, 2, sizeof *texts);
    texts[0] = node->text;
    texts[1] = js_chars_slice(c->job->compilation->source, node->end - node->count, node->end);
    js_pool_entry entry = {JS_POOL_REGEXP, .texts = texts, .count = 2};
    js_point_at(c, node->start);
    JS_EMIT(c->draft, new_regexp, js_add_entry(c->draft, entry), to);
}
