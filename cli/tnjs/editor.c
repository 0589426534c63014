/* libedit is loaded only now, since it and its libraries would slow the start of every script. */
#include "editor.h"
#include "shell.h"

#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

enum { HISTORY_LINES = 1000 };

#define FUNCTIONS(X) \
    X(el_init) X(el_end) X(el_set) X(el_gets) X(history_init) X(history_end) X(history)

struct editor {
#define X(name) __typeof__(name) *name;
    FUNCTIONS(X)
#undef X
    EditLine *line_editor; /* NULL if lines are read plainly */
    History *lines;
    char *history_path; /* or NULL */

    editor_idle *idle;
    tn_js *js;
    const char *prompt;
    bool is_cancelled;
    char *plain_line;
    size_t plain_capacity;
};

/* A process has one terminal. libedit's callbacks find it here. */
static editor the_editor;

static const char *give_prompt(EditLine *line_editor)
{
    (void)line_editor;
    return the_editor.prompt;
}

/* As read, but timers run while it waits. */
static ssize_t read_byte(editor *self, char *byte)
{
    int ready;
    do
        ready = wait_for(self->js, STDIN_FILENO, self->idle(self->js));
    while (!ready);
    self->is_cancelled = ready < 0;
    return ready < 0 ? -1 : read(STDIN_FILENO, byte, 1);
}

static int read_character(EditLine *line_editor, wchar_t *character)
{
    (void)line_editor;
    mbstate_t state = {0};
    for (;;) {
        char byte;
        ssize_t count = read_byte(&the_editor, &byte);
        if (count <= 0)
            return (int)count;
        size_t used = mbrtowc(character, &byte, 1, &state);
        if (used == (size_t)-1)
            *character = 0xfffd;
        if (used != (size_t)-2)
            return 1;
    }
}

static void start_libedit(editor *self)
{
    void *library = dlopen("libedit.so.2", RTLD_NOW);
    if (!library) {
        warnx("no line editing: %s", dlerror());
        return;
    }
#define X(name) self->name = (__typeof__(name) *)dlsym(library, #name);
    FUNCTIONS(X)
#undef X
    setlocale(LC_CTYPE, "C.UTF-8");
    self->line_editor = self->el_init("tnjs", stdin, stdout, stderr);
    self->lines = self->history_init();
    if (!self->line_editor || !self->lines)
        errx(EXIT_FAILURE, "out of memory");
    HistEvent event;
    self->history(self->lines, &event, H_SETSIZE, HISTORY_LINES);
    self->history(self->lines, &event, H_SETUNIQUE, 1);
    const char *home = getenv("HOME");
    if (!home || asprintf(&self->history_path, "%s/.tnjs_history", home) < 0)
        self->history_path = NULL;
    else
        self->history(self->lines, &event, H_LOAD, self->history_path);
    self->el_set(self->line_editor, EL_EDITOR, "emacs");
    self->el_set(self->line_editor, EL_PROMPT, give_prompt);
    self->el_set(self->line_editor, EL_HIST, self->history, self->lines);
    self->el_set(self->line_editor, EL_GETCFN, read_character);
}

editor *editor_open(editor_idle *idle, tn_js *js)
{
    the_editor = (editor){.idle = idle, .js = js};
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        start_libedit(&the_editor);
    return &the_editor;
}

void editor_close(editor *self)
{
    if (self->line_editor) {
        self->el_end(self->line_editor);
        self->history_end(self->lines);
    }
    free(self->history_path);
    free(self->plain_line);
}

static void *get_line(void *context)
{
    editor *self = context;
    errno = 0;
    return getline(&self->plain_line, &self->plain_capacity, stdin) >= 0 ? self->plain_line : NULL;
}

static const char *read_plainly(editor *self)
{
    self->idle(self->js);
    if (isatty(STDIN_FILENO))
        fputs(self->prompt, stderr);
    if (tn_gc_blocking(mutator_of(self->js), get_line, self))
        return self->plain_line;
    self->is_cancelled = errno == EINTR;
    clearerr(stdin);
    return NULL;
}

/* The history is saved line by line, because the next may end the process. */
static const char *read_edited(editor *self)
{
    int count;
    /* For keys typed as soon as the prompt shows. */
    self->el_set(self->line_editor, EL_PREP_TERM, 1);
    const char *line = self->el_gets(self->line_editor, &count);
    if (!line || count <= 0) {
        putchar('\n');
        return NULL;
    }
    HistEvent event;
    if (line[strspn(line, " \t\n")])
        self->history(self->lines, &event, H_ENTER, line);
    if (self->history_path)
        self->history(self->lines, &event, H_SAVE, self->history_path);
    return line;
}

const char *editor_read(editor *self, const char *prompt, bool *is_cancelled)
{
    self->prompt = prompt;
    self->is_cancelled = false;
    const char *line = self->line_editor ? read_edited(self) : read_plainly(self);
    *is_cancelled = self->is_cancelled;
    return line;
}
