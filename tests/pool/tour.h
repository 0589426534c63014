/* A tour of all three heaps that takes any refusal in its stride, and checks what it does get. */
#ifndef TESTS_POOL_TOUR_H
#define TESTS_POOL_TOUR_H

#include <stddef.h>

/* Frees everything before it returns. Returns how many requests were refused. */
size_t tour_all_heaps(void);

#endif
