/* How much memory the process can have before the kernel ends it. */
#ifndef TN_OS_CEILING_H
#define TN_OS_CEILING_H

#include <stddef.h>

/* The tightest limit on its cgroup and that one's ancestors, or else physical memory. The first
 * call reads it, and calls malloc. */
size_t tn_os_memory_ceiling(void);

/* The first of those, from a file like /proc/self/cgroup and a folder like /sys/fs/cgroup. Returns
 * SIZE_MAX when there is none. Calls malloc. */
size_t tn_os_cgroup_limit(const char *membership_path, const char *mount_path);

#endif
