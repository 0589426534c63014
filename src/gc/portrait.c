#include "gc/portrait.h"

#include "base/text.h"
#include "gc/layout.h"

/* A slot further into an object than this has its plain edge beside any that it is given. */
#define MARKED_WORDS 4096

struct tn_namer {
    tn_gc *gc;
    gc_object *object;
    const gc_type *type;
    gc_portrait *portrait;
    gc_edge_visitor *visit;
    void *context;
    bool is_weak;      /* the slots that are being visited */
    size_t word_count; /* that `named` covers */
    uint64_t named[MARKED_WORDS / 64];
};

static size_t word_of(const tn_namer *namer, const void *slot)
{
    return ((uintptr_t)slot - (uintptr_t)namer->object) / GC_WORD;
}

void tn_name_object(tn_namer *namer, tn_object_role role, const char *name, size_t external_bytes)
{
    gc_portrait *portrait = namer->portrait;
    portrait->role = (unsigned)role <= TN_OBJECT_INTERNAL ? role : TN_OBJECT_PLAIN;
    portrait->size_bytes = gc_footprint(gc_header(namer->object)) + external_bytes;
    if (name)
        tn_text_cut(portrait->name, sizeof portrait->name, name);
}

static void add_named(tn_namer *namer, const void *slot, gc_edge edge)
{
    if (!namer->visit || !edge.target || gc_find_old_object(namer->gc, edge.target) != edge.target)
        return;
    if (word_of(namer, slot) < namer->word_count)
        tn_bitmap_set(namer->named, word_of(namer, slot));
    namer->visit(namer->context, &edge);
}

void tn_name_slot(tn_namer *namer, const void *slot, const void *target, tn_slot_role role,
                  const char *name)
{
    gc_edge_kind kind = (unsigned)role <= TN_SLOT_INTERNAL ? (gc_edge_kind)role : GC_EDGE_PROPERTY;
    add_named(namer, slot,
              (gc_edge){.kind = kind, .name = name ? name : "", .target = (gc_object *)target});
}

void tn_name_element(tn_namer *namer, const void *slot, const void *target, size_t index)
{
    add_named(namer, slot,
              (gc_edge){.kind = GC_EDGE_ELEMENT, .index = index, .target = (gc_object *)target});
}

static void add_unnamed(void *context, gc_slot slot)
{
    tn_namer *namer = context;
    const gc_type *type = namer->type;
    gc_edge edge = {.target = gc_slot_target(namer->gc->tags, slot)};
    size_t word = word_of(namer, slot.at), fixed_bytes = tn_impl_size(type->header);
    if (!edge.target || (word < namer->word_count && tn_bitmap_test(namer->named, word)))
        return;

    char number[TN_DECIMAL_BYTES + 1];
    if (word >= gc_word_count(gc_header(namer->object)) - 1) {
        edge.name = "(traced)";
    } else if (word * GC_WORD >= fixed_bytes) {
        edge.index = (word * GC_WORD - fixed_bytes) / tn_max(type->element_bytes, 1);
        edge.name = namer->is_weak ? tn_decimal(number, edge.index) : NULL;
    } else if (!(edge.name = gc_slot_name(type, word))) {
        char *offset = tn_decimal(number + 1, word * GC_WORD) - 1;
        *offset = '+';
        edge.name = offset;
    }
    edge.kind = namer->is_weak           ? GC_EDGE_WEAK
                : !edge.name             ? GC_EDGE_ELEMENT
                : namer->gc->name_object ? GC_EDGE_INTERNAL
                                         : GC_EDGE_PROPERTY;
    namer->visit(namer->context, &edge);
}

void gc_portray(tn_gc *gc, gc_object *object, gc_portrait *portrait, gc_edge_visitor *visit,
                void *context)
{
    uint64_t header = gc_header(object);
    tn_namer namer;
    namer.gc = gc;
    namer.object = object;
    namer.type = gc_types_find(&gc->types, header);
    namer.portrait = portrait;
    namer.visit = visit;
    namer.context = context;
    namer.is_weak = false;
    namer.word_count = gc->name_object ? tn_min(gc_word_count(header) - 1, MARKED_WORDS) : 0;
    memset(namer.named, 0, tn_round_up(namer.word_count, 64) / 8);
    tn_name_object(&namer, TN_OBJECT_PLAIN, namer.type->name, 0);
    if (gc->name_object)
        gc->name_object(&namer, object, gc->naming_context);
    if (!visit || !(header & GC_TRACED))
        return;

    const gc_layout *layout = namer.type->layout;
    if (!layout) {
        gc_visit_plain(namer.type, object, header, add_unnamed, &namer);
        return;
    }
    gc_layout_visit(layout, gc_whole(object), GC_STRONG | GC_DEPENDENT, add_unnamed, &namer);
    namer.is_weak = true;
    gc_layout_visit(layout, gc_whole(object), GC_WEAK | GC_KEYS, add_unnamed, &namer);
}

const char *gc_class_of(const gc_portrait *portrait)
{
    return portrait->role == TN_OBJECT_FUNCTION ? "(function)"
           : portrait->role == TN_OBJECT_STRING ? "(string)"
                                                : portrait->name;
}
