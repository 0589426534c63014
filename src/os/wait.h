/* Waiting for another thread to change a word. Every call preserves errno. */
#ifndef TN_OS_WAIT_H
#define TN_OS_WAIT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* One turn of a spin. */
static inline void tn_os_pause(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/* Spins for about a microsecond. */
void tn_os_relax(void);

/* Spins a little while `word` is `value`. Returns whether it changed. */
bool tn_os_spin_while(atomic_int *word, int value);

/* Both sleep while `word` is `value`, until woken, and may return early for no reason. The second
 * also ends after `timeout_ms`, and returns whether it did. */
void tn_os_await_wake(atomic_int *word, int value);
bool tn_os_sleep_while(atomic_int *word, int value, uint64_t timeout_ms);

/* Spins a little, then sleeps, until `word` is no longer `value`. It counts itself while it sleeps,
 * so that a waker can skip the call. */
void tn_os_await_counted(atomic_int *word, int value, atomic_int *sleeper_count);

/* The same, for a word whose waker always makes the call. */
static inline void tn_os_await_change(atomic_int *word, int value)
{
    atomic_int sleeper_count = 0;
    tn_os_await_counted(word, value, &sleeper_count);
}

void tn_os_wake_all(atomic_int *word);
void tn_os_wake_one(atomic_int *word);

#endif
