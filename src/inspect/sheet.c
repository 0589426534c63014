#include "inspect/sheet.h"

#include <inttypes.h>
#include <string.h>

enum { WIDTH = 15, MOST_INDENTS = 20 };

static void separate(tn_sheet *sheet)
{
    tn_put(sheet->out, sheet->has_sibling ? ",\n" : "\n");
    sheet->has_sibling = true;
}

static void open_array(tn_sheet *sheet, const char *title)
{
    separate(sheet);
    tn_put(sheet->out, "\"");
    for (; *title; title++)
        tn_put_bytes(sheet->out, *title == ' ' ? "_" : title, 1);
    tn_put(sheet->out, "\": [");
    sheet->has_sibling = false;
}

void tn_sheet_open_list(tn_sheet *sheet, const char *title)
{
    if (sheet->is_json)
        open_array(sheet, title);
}

void tn_sheet_close(tn_sheet *sheet)
{
    tn_put(sheet->out, sheet->is_json ? "]" : "");
    sheet->has_sibling = true;
}

void tn_sheet_open_section(tn_sheet *sheet, const char *noun, const char *name)
{
    if (sheet->is_json) {
        separate(sheet);
        tn_put(sheet->out, "{\"name\": ");
        tn_put_json(sheet->out, name);
    } else {
        tn_put_format(sheet->out, "\n==== %s ", noun);
        tn_put_name(sheet->out, name);
        tn_put(sheet->out, "\n");
    }
}

void tn_sheet_close_section(tn_sheet *sheet)
{
    tn_put(sheet->out, sheet->is_json ? "}" : "");
}

/* Returns the length of the next word, which `*at` is moved to. */
static int next_word(const char **at, int last_length)
{
    *at += last_length + ((*at)[last_length] == ' ');
    return (int)strcspn(*at, " ");
}

static bool is_word(const char *at, int length, const char *word)
{
    return (size_t)length == strlen(word) && !strncmp(at, word, (size_t)length);
}

void tn_sheet_open_table(tn_sheet *sheet, const char *title, const char *columns, const char *label)
{
    sheet->columns = columns;
    sheet->label = label;
    if (sheet->is_json) {
        open_array(sheet, title);
        return;
    }
    tn_put_format(sheet->out, "\n%c%s\n", *title - 'a' + 'A', title + 1);
    for (int length = 0; (length = next_word(&columns, length));)
        if (!is_word(columns, length, "depth"))
            tn_put_format(sheet->out, "%*.*s", WIDTH, length, columns);
    tn_put_format(sheet->out, "  %s\n", label);
}

void tn_sheet_row(tn_sheet *sheet, const char *label, const uint64_t *numbers)
{
    tn_output *out = sheet->out;
    size_t depth = 0;
    if (sheet->is_json) {
        separate(sheet);
        tn_put_format(out, "{\"%s\": ", sheet->label);
        tn_put_json(out, label);
    }
    const char *column = sheet->columns;
    for (int length = 0; (length = next_word(&column, length)); numbers++) {
        bool is_address = is_word(column, length, "start") || is_word(column, length, "end");
        if (sheet->is_json)
            tn_put_format(out, is_address ? ", \"%.*s\": \"%#" PRIx64 "\"" : ", \"%.*s\": %" PRIu64,
                          length, column, *numbers);
        else if (is_address)
            tn_put_format(out, "%#*" PRIx64, WIDTH, *numbers);
        else if (is_word(column, length, "depth"))
            depth = tn_min(*numbers, MOST_INDENTS);
        else
            tn_put_grouped(out, *numbers, WIDTH);
    }
    if (!sheet->is_json) {
        tn_put_format(out, "  %*s", (int)depth * 2, "");
        tn_put_name(out, label);
    }
    tn_put(out, sheet->is_json ? "}" : "\n");
}
