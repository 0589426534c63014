/* The option table: each environment variable, its `tenure run` flag and its documentation. */
#ifndef TN_BASE_OPTIONS_H
#define TN_BASE_OPTIONS_H

#include "base/bits.h"

typedef enum tn_option_form {
    TN_FORM_SWITCH,
    TN_FORM_COUNT,
    TN_FORM_SIZE,
    TN_FORM_CHOICE
} tn_option_form;

/* In the order of each option's `choices`. */
enum { TN_CAGES_OFF, TN_CAGES_ON, TN_CAGES_REQUIRED };
enum { TN_DEBUG_HEAP_OFF, TN_DEBUG_HEAP_AUTO, TN_DEBUG_HEAP_SYSTEM, TN_DEBUG_HEAP_GUARD };

#define TN_PAUSE_GOAL_MOST_US 10000000

/* X(name after TENURE_, flag after --, form, default as typed, documentation, further fields) */
#define TN_OPTIONS(X)                                                                              \
    X(STATS, "stats", SWITCH, "0", "Print the counts and the memory held at exit.")                \
    X(LIMIT, "limit", SIZE, "0", "Fail allocations that would take the process past this.",        \
      .least = TN_MIB, .allows_zero = true)                                                        \
    X(HUGE_PAGES, "huge-pages", SWITCH, "1", "Use huge pages for the dense parts of large heaps.", \
      .is_live = true)                                                                             \
    X(CLEANER, "cleaner", SWITCH, "0", "Start a thread that returns idle memory.")                 \
    X(CLEANER_PERIOD, "cleaner-period", COUNT, "5000", "Milliseconds between cleanings.",          \
      .least = 1, .is_live = true)                                                                 \
    X(CLEANER_CHUNKS, "cleaner-chunks", COUNT, "5", "Chunks of each size that a cleaning keeps.",  \
      .is_live = true)                                                                             \
    X(CAGES, "cages", CHOICE, "on", "Whether to reserve cages, and whether failing to is fatal.",  \
      .choices = "off, on or required", .is_live = true)                                           \
    X(CAGE_SIZE, "cage-size", SIZE, "32G", "The size of each cage, rounded up to a power of two.", \
      .least = 16 * TN_MIB, .is_live = true)                                                       \
    X(DEBUG_HEAP, "debug-heap", CHOICE, "auto", "Check heap blocks, or let a checker see them.",   \
      .choices = "off, auto, system or guard")                                                     \
    X(LEAKS, "leaks", SWITCH, "0", "List the blocks left at exit. Implies the guard heap.")        \
    X(QUARANTINE, "quarantine", SIZE, "64M", "Freed bytes that each guard heap holds back.",       \
      .is_live = true)                                                                             \
    X(THREADS, "threads", COUNT, "0", "Threads that share a collection; 0 follows the cores.",     \
      .is_live = true)                                                                             \
    X(GC_PAUSE_GOAL, "gc-pause-goal", COUNT, "1000",                                               \
      "Microseconds that a collector's pause should take; 0 for throughput.", .least = 50,         \
      .most = TN_PAUSE_GOAL_MOST_US, .allows_zero = true, .is_live = true)                         \
    X(GC_STRESS_SLICES, "gc-stress-slices", SWITCH, "0",                                           \
      "Take a slice of marking at every allocation.", .is_live = true)                             \
    X(GC_STRESS, "gc-stress", COUNT, "0",                                                          \
      "Collect before every Nth allocation, moving all that may move.", .is_live = true)           \
    X(GC_VERIFY, "gc-verify", SWITCH, "0", "Verify a collected heap around each collection.",      \
      .is_live = true)

typedef enum tn_option {
#define X(name, ...) TN_OPTION_##name,
    TN_OPTIONS(X)
#undef X
        TN_OPTION_COUNT
} tn_option;

typedef struct tn_option_spec {
    const char *variable;
    const char *flag;
    tn_option_form form;
    const char *initial;
    const char *help;
    const char *choices; /* as "a, b or c"; the value is the word's position */
    size_t least;
    size_t most;      /* of a count; 0 for no bound */
    bool allows_zero; /* though it is below `least` */
    bool is_live;     /* is read at each use, and so tn_set_option can change it */
} tn_option_spec;

extern const tn_option_spec tn_option_specs[TN_OPTION_COUNT];

/* Parses `text` into `value`. Returns NULL, or else what was expected, as a phrase. */
const char *tn_option_parse(tn_option option, const char *text, size_t *value);

/* Reads the environment. A bad value or an unknown name gets a message, and changes nothing. */
void tn_options_load(void);

/* The default until tn_options_load has run. */
size_t tn_option_get(tn_option option);

#endif
