/* A shadow of a collected heap's object graph, in memory that the collector cannot see.
 *
 * Each object has a node, with a shadow of each of its words. A node does not know where its object
 * is: a program finds both together by walking from a root, and so does model_compare.
 *
 * A weak word may be found cleared at any time. Its target has then died, and must never be found
 * again by any path. Nothing in the model is a safepoint, and threads that share one take its lock.
 */
#ifndef TESTS_GC_MODEL_H
#define TESTS_GC_MODEL_H

#include <pthread.h>

#include "shape.h"

/* The real word is `bits`, with the address of the object of `target` if there is one. */
typedef struct model_word {
    uint64_t bits;
    struct model_node *target;
    bool is_void; /* its key has died, and it has not been written since */
} model_word;

typedef struct model_node {
    struct model_node *next; /* among all nodes */
    const tn_type_spec *shape;
    size_t size;
    const char *found_at; /* during a comparison; otherwise NULL */
    uint64_t hash;        /* 0 until it is asked for */
    const void *fixed_at; /* where it was born, if it may never move */
    bool has_died;
    model_word words[];
} model_node;

/* An object and its node, or two NULLs. In a local variable, it pins the object. */
typedef struct model_object {
    model_node *node;
    void *address;
} model_object;

enum { MODEL_ROOT_COUNT = 32 };

/* Words from which the graph is reached. The owner registers `slots`, or pins their objects. */
typedef struct model_roots {
    struct model_roots *next;
    uint64_t slots[MODEL_ROOT_COUNT];
    model_word words[MODEL_ROOT_COUNT];
} model_roots;

typedef struct model {
    pthread_mutex_t lock;
    model_node *nodes;
    model_roots *roots;
    size_t live_bytes; /* at the last comparison, headers included */
    size_t peak_live_bytes;
    char fault[200];
} model;

/* Frees the nodes and the roots. */
void model_free(model *graph);

model_roots *model_add_roots(model *graph);

/* Gives a new object a node, all of whose words are zero. */
model_object model_adopt(model *graph, void *address, const tn_type_spec *shape, size_t size);

/* Returns what `slot`, whose shadow is `word`, refers to. */
model_object model_follow(const model_word *word, uint64_t slot);

/* Returns word `index` of `holder`, after telling the model of any death that it shows. */
uint64_t model_read(tn_mutator *mutator, model_object holder, size_t index);

/* Makes `word` refer to `target`, and returns what the real slot is to hold. */
uint64_t model_point(model_word *word, uint64_t bits, model_object target);

/* Returns whether the objects reachable from the roots match their nodes one to one, in type, size
 * and every byte, and none overlap; if not, `fault` says why. Frees the unreachable nodes. */
bool model_compare(model *graph, tn_mutator *mutator);

#endif
