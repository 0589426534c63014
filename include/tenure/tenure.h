/* Tenure: zones, a heap and a generational collector on one pool of pages. */
#ifndef TENURE_TENURE_H
#define TENURE_TENURE_H

#include <tenure/code.h>
#include <tenure/gc.h>
#include <tenure/heap.h>
#include <tenure/inspect.h>
#include <tenure/list.h>
#include <tenure/pool.h>
#include <tenure/scratch.h>
#include <tenure/workers.h>
#include <tenure/zone.h>

#endif
