/* A parsed pattern, and what analysis learns of it. */
#ifndef JS_REGEXP_TREE_H
#define JS_REGEXP_TREE_H

#include "regexp/filter.h"
#include "regexp/set.h"

/* No subject is as long, so counts and lengths saturate here. */
enum { JS_REGEXP_UNBOUNDED = INT32_MAX };

typedef enum {
    JS_REGEXP_NODE_CHARACTER, /* exactly `code` */
    JS_REGEXP_NODE_SET,       /* any one member of `set`, which is tidy */
    JS_REGEXP_NODE_START,     /* ^ */
    JS_REGEXP_NODE_END,       /* $ */
    JS_REGEXP_NODE_BOUNDARY,  /* \b, or \B if `is_negated` */
    JS_REGEXP_NODE_BACKREFERENCE,
    /* The rest have children. */
    JS_REGEXP_NODE_SEQUENCE, /* in the order of matching, so reversed in a lookbehind */
    JS_REGEXP_NODE_ALTERNATION,
    JS_REGEXP_NODE_CAPTURE,
    JS_REGEXP_NODE_REPEAT,
    JS_REGEXP_NODE_LOOK,
} js_regexp_node_kind;

/* A node and what follows it can match only at a symbol in `first` + (`pass` & `follow`). */
typedef struct js_regexp_facts {
    js_regexp_filter first;          /* where it may consume something */
    js_regexp_filter pass;           /* where it may match and consume nothing */
    js_regexp_filter follow;         /* where the rest of the pattern may match */
    uint32_t min_length, max_length; /* in units */
    bool has_captures;
    bool may_skip_captures; /* it can match without setting them all */
} js_regexp_facts;

typedef struct js_regexp_node js_regexp_node;
struct js_regexp_node {
    uint8_t kind;
    bool is_backward; /* it reads towards the start of the subject */
    bool is_negated;
    bool is_lazy;
    js_regexp_node *next, *previous;
    union {
        uint32_t code;
        js_regexp_set set;
        struct {
            js_regexp_node *child, *last_child;
            js_regexp_facts *facts;
            uint32_t capture; /* its own or the one referred to; for a repeat, the first inside */
            uint32_t capture_end, min, max; /* of a repeat */
        };
    };
};

typedef struct js_regexp_name {
    js_chars text; /* wide */
    uint32_t capture;
} js_regexp_name;

typedef struct js_regexp_tree {
    js_regexp_node *root;
    uint32_t capture_count;
    uint32_t name_count;
    js_regexp_name *names;
    bool has_backreferences;
} js_regexp_tree;

static inline bool js_regexp_is_one_character(const js_regexp_node *node)
{
    return node->kind <= JS_REGEXP_NODE_SET;
}

/* The members of a node that is one character. `storage` may come to hold them. */
static inline js_regexp_set js_regexp_members(const js_regexp_node *node, js_regexp_range *storage)
{
    if (node->kind == JS_REGEXP_NODE_SET)
        return node->set;
    *storage = (js_regexp_range){node->code, node->code};
    return (js_regexp_set){.ranges = storage, .count = 1};
}

js_regexp_node *js_regexp_new_node(js_regexp_compiler *compiler, js_regexp_node_kind kind,
                                   bool is_backward);

/* `set` is tidy, and closed over case. */
js_regexp_node *js_regexp_new_set(js_regexp_compiler *compiler, js_regexp_set set,
                                  bool is_backward);

/* Matches `code`, and under the flag `i` its equivalents. */
js_regexp_node *js_regexp_new_character(js_regexp_compiler *compiler, uint32_t code,
                                        bool is_backward);

void js_regexp_append(js_regexp_node *parent, js_regexp_node *child);

static inline js_regexp_node *js_regexp_unwrap_only_child(js_regexp_node *node)
{
    return node->child && !node->child->next ? node->child : node;
}

void js_regexp_parse(js_regexp_compiler *compiler, js_chars pattern, js_regexp_tree *tree);

/* Gives `facts` to every node that has children. */
void js_regexp_analyze(js_regexp_compiler *compiler, js_regexp_tree *tree);

/* For any analyzed node. A leaf's `follow` means nothing. */
js_regexp_facts js_regexp_facts_of(const js_regexp_compiler *compiler, const js_regexp_node *node);

/* Where `node` may match, given where what comes after it may. */
js_regexp_filter js_regexp_entry_filter(const js_regexp_compiler *compiler,
                                        const js_regexp_node *node, js_regexp_filter follow);

js_regexp_filter js_regexp_filter_of_set(const js_regexp_set *set);

const js_regexp_program *js_regexp_emit(js_regexp_compiler *compiler, const js_regexp_tree *tree);

#endif
