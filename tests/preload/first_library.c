/* The loader lets one library start before all others: the last loaded that asks to. Preloaded
 * after the drop-in, this one takes that place, and the drop-in starts after the program's
 * libraries. */
const char first_library_has_no_code = 1;
