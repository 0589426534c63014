#ifndef TN_CODE_SPACE_H
#define TN_CODE_SPACE_H

#include "pool/client.h"

extern const tn_client tn_code_client;

#endif
