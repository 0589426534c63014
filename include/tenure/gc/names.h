/* For a language whose objects and functions have names that its types and its C stack do not show.
 * Snapshots and profiles (<tenure/inspect.h>) ask for them through three of a heap's options. Names
 * are UTF-8, and are copied. */
#ifndef TENURE_GC_NAMES_H
#define TENURE_GC_NAMES_H

#include <tenure/gc/heaps.h>

/* ---- The `survey_object` option ----
 *
 * For objects whose slots can be named only by what refers to them. Before a snapshot or a path
 * names any slot, it is given each object, and afterwards NULL. The heap's threads are stopped
 * throughout. It may read any object, and call malloc. Other reports ignore the slots' names. */

/* ---- From the `name_object` option ----
 *
 * It runs while the heap's threads are stopped, and gives the same answers until they go on. It may
 * read any object, though one that is being built may be partly zero. It calls only these. What it
 * leaves unsaid comes from the object's type. */

typedef enum tn_object_role {
    TN_OBJECT_PLAIN,    /* counted under its name, as a class's instances are */
    TN_OBJECT_FUNCTION, /* these two are counted together, whatever their names */
    TN_OBJECT_STRING,   /* named by its contents */
    TN_OBJECT_INTERNAL  /* part of the runtime, and not of the program */
} tn_object_role;

/* `name` is cut after 127 bytes. `external_bytes` are what the object owns outside the heap. */
TN_API void tn_name_object(tn_namer *namer, tn_object_role role, const char *name,
                           size_t external_bytes);

typedef enum tn_slot_role { TN_SLOT_PROPERTY, TN_SLOT_VARIABLE, TN_SLOT_INTERNAL } tn_slot_role;

/* Names a strong slot, which refers to `target`. The slot is the object's own, or lies in another
 * that stores its contents for it. Does nothing if `target` is NULL. */
TN_API void tn_name_slot(tn_namer *namer, const void *slot, const void *target, tn_slot_role role,
                         const char *name);

/* The same for an element of an array. */
TN_API void tn_name_element(tn_namer *namer, const void *slot, const void *target, size_t index);

/* ---- From the `name_frames` option ----
 *
 * It runs on an attached thread, inside a call that has allocated from any of the three heaps, with
 * no lock held. It reaches no safepoint and uses no zone, but may call malloc. If it names any
 * frame, those stand in the profile in place of the C stack. */

/* Adds the next call, innermost first. `line` may be 0. Returns whether there is room for more. */
TN_API bool tn_name_frame(tn_frames *frames, const char *function, const char *file, unsigned line);

#endif
