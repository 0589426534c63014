/* Tenure for C++17: owning handles, scope guards, allocators, and base classes that say where a
 * class may live. All of it is inline, on the C interface.
 *
 * What cannot have its memory throws std::bad_alloc, or with -fno-exceptions ends the process with
 * a message. Nothing here depends on TN_DEBUG, so files compiled with and without it can be mixed.
 */
#ifndef TENURE_TENURE_HPP
#define TENURE_TENURE_HPP

#include <tenure/allocators.hpp>
#include <tenure/bases.hpp>
#include <tenure/handles.hpp>
#include <tenure/print.hpp>
#include <tenure/scopes.hpp>
#include <tenure/tenure.h>

#endif
