/* cmocka, with the headers that it needs first. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/opaque.h"
#include "support/require.h"

/* Fails the test unless the allocation `call` returns NULL and sets errno to `error`. */
#define assert_refused(call, error) \
    (errno = 0, assert_null(opaque_pointer(call)), assert_int_equal(errno, error))

#endif
