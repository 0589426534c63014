/* A heap in DevTools' .heapsnapshot format, streamed.
 *
 * The format wants the counts, then the nodes, then the edges, then the strings, so the same walk
 * is made four times, and each time writes one of those. Strings are numbered as the walk meets
 * them. Names that repeat are looked up in a table of bounded size; whatever is not in it gets a
 * new number each time, and so takes no memory.
 */
#include "inspect/writers.h"

#include "gc/identity.h"

#include <errno.h>

enum { NODE_FIELD_COUNT = 5, SYNTHETIC_COUNT = 2 + GC_ROOT_KIND_COUNT };

/* The table may take this much, or this share of the heap. An entry costs its text and about this.
 */
#define NAMES_LEAST_BYTES (4 * TN_MIB)
#define HEAP_BYTES_PER_NAME_BYTE 16
#define NAME_ENTRY_BYTES 80

/* Positions in the lists of the heading. */
enum { NODE_STRING = 2, NODE_OBJECT = 3, NODE_CLOSURE = 5, NODE_NATIVE = 8, NODE_SYNTHETIC = 9 };
enum { EDGE_CONTEXT = 0, EDGE_ELEMENT = 1, EDGE_PROPERTY = 2, EDGE_INTERNAL = 3, EDGE_WEAK = 6 };

static const char heading[] =
    "{\"snapshot\":{\"meta\":{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\",\"edge_"
    "count\"],"
    "\"node_types\":[[\"hidden\",\"array\",\"string\",\"object\",\"code\",\"closure\",\"regexp\","
    "\"number\",\"native\",\"synthetic\",\"concatenated string\",\"sliced string\",\"symbol\","
    "\"bigint\",\"object shape\"],\"string\",\"number\",\"number\",\"number\"],"
    "\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],"
    "\"edge_types\":[[\"context\",\"element\",\"property\",\"internal\",\"hidden\",\"shortcut\","
    "\"weak\"],\"string_or_number\",\"node\"]},";

typedef enum pass { COUNTS, NODES, EDGES, STRINGS } pass;

typedef struct snapshot {
    tn_output *out;
    gc_graph graph;
    tn_map odd_ids;
    tn_catalog names;
    tn_vector name_numbers; /* the string's number, for each of those */
    size_t name_room_bytes;

    pass pass;
    bool has_row;
    size_t string_count, edge_count;
    size_t first_edge; /* of the node in hand */
} snapshot;

static void put_row(snapshot *s, const uint64_t *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tn_put_bytes(s->out, ",", i || s->has_row);
        tn_put_number(s->out, fields[i]);
    }
    tn_put_bytes(s->out, "\n", 1);
    s->has_row = true;
}

static size_t add_string(snapshot *s, const char *text)
{
    if (s->pass == STRINGS) {
        tn_put(s->out, s->string_count ? ",\n" : "");
        tn_put_json(s->out, text);
    }
    return s->string_count++;
}

/* Once a name has been refused, so are all later ones: each walk then finds the same. */
static size_t add_name(snapshot *s, const char *name)
{
    size_t length = strlen(name), entry = tn_catalog_find(&s->names, name, length);
    if (entry) {
        size_t number = ((const uint32_t *)s->name_numbers.items)[entry - 1];
        return number < s->string_count ? number : add_string(s, name);
    }
    uint32_t *number =
        s->pass == COUNTS && s->name_room_bytes ? TN_VECTOR_ADD(&s->name_numbers, uint32_t) : NULL;
    bool is_added = number && tn_catalog_add(&s->names, name, length);
    s->name_room_bytes = is_added ? tn_excess(s->name_room_bytes, length + NAME_ENTRY_BYTES) : 0;
    if (is_added)
        *number = (uint32_t)s->string_count;
    return add_string(s, name);
}

static void add_edge(snapshot *s, uint64_t type, uint64_t name, size_t node)
{
    if (s->pass == EDGES)
        put_row(s, (uint64_t[]){type, name, node * NODE_FIELD_COUNT}, 3);
    s->edge_count++;
}

/* Follows the node's edges. */
static void add_node(snapshot *s, uint64_t type, uint64_t name, uint64_t id, size_t size)
{
    if (s->pass == NODES)
        put_row(
            s,
            (uint64_t[]){type, name, id, tn_min(size, UINT32_MAX), s->edge_count - s->first_edge},
            NODE_FIELD_COUNT);
    s->first_edge = s->edge_count;
}

static size_t node_of(const snapshot *s, const gc_object *object)
{
    return s->pass == EDGES ? SYNTHETIC_COUNT + gc_graph_number(&s->graph, object) : 0;
}

