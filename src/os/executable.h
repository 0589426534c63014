/* Executable pages. Ranges are whole pages of the system, unless it says otherwise. */
#ifndef TN_OS_EXECUTABLE_H
#define TN_OS_EXECUTABLE_H

#include <stddef.h>

/* Turns a writable range into one that can be read and run. Returns 0, ENOMEM, or EPERM if the
 * system's policy forbids it. */
int tn_os_make_executable(void *start, size_t size);

/* Tells profilers that code will lie in a reservation. They hear of a range that becomes
 * executable, but not of pages that are moved there. */
void tn_os_announce_code(void *start, size_t size);

/* Moves the pages of one mapping over those at `to`, in one step: a thread that is running there
 * finds either the old page or the new. Returns 0; or ENOMEM or EPERM, with both as they were. */
int tn_os_move_over(void *to, void *from, size_t size);

/* Makes every thread fetch the instructions that now lie in a range of bytes. */
void tn_os_show_code(void *start, size_t size);

#endif
