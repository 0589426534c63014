/* The scratch area: a zone that every thread has, released by nested scopes.
 *
 *     TN_SCRATCH(scratch);
 *     char *path = tn_zone_printf(scratch, "%s/%s", folder, name);
 *
 * An area is really two zones. A function that builds its result in its caller's scratch opens its
 * own scope apart from that zone, and so gets the other. Every call of zone.h works on them, except
 * reset and destroy.
 *
 * The debug checks stop an allocation with no scope open, a scope closed out of order, and growth
 * that a deeper scope would take back.
 */
#ifndef TENURE_SCRATCH_H
#define TENURE_SCRATCH_H

#include <tenure/zone.h>

/* ---- Scopes ---- */

typedef struct tn_scope {
    tn_zone *zone; /* what to allocate from */
    tn_mark impl_mark;
} tn_scope;

typedef struct tn_impl_opening {
    tn_zone *zone;
    uint64_t epoch;
} tn_impl_opening;

/* The innermost scope's zone, or NULL when the library must be asked. */
TN_API __thread tn_zone *tn_impl_scratch __attribute__((tls_model("initial-exec")));

TN_API tn_impl_opening tn_impl_scratch_open(const char *name, const tn_zone *apart);
TN_API void tn_impl_scratch_close(tn_zone *zone, char *cursor, uint64_t epoch);
TN_API __attribute__((returns_nonnull)) tn_zone *tn_impl_scratch_zone(void);

/* Opens a scope, on a zone other than `apart`, which may be any zone or NULL. `name` is for
 * messages, and lasts. Never fails. */
static inline tn_scope tn_scratch_open(const char *name, const tn_zone *apart)
{
    tn_impl_opening opening = {tn_impl_scratch, 0};
    if (TN_LIKELY(opening.zone && opening.zone != apart))
        opening.epoch = opening.zone->impl_epoch;
    else
        opening = tn_impl_scratch_open(name, apart);
    tn_scope scope = {opening.zone, {opening.zone->impl_cursor, opening.epoch}};
    return scope;
}

/* Closes the innermost scope, and frees what its zone has allocated since it opened. */
static inline void tn_scratch_close(tn_scope scope)
{
    if (TN_LIKELY(scope.zone->impl_quick_epoch == scope.impl_mark.impl_epoch))
        scope.zone->impl_cursor = scope.impl_mark.impl_cursor;
    else
        tn_impl_scratch_close(scope.zone, scope.impl_mark.impl_cursor, scope.impl_mark.impl_epoch);
}

static inline void tn_impl_scope_end(const tn_scope *scope)
{
    tn_scratch_close(*scope);
}

/* Declares `tn_zone *const name`, in a scope that closes on every way out of the block but longjmp.
 * In C, an exception or a thread's cancellation closes it only under -fexceptions. */
#define TN_SCRATCH(name) TN_SCRATCH_APART(name, NULL)
#define TN_SCRATCH_APART(name, apart)                                                 \
    __attribute__((cleanup(tn_impl_scope_end))) const tn_scope tn_impl_scope_##name = \
        tn_scratch_open(#name " at " TN_IMPL_HERE, apart);                            \
    __attribute__((unused)) tn_zone *const name = tn_impl_scope_##name.zone

/* Returns the zone of the innermost scope. */
static inline tn_zone *tn_scratch_zone(void)
{
    tn_zone *zone = tn_impl_scratch;
    return TN_LIKELY(zone) ? zone : tn_impl_scratch_zone();
}

/* ---- Growth ---- */

/* Remembers the scope in which a growable array was made. Zeroed memory guards nothing. */
typedef struct tn_scope_guard {
    const tn_zone *impl_zone;
    const char *impl_name;
    uint64_t impl_id;
} tn_scope_guard;

/* Returns a guard for the innermost scope on `zone`. It guards nothing unless `zone` is scratch and
 * the debug checks are on. */
TN_API tn_scope_guard tn_scope_guard_make(const tn_zone *zone);

TN_API void tn_impl_scope_guard_check(const tn_scope_guard *guard);

/* Call it before growing the array. Ends the process, naming both scopes, if a deeper one is open
 * on the same zone; or if the array's own scope has closed. */
static inline void tn_scope_guard_check(const tn_scope_guard *guard)
{
    if (TN_UNLIKELY(guard->impl_zone))
        tn_impl_scope_guard_check(guard);
}

/* ---- Fibers ---- */

typedef struct tn_scratch tn_scratch;

TN_API tn_scratch *tn_impl_scratch_create(const tn_zone_options *options, size_t options_size);

/* Returns an area for a fiber to carry, or NULL. It takes no `buffer`. */
static inline tn_scratch *tn_scratch_create(const tn_zone_options *options)
{
    return tn_impl_scratch_create(options, sizeof *options);
}

/* Frees `area`, which may be NULL and may have scopes open. No thread may be switched to it. */
TN_API void tn_scratch_destroy(tn_scratch *area);

/* Makes the calling thread use `area`, and returns the one that it was using. NULL is the thread's
 * own. An area carries its scopes and its tn_zone_forbid, also to another thread. */
TN_API tn_scratch *tn_scratch_switch(tn_scratch *area);

/* ---- longjmp ---- */

typedef struct tn_scratch_state {
    tn_scratch *impl_area;
    tn_mark impl_marks[2];
    const char *impl_ban_name;
    uint64_t impl_scope_id;
    size_t impl_ban_depth, impl_scope_depth, impl_side;
} tn_scratch_state;

/* Call it beside setjmp. A state needs no release. */
TN_API tn_scratch_state tn_scratch_save(void);

/* Goes back to a saved state, any number of times while the scopes that were open then still are.
 * Closes the scopes and ends the tn_zone_forbid calls made since, and frees all that the area has
 * allocated since, in whichever scope. */
TN_API void tn_scratch_restore(const tn_scratch_state *state);

#endif