static void add_objects_edge(void *context, const gc_edge *edge)
{
    static const uint8_t types[] = {[GC_EDGE_PROPERTY] = EDGE_PROPERTY,
                                    [GC_EDGE_VARIABLE] = EDGE_CONTEXT,
                                    [GC_EDGE_INTERNAL] = EDGE_INTERNAL,
                                    [GC_EDGE_WEAK] = EDGE_WEAK,
                                    [GC_EDGE_ELEMENT] = EDGE_ELEMENT};
    snapshot *s = context;
    add_edge(s, types[edge->kind],
             edge->kind == GC_EDGE_ELEMENT ? (uint32_t)edge->index : add_name(s, edge->name),
             node_of(s, edge->target));
}

/* DevTools would fold a "hidden" node's size into its owner's, and its name into "(system)". */
static void add_object(void *context, gc_object *object)
{
    static const uint8_t types[] = {[TN_OBJECT_PLAIN] = NODE_OBJECT,
                                    [TN_OBJECT_FUNCTION] = NODE_CLOSURE,
                                    [TN_OBJECT_STRING] = NODE_STRING,
                                    [TN_OBJECT_INTERNAL] = NODE_NATIVE};
    snapshot *s = context;
    if (tn_output_has_failed(s->out))
        return;
    gc_portrait portrait;
    gc_portray(s->graph.gc, object, &portrait, add_objects_edge, s);
    add_node(s, types[portrait.role],
             (portrait.role == TN_OBJECT_STRING ? add_string : add_name)(s, portrait.name),
             s->pass == NODES ? gc_id_of(&s->odd_ids, object) : 0, portrait.size_bytes);
}

static void add_roots_edge(void *context, gc_object *object)
{
    snapshot *s = context;
    add_edge(s, EDGE_ELEMENT, s->edge_count - s->first_edge + 1, node_of(s, object));
}

/* The nodes that are no objects have even ids. */
static void walk(snapshot *s, pass next)
{
    s->pass = next;
    s->has_row = false;
    s->string_count = s->edge_count = s->first_edge = 0;
    add_edge(s, EDGE_ELEMENT, 1, 1);
    add_node(s, NODE_SYNTHETIC, add_name(s, ""), 2, 0);
    for (size_t kind = 0; kind < GC_ROOT_KIND_COUNT; kind++)
        add_edge(s, EDGE_ELEMENT, kind + 1, 2 + kind);
    add_node(s, NODE_SYNTHETIC, add_name(s, "(GC roots)"), 4, 0);
    for (gc_root_kind kind = 0; kind < GC_ROOT_KIND_COUNT; kind++) {
        gc_graph_visit_roots(&s->graph, kind, add_roots_edge, s);
        add_node(s, NODE_SYNTHETIC, add_name(s, gc_root_names[kind]), 6 + 2 * (uint64_t)kind, 0);
    }
    gc_graph_visit(&s->graph, add_object, s);
}

static void put_all(snapshot *s)
{
    size_t node_count = SYNTHETIC_COUNT + s->graph.object_count;
    walk(s, COUNTS);
    if (tn_max(node_count * NODE_FIELD_COUNT, s->string_count) > UINT32_MAX)
        tn_output_fail(s->out, EOVERFLOW);
    tn_put(s->out, heading);
    tn_put_format(s->out, "\"node_count\":%zu,\"edge_count\":%zu},\n\"nodes\":[", node_count,
                  s->edge_count);
    walk(s, NODES);
    tn_put(s->out, "],\n\"edges\":[");
    walk(s, EDGES);
    tn_put(s->out, "],\n\"strings\":[");
    walk(s, STRINGS);
    tn_put(s->out, "]}\n");
}

void tn_put_snapshot(tn_output *out, tn_gc *gc)
{
    snapshot s = {.out = out,
                  .name_room_bytes =
                      tn_max(NAMES_LEAST_BYTES, gc->stats.live_bytes / HEAP_BYTES_PER_NAME_BYTE)};
    bool is_open = gc_graph_open(&s.graph, gc);
    if (is_open && s.graph.object_count > UINT32_MAX / NODE_FIELD_COUNT)
        tn_output_fail(out, EOVERFLOW);
    else if (is_open && gc_ids_assign(&s.graph, &s.odd_ids))
        put_all(&s);
    else
        tn_output_fail(out, ENOMEM);
    gc_graph_close(&s.graph);
    tn_map_destroy(&s.odd_ids);
    tn_catalog_destroy(&s.names);
    tn_vector_destroy(&s.name_numbers);
}
