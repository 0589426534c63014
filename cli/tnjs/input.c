/* Standard input, by line or whole. Only its start may have a byte order mark, so each later part
 * is put behind a copy of that mark, which tells tn_js_decode the encoding. */
#include "shell.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 128 };

static const char utf8_mark[] = "\xef\xbb\xbf", little_mark[] = "\xff\xfe", big_mark[] = "\xfe\xff";

static bool is_only(contents text, const char *mark)
{
    return text.size == strlen(mark) && !memcmp(text.bytes, mark, text.size);
}

/* Adds the next code unit's bytes to `text`, which has room. Returns the unit, or EOF. */
static int take_unit(input_state *input, contents *text)
{
    int unit = getchar_unlocked();
    if (unit == EOF)
        return EOF;
    text->bytes[text->size++] = (char)unit;
    if (input->mark == little_mark || input->mark == big_mark) {
        int second = getchar_unlocked();
        if (second == EOF)
            return EOF;
        text->bytes[text->size++] = (char)second;
        return input->mark == big_mark ? unit << 8 | second : second << 8 | unit;
    }
    if (!input->mark)
        input->mark = is_only(*text, little_mark) ? little_mark
                      : is_only(*text, big_mark)  ? big_mark
                                                  : NULL;
    return unit;
}

/* The same, but passes over the LF of a CR LF. To look for that sooner would wait for input. */
static int take_text_unit(input_state *input, contents *text)
{
    size_t size = text->size;
    int unit = take_unit(input, text);
    if (unit == '\n' && input->follows_return) {
        text->size = size;
        unit = take_unit(input, text);
    }
    input->follows_return = unit == '\r';
    return unit;
}

/* Adds a line to `text`, without its ending. Returns 0 or an errno. */
static int take_line(input_state *input, size_t max_size, contents *text, bool *has_ending)
{
    for (size_t capacity = FIRST_CAPACITY; text->size <= max_size;) {
        if (text->size + sizeof(uint16_t) > capacity) {
            char *grown = realloc(text->bytes, capacity *= 2);
            if (!grown)
                return ENOMEM;
            text->bytes = grown;
        }
        size_t size = text->size;
        int unit = take_text_unit(input, text);
        if (unit == EOF)
            return ferror(stdin) ? errno : 0;
        if (unit == '\n' || unit == '\r') {
            text->size = size;
            *has_ending = true;
            return 0;
        }
    }
    return EFBIG;
}

static int take_rest(input_state *input, size_t max_size, contents *text)
{
    if (input->follows_return && take_text_unit(input, text) == EOF)
        return ferror(stdin) ? errno : 0;
    return read_stream(stdin, max_size, text);
}

typedef struct input_reading {
    input_state *input;
    size_t max_size;
    contents *text;
    bool is_line, has_ending;
    int error;
} input_reading;

static void *take_blocked(void *context)
{
    input_reading *r = context;
    r->error = r->is_line ? take_line(r->input, r->max_size, r->text, &r->has_ending)
                          : take_rest(r->input, r->max_size, r->text);
    return NULL;
}

tn_js_value read_input(tn_js *js, bool is_line)
{
    input_state *input = &shell_of(js)->input;
    contents text = {malloc(FIRST_CAPACITY), 0};
    if (!text.bytes)
        return throw_read_error(js, NULL, ENOMEM);
    if (input->mark)
        text.size = (size_t)(stpcpy(text.bytes, input->mark) - text.bytes);
    fflush(stdout);
    input_reading taken = {input, max_read_size(js), &text, .is_line = is_line};
    tn_gc_blocking(mutator_of(js), take_blocked, &taken);
    input->mark = input->mark ? input->mark : utf8_mark;
    tn_js_value result = TN_JS_NULL;
    if (taken.error) {
        clearerr(stdin);
        result = throw_read_error(js, NULL, taken.error);
    } else if (!is_line || taken.has_ending || (text.size && !is_only(text, input->mark))) {
        input->has_warned =
            input->has_warned || warn_unless_unicode(text, "<stdin>", input->line_count + 1);
        input->line_count++;
        result = tn_js_decode(js, text.bytes, text.size);
    }
    free(text.bytes);
    return result;
}
