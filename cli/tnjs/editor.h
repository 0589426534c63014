/* Reading lines at the prompt: with libedit on a terminal, and otherwise plainly. */
#ifndef TNJS_EDITOR_H
#define TNJS_EDITOR_H

#include <tenure/js.h>

/* Does what is due while the user types. Returns the nanoseconds until more is, or -1. */
typedef int64_t editor_idle(tn_js *js);

typedef struct editor editor;

/* Ends the process if memory runs out. */
editor *editor_open(editor_idle *idle, tn_js *js);

void editor_close(editor *self);

/* Returns a line, valid until the next call; or NULL at the end of the input, or with
 * `*is_cancelled` after Ctrl-C. */
const char *editor_read(editor *self, const char *prompt, bool *is_cancelled);

#endif
