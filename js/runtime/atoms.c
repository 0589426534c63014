/* Interning strings, and converting between strings and keys. */
#include "runtime/bulk.h"
#include "runtime/convert.h"
#include "runtime/weak_set.h"

static bool spells_index(js_chars chars, uint32_t *index)
{
    if (!chars.length || chars.length > 10 || (chars.length > 1 && js_chars_at(chars, 0) == '0'))
        return false;
    uint64_t number = 0;
    for (uint32_t i = 0; i < chars.length; i++) {
        unsigned digit = js_chars_at(chars, i) - (unsigned)'0';
        if (digit > 9)
            return false;
        number = number * 10 + digit;
    }
    *index = (uint32_t)number;
    return number <= JS_MAX_INDEX;
}

static js_string *find_atom(js_runtime *rt, js_chars chars, uint32_t hash)
{
    js_probe probe = js_weak_set_probe(&rt->roots.atoms, hash);
    js_string *atom;
    do
        atom = js_weak_set_next(rt, &rt->roots.atoms, &probe);
    while (atom && !js_same_chars(rt, js_flat_chars(atom), chars));
    return atom;
}

static js_string *add_atom(js_runtime *rt, js_string *flat, uint32_t hash)
{
    js_weak_set_add(rt, &rt->roots.atoms, flat, hash);
    uint32_t index;
    flat->hash = hash;
    flat->flags |= JS_STRING_ATOM | JS_STRING_HASHED;
    if (!spells_index(js_flat_chars(flat), &index))
        flat->flags |= JS_CELL_KEY;
    return flat;
}

js_string *js_atom_of_chars(js_runtime *rt, js_chars chars)
{
    uint32_t hash = js_hash_chars(rt, chars);
    js_string *atom = find_atom(rt, chars, hash);
    return atom ? atom : add_atom(rt, js_new_flat_string(rt, chars), hash);
}

js_key js_key_of_chars(js_runtime *rt, js_chars chars)
{
    uint32_t index;
    return spells_index(chars, &index) ? js_index_key(index) : js_cell(js_atom_of_chars(rt, chars));
}

js_key js_key_of_ascii(js_runtime *rt, const char *text)
{
    return js_key_of_chars(rt, js_chars_of_ascii(text));
}

js_key js_key_of_string(js_runtime *rt, js_string *string)
{
    if (string->flags & JS_CELL_KEY)
        return js_cell(string);
    js_chars chars = js_string_chars(rt, string);
    uint32_t index;
    if (spells_index(chars, &index))
        return js_index_key(index);

    uint32_t hash = js_string_hash(rt, string);
    js_string *atom = find_atom(rt, chars, hash);
    if (!atom)
        atom = add_atom(
            rt, string->flags & JS_STRING_SLICE ? js_new_flat_string(rt, chars) : string, hash);
    return js_cell(atom);
}

js_key js_key_of_integer(js_runtime *rt, int64_t number)
{
    if (JS_LIKELY(number <= JS_MAX_INDEX))
        return js_index_key((uint32_t)number);
    return js_key_of_string(rt, js_to_string(rt, js_integer(number)));
}

js_value js_key_to_value(js_runtime *rt, js_key key)
{
    return js_key_is_index(key) ? js_cell(js_to_string(rt, js_integer(js_key_index(key)))) : key;
}
