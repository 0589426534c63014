/* The option table: each environment variable, its `tenure run` flag and its documentation. */
#ifndef TN_BASE_OPTIONS_H
#define TN_BASE_OPTIONS_H

#include "base/attributes.h"
#include "base/bits.h"

typedef enum tn_option_form {
    TN_FORM_SWITCH,
    TN_FORM_COUNT,
    TN_FORM_SIZE,
    TN_FORM_CHOICE,
    TN_FORM_SIGNAL,
    TN_FORM_TEXT, /* in these two, a word for a switch's state is no text, and a blank one is off */
    TN_FORM_SWITCH_OR_TEXT
} tn_option_form;

enum { TN_TEXT_OFF, TN_TEXT_ON, TN_TEXT_GIVEN };

/* In the order of each option's `choices`. */
enum { TN_CAGES_OFF, TN_CAGES_ON, TN_CAGES_REQUIRED };
enum { TN_DEBUG_HEAP_OFF, TN_DEBUG_HEAP_AUTO, TN_DEBUG_HEAP_SYSTEM, TN_DEBUG_HEAP_GUARD };

#define TN_PAUSE_GOAL_MOST_US 10000000

/* X(name after TENURE_, flag after --, form, default as typed and as parsed, documentation,
 * further fields) */
#define TN_OPTIONS(X)                                                                             \
    X(STATS, "stats", SWITCH, "0", 0, "Print the counts and the memory held at exit.")            \
    X(HEAP_REPORT, "heap-report", SWITCH_OR_TEXT, "0", 0,                                         \
      "Report on all the heaps at exit. In JSON for FILE.json, or for the word json.",            \
      .noun = "FILE", .is_live = true)                                                            \
    X(GC_LOG, "gc-log", SWITCH_OR_TEXT, "0", 0, "Write a line for each collection.",              \
      .noun = "FILE", .is_live = true)                                                            \
    X(HEAP_SNAPSHOT, "heap-snapshot", TEXT, "", 0,                                                \
      "Write a collected heap for DevTools, at its end and at its limit.", .noun = "FILE",        \
      .is_live = true)                                                                            \
    X(WHY_ALIVE, "why-alive", SWITCH_OR_TEXT, "0", 0,                                             \
      "Say at a collected heap's end which types retain most, and what keeps a TYPE.",            \
      .noun = "TYPE", .is_live = true)                                                            \
    X(HEAP_PROFILE, "heap-profile", TEXT, "", 0,                                                  \
      "Sample allocations, and write them for pprof at exit.", .noun = "FILE", .is_live = true)   \
    X(PROFILE_PERIOD, "profile-period", SIZE, "2M", 2 * TN_MIB,                                   \
      "Allocated bytes for each sample.", .least = 1, .most = TN_GIB, .is_live = true)            \
    X(TRACE, "trace", TEXT, "", 0, "Write events for Perfetto and for `tenure report`.",          \
      .noun = "FILE", .is_live = true)                                                            \
    X(REPORT_SIGNAL, "report-signal", SIGNAL, "0", 0,                                             \
      "Write the report, and any profile and snapshot, on this signal.", .is_live = true)         \
    X(LIMIT, "limit", SIZE, "0", 0, "Fail allocations that would take the process past this.",    \
      .least = TN_MIB, .allows_zero = true)                                                       \
    X(HUGE_PAGES, "huge-pages", SWITCH, "1", 1,                                                   \
      "Use huge pages for the dense parts of large heaps.", .is_live = true)                      \
    X(CLEANER, "cleaner", SWITCH, "0", 0, "Start a thread that returns idle memory.")             \
    X(CLEANER_PERIOD, "cleaner-period", COUNT, "5000", 5000, "Milliseconds between cleanings.",   \
      .least = 1, .is_live = true)                                                                \
    X(CLEANER_CHUNKS, "cleaner-chunks", COUNT, "5", 5,                                            \
      "Chunks of each size that a cleaning keeps.", .is_live = true)                              \
    X(CAGES, "cages", CHOICE, "on", TN_CAGES_ON,                                                  \
      "Whether to reserve cages, and whether failing to is fatal.",                               \
      .choices = "off, on or required", .is_live = true)                                          \
    X(CAGE_SIZE, "cage-size", SIZE, "32G", 32 * TN_GIB,                                           \
      "The size of each cage, rounded up to a power of two.", .least = 16 * TN_MIB,               \
      .is_live = true)                                                                            \
    X(DEBUG_HEAP, "debug-heap", CHOICE, "auto", TN_DEBUG_HEAP_AUTO,                               \
      "Check heap blocks, or let a checker see them.", .choices = "off, auto, system or guard")   \
    X(LEAKS, "leaks", SWITCH, "0", 0, "List the blocks left at exit. Implies the guard heap.")    \
    X(QUARANTINE, "quarantine", SIZE, "64M", 64 * TN_MIB,                                         \
      "Freed bytes that each guard heap holds back.", .is_live = true)                            \
    X(THREADS, "threads", COUNT, "0", 0, "Threads that share a collection; 0 follows the cores.", \
      .is_live = true)                                                                            \
    X(GC_PAUSE_GOAL, "gc-pause-goal", COUNT, "1000", 1000,                                        \
      "Microseconds that a collector's pause should take; 0 for throughput.", .least = 50,        \
      .most = TN_PAUSE_GOAL_MOST_US, .allows_zero = true, .is_live = true)                        \
    X(GC_STRESS_SLICES, "gc-stress-slices", SWITCH, "0", 0,                                       \
      "Take a slice of marking at every allocation.", .is_live = true)                            \
    X(GC_STRESS, "gc-stress", COUNT, "0", 0,                                                      \
      "Collect before every Nth allocation, moving all that may move.", .is_live = true)          \
    X(GC_VERIFY, "gc-verify", SWITCH, "0", 0, "Verify a collected heap around each collection.",  \
      .is_live = true)

typedef enum tn_option {
#define X(name, ...) TN_OPTION_##name,
    TN_OPTIONS(X)
#undef X
        TN_OPTION_COUNT
} tn_option;

/* It has no pointers, which the loader would relocate in every process. */
typedef struct tn_option_spec {
    char variable[32];
    char flag[24];
    char initial[8];
    char help[104];
    char choices[32]; /* as "a, b or c"; the value is the word's position */
    char noun[8];     /* what a text is, for the help */
    tn_option_form form;
    size_t least;
    size_t most;      /* 0 for no bound */
    bool allows_zero; /* though it is below `least` */
    bool is_live;     /* is read at each use, and so tn_set_option can change it */
} tn_option_spec;

extern const tn_option_spec tn_option_specs[TN_OPTION_COUNT];

/* Parses `text` into `value`. Returns NULL, or else what was expected, as a phrase. */
const char *tn_option_parse(tn_option option, const char *text, size_t *value);

/* Hears of each option that is set, since texts are not kept here. `entry` is the option's place in
 * `environ`, or NULL if tn_set_option set it. */
typedef void tn_option_listener(tn_option option, const char *text, char **entry);
extern TN_HIDDEN tn_option_listener *tn_options_listener;

/* Reads the environment. A bad value or an unknown name gets a message, and changes nothing. */
void tn_options_load(void);

extern TN_HIDDEN size_t tn_option_values[TN_OPTION_COUNT];

/* The default until tn_options_load has run. */
static inline size_t tn_option_get(tn_option option)
{
    return TN_PEEK(tn_option_values[option]);
}

#endif
