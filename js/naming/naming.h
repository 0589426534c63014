/* JavaScript's names for the collector's snapshots and profiles: see <tenure/gc/names.h>. Nothing
 * here runs a script, throws, or allocates a cell. Each `context` is the runtime. */
#ifndef JS_NAMING_NAMING_H
#define JS_NAMING_NAMING_H

#include <tenure/gc/names.h>

#include "runtime/function.h"
#include "runtime/label.h"

void js_name_object(tn_namer *namer, const void *cell, void *context);
void js_name_frames(tn_frames *frames, void *context);
void js_survey_object(const void *cell, void *context);

/* ---- Within the layer. Any cell may be partly built. ---- */

/* Adds nothing for a function that has no name. */
void js_label_function(const js_runtime *rt, js_label_text *label, const js_object *function);

/* Names what `cell` refers to. */
void js_name_slots(const js_runtime *rt, tn_namer *namer, const void *cell);

/* Of a scope that the survey has found a closure for, or NULL. */
const void *js_surveyed_description(const js_runtime *rt, const js_scope *scope);

/* The slot of a property that an object's shape gives it, or NULL if it has yet to get one. */
const js_value *js_shaped_slot(const js_object *object, const js_shape *step);

/* NULL if the object has none. */
struct js_dictionary *js_dictionary_of(const js_object *object);

JS_INLINE bool js_is_cell_of(js_value value, js_class class)
{
    return value && js_has_class(value, class);
}

#endif
