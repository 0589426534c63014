/* A report's sections and tables, as text or as JSON. A title is a key too, with _ for each blank.
 */
#ifndef TN_INSPECT_SHEET_H
#define TN_INSPECT_SHEET_H

#include "inspect/output.h"

typedef struct tn_sheet {
    tn_output *out;
    bool is_json;
    bool has_sibling; /* in JSON: a comma is due */
    const char *label, *columns;
} tn_sheet;

/* A list of sections, each of which has a name and tables. */
void tn_sheet_open_list(tn_sheet *sheet, const char *title);
void tn_sheet_open_section(tn_sheet *sheet, const char *noun, const char *name);
void tn_sheet_close_section(tn_sheet *sheet);

/* `columns` are words with blanks between, and `label` names the text that each row has besides.
 * "start" and "end" are addresses, and "depth" indents the label. */
void tn_sheet_open_table(tn_sheet *sheet, const char *title, const char *columns,
                         const char *label);
void tn_sheet_row(tn_sheet *sheet, const char *label, const uint64_t *numbers);

#define TN_SHEET_ROW(sheet, label, ...) tn_sheet_row(sheet, label, (const uint64_t[]){__VA_ARGS__})

/* Ends a list or a table. */
void tn_sheet_close(tn_sheet *sheet);

#endif
