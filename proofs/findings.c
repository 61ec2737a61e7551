#include "proofs/findings.h"

#include <stdarg.h>
#include <stdio.h>

void add_finding(findings *self, const node *at, const char *format, ...) {
    finding made = {at, format, ""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    for (const finding *known = self->items; known < self->items + self->count; known++)
        if (known->at == at && (at ? known->format == format : strcmp(known->text, made.text) == 0)) return;
    if (self->count < MOST_FINDINGS) self->items[self->count++] = made;
}

void print_findings(const findings *self) {
    for (const finding *next = self->items; next < self->items + self->count; next++)
        if (next->at)
            fprintf(stderr, "%s:%d: error: %s\n", next->at->file, next->at->line, next->text);
        else
            fprintf(stderr, "error: %s\n", next->text);
}
