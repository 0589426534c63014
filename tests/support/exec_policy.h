/* The two ways in which a system refuses executable memory. Each lasts as long as the process. */
#ifndef TESTS_SUPPORT_EXEC_POLICY_H
#define TESTS_SUPPORT_EXEC_POLICY_H

#include <stdbool.h>

/* These return whether the system can impose the policy. */
bool deny_exec_by_prctl(void);
bool deny_exec_by_seccomp(void);

#endif
