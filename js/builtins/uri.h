/* The global functions that escape text with percent signs. */
#ifndef JS_BUILTINS_URI_H
#define JS_BUILTINS_URI_H

#include "builtins/library.h"

/* The variant of an encoder or a decoder. */
enum { JS_WHOLE_URI, JS_URI_COMPONENT };

js_native js_encode_uri, js_decode_uri, js_escape, js_unescape;

#endif
