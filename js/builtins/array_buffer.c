/* ArrayBuffer. Its bytes are a block of rt->buffer_heap, which lies in the primitive cage. */
#include "builtins/buffers.h"
#include "builtins/library.h"

/* A runtime that makes no buffer reserves no cage. */
static tn_heap *buffer_heap(js_runtime *rt)
{
    if (JS_UNLIKELY(!rt->buffer_heap)) {
        rt->cage = *tn_cage_of(TN_KIND_PRIMITIVE);
        tn_heap_options options = {.name = "buffers", .pool = rt->cage.pool, .budget = rt->budget};
        rt->buffer_heap = js_require_memory(rt, tn_heap_create(&options));
    }
    return rt->buffer_heap;
}

static js_array_buffer *new_buffer(js_runtime *rt, js_shape *shape, uint64_t size_bytes)
{
    if (size_bytes > JS_MAX_BUFFER_BYTES)
        js_throw_range_error(rt, "A buffer cannot have more than %u bytes", JS_MAX_BUFFER_BYTES);
    js_array_buffer *buffer = js_new_instance(rt, shape);
    buffer->data = js_new_block(rt, buffer_heap(rt), size_bytes);
    buffer->size_bytes = (uint32_t)size_bytes;
    tn_gc_add_external(rt->gc, (ptrdiff_t)size_bytes);
    return buffer;
}

js_array_buffer *js_new_array_buffer(js_runtime *rt, uint64_t size_bytes)
{
    return new_buffer(rt, js_builtin_of(rt, JS_ARRAY_BUFFER)->shape, size_bytes);
}

/* Through the mask too, so that a damaged pointer frees nothing of another heap's. */
static void release(tn_gc *gc, void *object)
{
    js_array_buffer *buffer = object;
    if (!buffer->data)
        return;
    tn_free(tn_caged(tn_cage_of(TN_KIND_PRIMITIVE), buffer->data));
    tn_gc_add_external(gc, -(ptrdiff_t)buffer->size_bytes);
    buffer->data = NULL;
    buffer->size_bytes = 0;
}

void js_detach_buffer(js_runtime *rt, js_array_buffer *buffer)
{
    js_will_change(rt, buffer, JS_WHOLE);
    release(rt->gc, buffer);
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_require_new(rt, call);
    int64_t size_bytes = js_to_index(rt, js_argument(call, 0), "buffer length");
    js_shape *shape = js_shape_for_new(rt, js_new_target(call), JS_ARRAY_BUFFER);
    return js_cell(new_buffer(rt, shape, (uint64_t)size_bytes));
}

static js_value is_view(js_runtime *rt, js_frame *call)
{
    (void)rt;
    js_value value = js_argument(call, 0);
    return js_boolean(js_has_class(value, JS_CLASS_TYPED_ARRAY) ||
                      js_has_class(value, JS_CLASS_DATA_VIEW));
}

static js_array_buffer *this_buffer(js_runtime *rt, const js_frame *call)
{
    return js_this_of_class(rt, call, JS_CLASS_ARRAY_BUFFER, "an ArrayBuffer");
}

static js_value byte_length(js_runtime *rt, js_frame *call)
{
    return js_integer(this_buffer(rt, call)->size_bytes);
}

static js_array_buffer *species_create(js_runtime *rt, js_array_buffer *original,
                                       int64_t size_bytes)
{
    js_value species = js_species_constructor(rt, &original->object, JS_ARRAY_BUFFER);
    js_object *made = js_construct(rt, species, species, JS_ARGUMENTS(js_integer(size_bytes)));
    js_array_buffer *buffer = (js_array_buffer *)made;
    if (js_class_of(made) != JS_CLASS_ARRAY_BUFFER || buffer == original)
        js_throw_type_error(rt, "The species constructor did not make a new ArrayBuffer");
    js_require_attached(rt, buffer);
    if (buffer->size_bytes < size_bytes)
        js_throw_type_error(rt, "The species constructor made too short an ArrayBuffer");
    return buffer;
}

static js_value slice(js_runtime *rt, js_frame *call)
{
    js_array_buffer *self = this_buffer(rt, call);
    js_require_attached(rt, self);
    int64_t size_bytes = self->size_bytes;
    int64_t start = js_to_relative(rt, js_argument(call, 0), size_bytes, 0);
    int64_t end = js_to_relative(rt, js_argument(call, 1), size_bytes, size_bytes);
    int64_t count = JS_MAX(end - start, 0);
    js_array_buffer *copy = species_create(rt, self, count);
    js_require_attached(rt, self);
    js_move_bytes(rt, js_buffer_bytes(rt, copy, 0), js_buffer_bytes(rt, self, (uint32_t)start),
                  (size_t)count);
    return js_cell(copy);
}

const js_class_spec js_array_buffer_class = {
    .type = {.name = "ArrayBuffer", .size = sizeof(js_array_buffer), .release = release},
    .is_object = true,
};

static const js_member statics[] = {
    JS_METHOD("isView", is_view, 1),
    JS_GETTER("@@species", js_return_this),
    {0},
};

static const js_member members[] = {
    JS_GETTER("byteLength", byte_length),
    JS_METHOD("slice", slice, 2),
    JS_TAG("ArrayBuffer"),
    {0},
};

const js_builtin_spec js_array_buffer_builtin = {
    .name = "ArrayBuffer",
    .is_global = true,
    .instance_class = JS_CLASS_ARRAY_BUFFER,
    .construct = construct,
    .length = 1,
    .statics = statics,
    .members = members,
};
