/* What the interpreter records as it runs, besides property sites (runtime/site.h).
 *
 * An operator, a comparison or an element access has js_seen bits in the high byte of its first
 * unit. The fastest case, int32s or a dense element, writes nothing.
 *
 * A call site's word is the hole until it is reached; then the js_routine that it calls, or the
 * native itself if that has a role; and JS_MANY_TARGETS once there has been a second. For `new` of
 * a single function, it is the root shape of that one's instances.
 */
#ifndef JS_INTERP_FEEDBACK_H
#define JS_INTERP_FEEDBACK_H

#include "runtime/value.h"

typedef enum js_seen {
    JS_SEEN_DOUBLE = 1 << 0, /* as an operand */
    JS_SEEN_STRING = 1 << 1, /* as an operand, or as what is indexed */
    JS_SEEN_OTHER = 1 << 2,

    /* An operator's, or a comparison's. */
    JS_SEEN_WIDE = 1 << 3,    /* a result that was no int32, from operands that were */
    JS_SEEN_SPECIAL = 1 << 4, /* null, undefined or a boolean; for `==`, an object with those two */
    JS_SEEN_IDENTITY = 1 << 5, /* operands that are equal only if they are the same word */

    /* An element access's. */
    JS_SEEN_NAME = 1 << 3, /* a key that is no index */
    JS_SEEN_HOLE = 1 << 4, /* an index that was not there */

    JS_SEEN_ARRAY = 1 << 0, /* only get_length's */

    /* Only a field's. It counts the times that its dictionary's entry has moved. */
    JS_SEEN_ONE_MOVE = 1 << 3,
    JS_SEEN_MOVES = 7 << 3,
    JS_SEEN_DEFINITION = 1 << 6 /* it was a define_field before it was rewritten */
} js_seen;

#define JS_MANY_TARGETS JS_TRUE
#define JS_FIRST_INSTANCE JS_FALSE /* `new` has run once, before its function had a root */

JS_INLINE void js_note_seen(uint16_t *pc, unsigned seen)
{
    ((uint8_t *)pc)[1] |= (uint8_t)seen;
}

JS_INLINE js_opcode js_opcode_at(const uint16_t *pc)
{
    return *(const uint8_t *)pc;
}

JS_INLINE void js_quicken(uint16_t *pc, js_opcode opcode)
{
    *(uint8_t *)pc = (uint8_t)opcode;
}

JS_INLINE bool js_is_strict_at(const uint16_t *pc)
{
    return *pc & JS_STRICT_BIT;
}

#endif
