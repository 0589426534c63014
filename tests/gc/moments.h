/* Runs the same tests at each moment of a sliced cycle that also relocates, with the helper thread
 * and without. The program steps the cycle by allocating, and looks inside only to learn its phase.
 *
 * A test creates a heap, builds its objects and calls make_sparse. It then drops some, calls
 * go_to_moment, acts, and calls finish_cycle. The heap verifies, and its odd values are references.
 */
#ifndef TESTS_GC_MOMENTS_H
#define TESTS_GC_MOMENTS_H

#include "fixture.h"
#include "gc/cycle.h"
#include "support/test.h"

enum { BALLAST = 3 }; /* the root of what makes each phase last several steps */

/* Returns how many failed. */
int run_at_every_moment(const struct CMUnitTest *tests, size_t count);

/* Adds to `options` what stepping needs. */
fixture *stepped_create(tn_gc_options options);

/* Leaves the heap idle, and every small object in a block that the next cycle will empty. */
void make_sparse(fixture *heap);

/* Each starts a cycle if there is none. The helper may overshoot a phase that needs no pause. */
void go_to_moment(fixture *heap);
void go_to_phase(fixture *heap, gc_phase phase);

/* Stops where the marker has run dry, and only the last young collection of the marking is to come.
 */
void go_to_dry_marker(fixture *heap);

/* Steps to the end of the cycle under way, or through a whole one if there is none. */
void finish_cycle(fixture *heap);

/* For objects that are a struct node with an index as its value, which is the finalizer's context
 * too. stepped_create clears the counts. */
extern size_t finalized_count, released_count;
void count_finalizer(tn_mutator *mutator, void *object, void *index);
void count_release(tn_gc *gc, void *object);

gc_phase moment_phase(void);
gc_phase phase_of(const fixture *heap);

#endif
