#include <tenure/inspect.h>

#include "pool/client.h"
#include "pool/mapping.h"

#include <unistd.h>

static const char *describe_unheld(const tn_span *span)
{
    switch (span ? tn_tag_kind(tn_span_tag(span)) : TN_SPAN_MAPPING) {
    case TN_SPAN_METADATA:
        return "in Tenure's own records";
    case TN_SPAN_DIRTY:
    case TN_SPAN_CLEAN:
    case TN_SPAN_BUSY:
        return "in free memory of a pool";
    default:
        return "not in Tenure's memory";
    }
}

char *tn_describe_to(const void *address, char *buffer, size_t buffer_size)
{
    tn_text text = {buffer, buffer_size};
    tn_text_add(&text, "%#zx is ", (size_t)address);
    const tn_span *span = tn_span_find(address);
    if (!tn_clients_describe(span, address, &text))
        tn_text_add(&text, "%s", describe_unheld(span));
    return buffer;
}

void tn_describe(const void *address)
{
    char line[320];
    tn_print(STDERR_FILENO, "%s", tn_describe_to(address, line, sizeof line));
}
