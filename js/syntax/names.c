/* The table of a parse's names, which also knows the keywords. */
#include "syntax/parser.h"

enum { FIRST_TABLE_SIZE = 128, MAX_WORD_SIZE = sizeof "constructor" };

static const char token_texts[JS_TOKEN_COUNT][MAX_WORD_SIZE] = {
#define X(name, text) [JS_TOKEN_##name] = text,
    JS_PUNCTUATORS(X) JS_ASSIGNING_OPERATORS(X) JS_COMPARING_OPERATORS(X) JS_KEYWORDS(X)
        JS_CONTEXTUAL_WORDS(X)
#undef X
#define X(name, text) [JS_TOKEN_##name##_ASSIGN] = text "=",
            JS_ASSIGNING_OPERATORS(X) /* NOLINT(bugprone-suspicious-missing-comma): joined to "=" */
#undef X
};

/* A byte that few words share, so that memchr can find the candidates. */
#define WORD_KEY(first, second, length) \
    ((uint8_t)((size_t)(first)*7 + (size_t)(second) + (size_t)(length)*47))

static const uint8_t word_keys[JS_TOKEN_PRIVATE_NAME - JS_TOKEN_INSTANCEOF] = {
#define X(name, text) \
    [JS_TOKEN_##name - JS_TOKEN_INSTANCEOF] = WORD_KEY((text)[0], (text)[1], sizeof(text) - 1),
    JS_KEYWORDS(X) JS_CONTEXTUAL_WORDS(X)
#undef X
};

static const char internal_texts[JS_INTERNAL_NAME_COUNT][sizeof "<static brand>"] = {
    [JS_NAME_THIS] = "<this>",
    [JS_NAME_NEW_TARGET] = "<new.target>",
    [JS_NAME_CONSTRUCTOR] = "<constructor>",
    [JS_NAME_HOME] = "<home>",
    [JS_NAME_FIELDS] = "<fields>",
    [JS_NAME_BRAND] = "<brand>",
    [JS_NAME_STATIC_BRAND] = "<static brand>",
    [JS_NAME_KEY] = "<key>",
    [JS_NAME_OBJECT] = "<object>",
    [JS_NAME_DEFAULT] = "<default>"};

const char *js_token_text(js_token_kind kind)
{
    return token_texts[kind];
}

static js_token_kind classify_word(js_chars text)
{
    if (text.length < 2 || text.length >= MAX_WORD_SIZE)
        return JS_TOKEN_IDENTIFIER;
    uint8_t key = WORD_KEY(js_chars_at(text, 0), js_chars_at(text, 1), text.length);
    const uint8_t *end = word_keys + sizeof word_keys;
    for (const uint8_t *at = word_keys; (at = memchr(at, key, (size_t)(end - at))); at++) {
        js_token_kind kind = (js_token_kind)(JS_TOKEN_INSTANCEOF + (at - word_keys));
        if (js_chars_equal(text, js_chars_of_ascii(token_texts[kind])))
            return kind;
    }
    return JS_TOKEN_IDENTIFIER;
}

static void insert(js_parser *p, js_name *name)
{
    uint32_t index = name->hash & p->name_mask;
    while (p->names[index])
        index = (index + 1) & p->name_mask;
    p->names[index] = name;
}

static void resize_table(js_parser *p, uint32_t size)
{
    js_name **old = p->names;
    uint32_t old_size = old ? p->name_mask + 1 : 0;
    p->names = tn_zone_calloc(p->name_zone, size, sizeof(js_name *));
    if (!p->names)
        js_fail_memory(p);
    p->name_mask = size - 1;
    for (uint32_t i = 0; i < old_size; i++)
        if (old[i])
            insert(p, old[i]);
}

static JS_NOINLINE js_name *add_name(js_parser *p, js_chars text, uint32_t hash, bool must_copy)
{
    if (++p->name_count > p->name_mask / 2)
        resize_table(p, 2 * (p->name_mask + 1));
    if (must_copy) {
        size_t size = (size_t)text.length << text.is_wide;
        text.data = memcpy(js_parser_allocate(p, p->name_zone, size), text.data, size);
    }
    js_name *name = js_parser_allocate(p, p->name_zone, sizeof *name);
    *name = (js_name){
        .text = text, .hash = hash, .token = (uint8_t)classify_word(text), .is_copied = must_copy};
    insert(p, name);
    return name;
}

js_name *js_intern_name(js_parser *p, js_chars text, bool must_copy)
{
    uint32_t hash = js_chars_hash(text);
    for (uint32_t index = hash;; index++) {
        js_name *name = p->names[index & p->name_mask];
        if (!name)
            return add_name(p, text, hash, must_copy);
        if (name->hash == hash && js_chars_equal(name->text, text))
            return name;
    }
}

void js_names_start(js_parser *p)
{
    resize_table(p, FIRST_TABLE_SIZE);
    p->arguments_name = js_intern_name(p, js_chars_of_ascii("arguments"), false);
    /* No identifier is equal to these, so they stay out of the table and need no true hash. */
    for (uint32_t i = 0; i < JS_INTERNAL_NAME_COUNT; i++) {
        p->internal_names[i].text = js_chars_of_ascii(internal_texts[i]);
        p->internal_names[i].hash = i;
        p->internal_names[i].token = JS_TOKEN_IDENTIFIER;
    }
}
