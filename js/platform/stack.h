/* The extent of the C stack. */
#ifndef JS_PLATFORM_STACK_H
#define JS_PLATFORM_STACK_H

#include "platform/base.h"

/* The lowest usable address of the stack that the system gave the calling thread, or 0 if it will
 * not say. A fiber's stack lies elsewhere. Only a thread's first call asks the system. */
uintptr_t js_stack_bottom(void);

#endif
