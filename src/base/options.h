/* The option table: each environment variable, its `tenure run` flag and its documentation. */
#ifndef TN_BASE_OPTIONS_H
#define TN_BASE_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum tn_option_form { TN_FORM_SWITCH, TN_FORM_COUNT } tn_option_form;

/* X(name after TENURE_, flag after --, form, default, documentation) */
#define TN_OPTIONS(X)                                                                            \
    X(STATS, "stats", SWITCH, 0, "Print the memory held by each heap at exit.")                  \
    X(HUGE_PAGES, "huge-pages", SWITCH, 1, "Use huge pages for the dense parts of large heaps.") \
    X(GC_STRESS, "gc-stress", COUNT, 0,                                                          \
      "Collect before every Nth allocation, moving all that may move.")                          \
    X(GC_VERIFY, "gc-verify", SWITCH, 0, "Verify a collected heap around each collection.")

typedef enum tn_option {
#define X(name, flag, form, initial, help) TN_OPTION_##name,
    TN_OPTIONS(X)
#undef X
        TN_OPTION_COUNT
} tn_option;

typedef struct tn_option_spec {
    const char *variable;
    const char *flag;
    tn_option_form form;
    size_t initial;
    const char *help;
} tn_option_spec;

extern const tn_option_spec tn_option_specs[TN_OPTION_COUNT];

/* Parses `text` into `value`. Returns NULL, or else what was expected, as a phrase. */
const char *tn_option_parse(tn_option option, const char *text, size_t *value);

/* Reads the environment. A bad value gets a message and keeps the default. */
void tn_options_load(void);

/* The default until tn_options_load has run. */
size_t tn_option_get(tn_option option);

#endif
