/* A class with strings becomes a trie of ordinary nodes.
 *
 * The strings that match at one place are prefixes of each other. So going deeper before stopping
 * tries the longest first, and the order of the branches does not matter. Branches that continue
 * alike become one, which keeps the thousands of emoji to a short program. */
#include "regexp/classes.h"

#include <stdlib.h>

/* Neighbours in a tidy class that agree before the place `depth`. */
typedef struct {
    const js_regexp_string *strings;
    uint32_t count, depth;
} branch;

typedef struct {
    js_regexp_compiler *compiler;
    bool is_backward;
} builder;

static js_regexp_node *new_node(const builder *b, js_regexp_node_kind kind)
{
    return js_regexp_new_node(b->compiler, kind, b->is_backward);
}

/* By what is left of their strings. */
static int compare_branches(const void *first, const void *second)
{
    const branch *a = first, *b = second;
    int order = (int)a->count - (int)b->count;
    for (uint32_t i = 0; !order && i < a->count; i++)
        order = js_regexp_compare_strings(&a->strings[i], &b->strings[i], a->depth);
    return order;
}

/* Parts the strings that go on by their next character, and puts equal branches together. */
static branch *split(const builder *b, branch whole, uint32_t *count)
{
    branch *parts = NULL;
    uint32_t capacity = 0, depth = whole.depth;
    *count = 0;
    for (const js_regexp_string *at = whole.strings; at < whole.strings + whole.count; at++) {
        if (at->length == depth)
            continue;
        if (!*count || at[-1].codes[depth] != at->codes[depth]) {
            parts = js_regexp_reserve(b->compiler, parts, &capacity, *count + 1, sizeof *parts);
            parts[(*count)++] = (branch){.strings = at, .depth = depth + 1};
        }
        parts[*count - 1].count++;
    }
    if (parts)
        qsort(parts, *count, sizeof *parts, compare_branches);
    return parts;
}

static void append_rest(const builder *b, js_regexp_node *sequence, branch rest);

static js_regexp_node *new_choice(const builder *b, branch whole)
{
    js_regexp_check_depth(b->compiler);
    js_regexp_node *choice = new_node(b, JS_REGEXP_NODE_ALTERNATION);
    uint32_t count;
    const branch *parts = split(b, whole, &count);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        js_regexp_set leads = {0};
        for (; end < count && !compare_branches(&parts[start], &parts[end]); end++) {
            uint32_t code = parts[end].strings->codes[whole.depth];
            js_regexp_set_add(b->compiler, &leads, code, code);
        }
        js_regexp_set_close_over_case(b->compiler, &leads);
        js_regexp_node *sequence = new_node(b, JS_REGEXP_NODE_SEQUENCE);
        js_regexp_append(sequence, js_regexp_new_set(b->compiler, leads, b->is_backward));
        append_rest(b, sequence, parts[start]);
        js_regexp_append(choice, js_regexp_unwrap_only_child(sequence));
    }
    return choice;
}

static js_regexp_node *finish_choice(const builder *b, js_regexp_node *choice, bool may_stop)
{
    if (may_stop)
        js_regexp_append(choice, new_node(b, JS_REGEXP_NODE_SEQUENCE));
    return js_regexp_unwrap_only_child(choice);
}

static void append_rest(const builder *b, js_regexp_node *sequence, branch rest)
{
    const js_regexp_string *first = rest.strings, *last = first + rest.count - 1;
    for (; rest.depth < first->length; rest.depth++) {
        uint32_t code = first->codes[rest.depth];
        if (code != last->codes[rest.depth])
            break;
        js_regexp_append(sequence, js_regexp_new_character(b->compiler, code, b->is_backward));
    }
    if (first != last)
        js_regexp_append(sequence,
                         finish_choice(b, new_choice(b, rest), first->length == rest.depth));
}

static void reverse(js_regexp_string string)
{
    for (uint32_t i = 0; i < string.length / 2; i++) {
        uint32_t code = string.codes[i];
        string.codes[i] = string.codes[string.length - 1 - i];
        string.codes[string.length - 1 - i] = code;
    }
}

js_regexp_node *js_regexp_new_class(js_regexp_compiler *compiler, js_regexp_class *class,
                                    bool is_backward)
{
    for (uint32_t i = 0; is_backward && i < class->string_count; i++)
        reverse(class->strings[i]);
    js_regexp_class_tidy(class);
    js_regexp_node *characters = js_regexp_new_set(compiler, class->characters, is_backward);
    if (!class->string_count)
        return characters;
    builder b = {compiler, is_backward};
    js_regexp_node *choice = new_choice(&b, (branch){class->strings, class->string_count, 0});
    if (class->characters.count)
        js_regexp_append(choice, characters);
    return finish_choice(&b, choice, !class->strings->length);
}
