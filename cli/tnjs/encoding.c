/* TextEncoder and TextDecoder, for UTF-8. */
#include "shell.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_SEQUENCE_BYTES = 4 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

static bool is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static size_t sequence_size(unsigned char lead)
{
    return lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

static tn_js_value get_encoding(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    return tn_js_string(js, "utf-8");
}

/* ---- TextEncoder ---- */

static const tn_js_class encoder_class = {.name = "TextEncoder"};

static tn_js_value construct_encoder(tn_js *js, const tn_js_arguments *arguments)
{
    return tn_js_new_instance(js, &encoder_class, arguments->new_target, NULL);
}

static tn_js_value encode(tn_js *js, const tn_js_arguments *arguments)
{
    size_t size = 0;
    tn_js_value input = tn_js_argument(arguments, 0);
    const char *text = input == TN_JS_UNDEFINED ? "" : tn_js_to_text(js, input, &size);
    return text ? tn_js_new_bytes(js, text, size) : TN_JS_EXCEPTION;
}

static tn_js_value encode_into(tn_js *js, const tn_js_arguments *arguments)
{
    size_t size, room, units = 0;
    const char *text = tn_js_to_text(js, tn_js_argument(arguments, 0), &size);
    void *to = text ? tn_js_bytes(js, tn_js_argument(arguments, 1), &room) : NULL;
    if (!to)
        return TN_JS_EXCEPTION;
    size = size < room ? size : room;
    while (is_continuation(text[size]))
        size--;
    memcpy(to, text, size);
    for (size_t i = 0; i < size; i += sequence_size((unsigned char)text[i]))
        units += sequence_size((unsigned char)text[i]) == MAX_SEQUENCE_BYTES ? 2 : 1;
    tn_js_value result = tn_js_set(js, tn_js_new_object(js), "read", tn_js_number((double)units));
    return tn_js_set(js, result, "written", tn_js_number((double)size));
}

/* ---- TextDecoder ---- */

typedef struct decoder {
    bool is_fatal, keeps_mark;
    bool has_begun; /* the stream has given some text */
    size_t held_size;
    char held[MAX_SEQUENCE_BYTES]; /* the start of a sequence that the next chunk may finish */
} decoder;

static const tn_js_class decoder_class = {.name = "TextDecoder", .finalize = free};

/* Returns false if it fails. */
static bool read_switch(tn_js *js, tn_js_value switches, const char *name, bool *is_on)
{
    bool is_absent = switches == TN_JS_UNDEFINED || switches == TN_JS_NULL;
    tn_js_value value = is_absent ? TN_JS_FALSE : tn_js_get(js, switches, name);
    *is_on = tn_js_is_truthy(value);
    return value;
}

static bool names_utf8(const char *label)
{
    static const char blanks[] = " \t\n\f\r";
    label += strspn(label, blanks);
    size_t length = strcspn(label, blanks);
    return !label[length + strspn(label + length, blanks)] &&
           ((length == 5 && !strncasecmp(label, "utf-8", 5)) ||
            (length == 4 && !strncasecmp(label, "utf8", 4)));
}

static tn_js_value construct_decoder(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js_value given = tn_js_argument(arguments, 0), switches = tn_js_argument(arguments, 1);
    const char *label = given == TN_JS_UNDEFINED ? "utf-8" : tn_js_to_text(js, given, NULL);
    decoder settings = {0};
    if (!label || !read_switch(js, switches, "fatal", &settings.is_fatal) ||
        !read_switch(js, switches, "ignoreBOM", &settings.keeps_mark))
        return TN_JS_EXCEPTION;
    if (!names_utf8(label))
        return tn_js_throw_error(js, TN_JS_RANGE_ERROR, "TextDecoder reads only utf-8, not '%s'",
                                 label);
    decoder *made = malloc(sizeof *made);
    if (!made)
        return throw_out_of_memory(js);
    *made = settings;
    return tn_js_new_instance(js, &decoder_class, arguments->new_target, made);
}

/* How many of the last bytes begin a sequence and do not finish it. */
static size_t unfinished_size(const char *bytes, size_t size)
{
    for (size_t tail = 1; tail < MAX_SEQUENCE_BYTES && tail <= size; tail++)
        if (!is_continuation(bytes[size - tail]))
            return sequence_size((unsigned char)bytes[size - tail]) > tail ? tail : 0;
    return 0;
}

static tn_js_value decode_bytes(tn_js *js, decoder *self, const char *bytes, size_t size,
                                bool is_stream)
{
    self->held_size = is_stream ? unfinished_size(bytes, size) : 0;
    size -= self->held_size;
    memcpy(self->held, bytes + size, self->held_size);
    size_t mark_size = strlen(byte_order_mark);
    if (self->has_begun || self->keeps_mark || size < mark_size ||
        memcmp(bytes, byte_order_mark, mark_size) != 0)
        mark_size = 0;
    self->has_begun = is_stream && (self->has_begun || size);
    bytes += mark_size;
    size -= mark_size;
    tn_js_value string = tn_js_sized_string(js, bytes, size);
    if (!self->is_fatal)
        return string;

    /* Only valid bytes come back the same. */
    size_t again_size;
    const char *again = tn_js_to_text(js, string, &again_size);
    if (again && (again_size != size || memcmp(again, bytes, size) != 0))
        return tn_js_throw_error(js, TN_JS_TYPE_ERROR, "The bytes are not valid UTF-8");
    return again ? string : TN_JS_EXCEPTION;
}

static tn_js_value decode(tn_js *js, const tn_js_arguments *arguments)
{
    decoder *self = tn_js_data(js, arguments->this_value, &decoder_class);
    bool is_stream;
    if (!self || !read_switch(js, tn_js_argument(arguments, 1), "stream", &is_stream))
        return TN_JS_EXCEPTION;
    size_t size = 0;
    tn_js_value input = tn_js_argument(arguments, 0);
    const char *bytes = input == TN_JS_UNDEFINED ? "" : tn_js_bytes(js, input, &size);
    if (!bytes || !self->held_size)
        return bytes ? decode_bytes(js, self, bytes, size, is_stream) : TN_JS_EXCEPTION;

    tn_js_value joined = tn_js_new_bytes(js, NULL, self->held_size + size);
    size_t joined_size;
    char *all = tn_js_bytes(js, joined, &joined_size);
    if (!all)
        return TN_JS_EXCEPTION;
    memcpy(mempcpy(all, self->held, self->held_size), bytes, size);
    tn_js_value string = decode_bytes(js, self, all, joined_size, is_stream);
    tn_js_keep_alive(joined);
    return string;
}

static tn_js_value get_fatal(tn_js *js, const tn_js_arguments *arguments)
{
    const decoder *self = tn_js_data(js, arguments->this_value, &decoder_class);
    return self ? tn_js_boolean(self->is_fatal) : TN_JS_EXCEPTION;
}

static tn_js_value get_ignore_bom(tn_js *js, const tn_js_arguments *arguments)
{
    const decoder *self = tn_js_data(js, arguments->this_value, &decoder_class);
    return self ? tn_js_boolean(self->keeps_mark) : TN_JS_EXCEPTION;
}

/* ---- The classes ---- */

static tn_js_value define_class(tn_js *js, tn_js_value global, const tn_js_class *class,
                                tn_js_callback *construct, const method *methods,
                                const method *getters)
{
    tn_js_value constructor = tn_js_new_class(js, class, construct, NULL);
    tn_js_value prototype = define_methods(js, tn_js_get(js, constructor, "prototype"), methods);
    for (; getters->name; getters++)
        prototype = tn_js_define_accessor(
            js, prototype, getters->name,
            tn_js_new_function(js, getters->name, getters->callback, NULL), TN_JS_UNDEFINED);
    return prototype ? tn_js_define(js, global, class->name, constructor) : prototype;
}

tn_js_value define_encoding(tn_js *js, tn_js_value global)
{
    global =
        define_class(js, global, &encoder_class, construct_encoder,
                     (method[]){{"encode", encode, NULL}, {"encodeInto", encode_into, NULL}, {0}},
                     (method[]){{"encoding", get_encoding, NULL}, {0}});
    return define_class(js, global, &decoder_class, construct_decoder,
                        (method[]){{"decode", decode, NULL}, {0}},
                        (method[]){{"encoding", get_encoding, NULL},
                                   {"fatal", get_fatal, NULL},
                                   {"ignoreBOM", get_ignore_bom, NULL},
                                   {0}});
}
