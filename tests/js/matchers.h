/* Runs a regular expression's program in either of the two ways. */
#ifndef TESTS_JS_MATCHERS_H
#define TESTS_JS_MATCHERS_H

#include "regexp/regexp.h"

/* The machine code of one program, made when it is first needed. */
typedef struct matchers {
    const js_regexp_program *program;
    js_regexp_matcher *by_width[2];
} matchers;

/* Returns false if the program is too large for machine code. */
bool matchers_translate(matchers *code, bool is_wide);

/* As js_regexp_match, sticky if the program is. The program must be one that can be translated. On
 * a CPU with no assembler, this interprets it. */
js_regexp_status matchers_run(matchers *code, js_chars subject, uint32_t start,
                              js_regexp_span *captures, const js_regexp_host *host);

void matchers_free(matchers *code);

#endif
