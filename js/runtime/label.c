#include "runtime/label.h"

#include <stdarg.h>

#include "text/utf8.h"

enum { MOST_ROPES = 48, ELLIPSIS = 0x2026 };

static bool is_full(const js_label_text *label)
{
    return label->length + JS_UTF8_MAX_BYTES >= sizeof label->text;
}

static void add_code_point(js_label_text *label, uint32_t code)
{
    if (!is_full(label))
        label->length += (uint32_t)js_utf8_encode_one(code, label->text + label->length);
}

void js_label_chars(js_label_text *label, js_chars chars)
{
    for (uint32_t i = 0; i < chars.length && !is_full(label); i++) {
        uint32_t code = js_chars_code_point_at(chars, i);
        i += code > 0xffff;
        add_code_point(label, code ? code : JS_REPLACEMENT_CHARACTER);
    }
}

void js_label_ascii(js_label_text *label, const char *text)
{
    js_label_chars(label, js_chars_of_ascii(text));
}

void js_label_format(js_label_text *label, const char *format, ...)
{
    char text[sizeof label->text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    js_label_ascii(label, text);
}

static void add_string(js_label_text *label, const js_string *string, unsigned *ropes_left)
{
    const js_indirect_string *indirect = (const void *)string;
    if (!string || is_full(label) ||
        (js_class_of(string) == JS_CLASS_INDIRECT_STRING && !indirect->left))
        return;
    if (!(string->flags & JS_STRING_ROPE)) {
        js_label_chars(label, js_leaf_chars(string));
    } else if (*ropes_left) {
        --*ropes_left;
        add_string(label, indirect->left, ropes_left);
        add_string(label, indirect->right, ropes_left);
    } else {
        add_code_point(label, ELLIPSIS);
    }
}

void js_label_string(js_label_text *label, const js_string *string)
{
    add_string(label, string, &(unsigned){MOST_ROPES});
}

void js_label_unnamed(js_label_text *label, const js_code *code)
{
    if (!code->routine.info) {
        js_label_ascii(label, "(top level)");
        return;
    }
    js_label_text path = {0};
    js_label_string(&path, code->source->name);
    const char *slash = strrchr(path.text, '/'), *file = slash ? slash + 1 : path.text;
    js_label_ascii(label, "(anonymous ");
    for (const uint8_t *at = (const uint8_t *)file, *end = at + strlen(file); at < end;)
        add_code_point(label, js_utf8_decode_one(&at, end));
    js_label_format(label, ":%u)", js_line_in_code(code, 0));
}

static void add_place(js_label_text *label, const js_source *source, const js_function_info *info,
                      uint32_t line)
{
    if (info && info->name.length)
        js_label_chars(label, info->name);
    else
        js_label_ascii(label, info ? "(anonymous)" : "(top level)");
    js_label_ascii(label, " (");
    js_label_string(label, source->name);
    js_label_format(label, ":%u)", line);
}

void js_label_place(js_label_text *label, js_source *source, const js_function_info *info)
{
    add_place(label, source, info, info ? js_line_at(source, info->start) : 1);
}

js_label_text js_label_of_code(const js_code *code, uint32_t offset)
{
    js_label_text label = {0};
    add_place(&label, code->source, code->routine.info,
              js_line_in_code(code, offset ? offset + 1 : 0));
    return label;
}
