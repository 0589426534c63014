/* Making buffers and typed arrays, for the host and for other built-ins. The layouts, and the way
 * to the bytes, are in runtime/typed_array.h. */
#ifndef JS_BUILTINS_BUFFERS_H
#define JS_BUILTINS_BUFFERS_H

#include "runtime/runtime.h"
#include "runtime/typed_array.h"

/* Zeroed, and of the current realm. A RangeError past JS_MAX_BUFFER_BYTES. */
js_array_buffer *js_new_array_buffer(js_runtime *rt, uint64_t size_bytes);

/* Frees its bytes, unless it is detached already. Never throws. */
void js_detach_buffer(js_runtime *rt, js_array_buffer *buffer);

JS_INLINE void js_require_attached(js_runtime *rt, const js_array_buffer *buffer)
{
    if (JS_UNLIKELY(!buffer->data))
        js_throw_type_error(rt, "The buffer is detached");
}

/* Of a typed array or a DataView: 0 once its buffer is detached. */
JS_INLINE uint32_t js_attached_length(const js_typed_array *view)
{
    return view->buffer->data ? view->length : 0;
}

/* On a new buffer. */
js_typed_array *js_new_typed_array(js_runtime *rt, js_element_kind kind, int64_t length);

/* The logarithm of an element's size in bytes. */
JS_INLINE unsigned js_element_shift(js_element_kind kind)
{
    static const uint8_t shifts[] = {0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 3};
    return shifts[kind];
}

#endif
