/* A survey (pool/survey.h), completed by what the heaps know of their spans. */
#ifndef TN_INSPECT_PLOTS_H
#define TN_INSPECT_PLOTS_H

#include "pool/survey.h"

/* `holder` is a zone's name, a collected heap, or else NULL. */
typedef void tn_held_plot_visitor(void *context, tn_plot plot, const void *holder);

/* The heaps have been asked to note their spans. Returns 0, or the errno that hid the zones. */
int tn_plots_visit(tn_held_plot_visitor *visit, void *context);

#endif
