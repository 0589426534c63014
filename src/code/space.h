#ifndef TN_CODE_SPACE_H
#define TN_CODE_SPACE_H

#include "os/vector.h"
#include "pool/client.h"

extern const tn_client tn_code_client;

typedef struct tn_code_figures {
    tn_name name;
    size_t block_count, reserved_bytes, committed_bytes, used_bytes;
} tn_code_figures;

/* Notes how full each chunk is (pool/survey.h). Adds each space's figures to `found`, unless that
 * is NULL. Returns false if there was no memory for them. */
bool tn_code_spaces_survey(tn_vector *found);

#endif
