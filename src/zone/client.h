#ifndef TN_ZONE_CLIENT_H
#define TN_ZONE_CLIENT_H

#include "pool/client.h"

extern const tn_client tn_zone_client;

#endif
