#include "kernels/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void tc_describe(tc_error *error, tc_status status, const char *format, ...) {
    if (!error) return;
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    error->status = status;
}

void tc_locate(tc_error *error, const char *place) {
    if (!error) return;
    const tc_error cause = *error;
    tc_describe(error, cause.status, "%s: %s", place, cause.message);
}

void tc_assertion_failed(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: internal error: %s does not hold\n", file, line, condition);
    abort();
}
