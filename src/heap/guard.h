/* The guard heap's red zones, fills and reports. Callers hold the ledger's lock for a record. */
#ifndef TN_HEAP_GUARD_H
#define TN_HEAP_GUARD_H

#include "heap/ledger.h"

#define TN_RED_BYTES ((size_t)32)

/* Returns a block between red zones, the first of which is 2^`front_shift` bytes; or NULL. */
char *tn_guard_wrap(tn_heap *heap, unsigned front_shift, size_t size, bool zeroed);
void tn_guard_unwrap(char *block, unsigned front_shift);

/* Fills a block that is entering the quarantine. */
void tn_guard_poison(const tn_record *record);

/* Ends the process, with a report on `fd`, if a red zone or a freed block has been written to. */
void tn_guard_check(const tn_record *record, int fd);

/* `action` is what the program is doing to a freed block, from the stack `by`. */
TN_COLD _Noreturn void tn_guard_reject_freed(const tn_record *record, const char *action,
                                             const tn_trace *by);

/* Lists the live blocks on `fd`, by the stacks that allocated them. Takes the lock itself. */
void tn_guard_list_leaks(int fd);

#endif
