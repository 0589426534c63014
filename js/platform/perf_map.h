/* The file in which Linux's perf looks up the names of generated code. */
#ifndef JS_PLATFORM_PERF_MAP_H
#define JS_PLATFORM_PERF_MAP_H

#include <stddef.h>

/* Appends a line to the calling process's map, if it can. Any thread. */
void js_perf_map_add(const void *code, size_t size, const char *name);

#endif
