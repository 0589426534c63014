/* An instance of one of the host's classes. */
#ifndef JS_BUILTINS_HOST_OBJECT_H
#define JS_BUILTINS_HOST_OBJECT_H

#include "runtime/object.h"

typedef struct js_host_object {
    js_object object;
    js_value *slots; /* a JS_CLASS_VALUES, or NULL; a hole reads as undefined */
    /* The host's, whose version may be older: only its address and its name are used. */
    const struct tn_js_class *class;
    void (*finalize)(void *data); /* or NULL */
    void *data;
    size_t external_bytes;
} js_host_object;

#endif
