/* A large splay tree whose entries are replaced at random, so that old objects die and old links
 * change all the time. */
#include "gc/driver.h"
#include "gc/tree.h"

enum { KEYS = 200000, OPERATIONS = 400000, PAYLOAD_DEPTH = 4, SERIAL_BITS = 20 };

static void set_child(struct entry *parent, int side, struct entry *child)
{
    store(parent, &parent->child[side], child);
}

/* Top-down: returns the new root, which has `key` or else a neighbour of it. `scratch` collects
 * the entries passed on the way down, the greater on side 0 and the lesser on side 1. */
static struct entry *splay(struct entry *scratch, struct entry *root, uint64_t key)
{
    struct entry *last[2] = {scratch, scratch};
    while (key != root->key) {
        int side = key > root->key;
        struct entry *next = root->child[side];
        if (next && key != next->key && (key > next->key) == side) {
            set_child(root, side, next->child[!side]);
            set_child(next, !side, root);
            root = next;
            next = root->child[side];
        }
        if (!next)
            break;
        set_child(last[side], side, root);
        last[side] = root;
        root = next;
    }
    for (int side = 0; side < 2; side++) {
        set_child(last[side], side, root->child[!side]);
        set_child(root, !side, scratch->child[side]);
    }
    return root;
}

static struct entry *entry_create(uint64_t key, struct node *payload)
{
    struct entry *entry = new_entry();
    set_child(entry, 0, NULL);
    set_child(entry, 1, NULL);
    store(entry, &entry->payload, payload);
    entry->key = key;
    return entry;
}

/* Adds `key`, which is absent, and returns the new root. */
static struct entry *insert(struct entry *scratch, struct entry *root, uint64_t key)
{
    struct entry *entry = entry_create(key, tree_create(PAYLOAD_DEPTH, key));
    if (root) {
        root = splay(scratch, root, key);
        int side = key > root->key;
        set_child(entry, side, root->child[side]);
        set_child(entry, !side, root);
        set_child(root, side, NULL);
    }
    return entry;
}

/* Releases `root`, and returns the tree that its children make. */
static struct entry *remove_root(struct entry *scratch, struct entry *root)
{
    struct entry *rest = root->child[1];
    if (root->child[0]) {
        rest = splay(scratch, root->child[0], root->key);
        set_child(rest, 1, root->child[1]);
    }
    release(root);
    return rest;
}

/* The serial number makes each key unique. */
static uint64_t next_key(uint64_t *random, uint64_t serial)
{
    return random_below(random, 1 << 30) << SERIAL_BITS | serial;
}

static uint64_t work(struct stall *stall)
{
    uint64_t random = 1;
    uint64_t *keys = new_words(KEYS);
    struct entry *scratch = entry_create(0, NULL);
    struct entry *root = NULL;
    for (size_t i = 0; i < KEYS; i++) {
        keys[i] = next_key(&random, i);
        root = insert(scratch, root, keys[i]);
    }

    uint64_t checksum = 0;
    operations_begin(stall);
    for (uint64_t i = 0; i < OPERATIONS; i++) {
        size_t victim = random_below(&random, KEYS);
        root = splay(scratch, root, keys[victim]);
        checksum += tree_consume(root->payload);
        root = remove_root(scratch, root);
        keys[victim] = next_key(&random, KEYS + i);
        root = insert(scratch, root, keys[victim]);
        operation_end(stall);
    }
    operations_finish(stall);
    return checksum;
}
