// Bad input gets a status and a message. Assertions are for our own mistakes, and stay on in release builds.
#pragma once

#include "trocar_status.h"

#ifdef __cplusplus
extern "C" {
#endif

void tc_describe(tc_error *error, tc_status status, const char *format, ...) __attribute__((format(printf, 3, 4)));
// Puts "`place`: " in front of the message.
void tc_locate(tc_error *error, const char *place);
__attribute__((noreturn)) void tc_assertion_failed(const char *condition, const char *file, int line);

#ifdef __cplusplus
}
#endif

#define TC_FAIL(error, status, ...) (tc_describe(error, status, __VA_ARGS__), (tc_status)(status))
#define TC_REFUSE(error, ...) TC_FAIL(error, TC_BAD_INPUT, __VA_ARGS__)
#define TC_NO_MEMORY(error) TC_FAIL(error, TC_OUT_OF_MEMORY, "out of memory")
#define TC_STOP(error) TC_FAIL(error, TC_STOPPED, "interrupted")
#define TC_ASSERT(condition) ((condition) ? (void)0 : tc_assertion_failed(#condition, __FILE__, __LINE__))
#define TC_TRY(call)                      \
    do {                                  \
        const tc_status tried = (call);   \
        if (tried != TC_OK) return tried; \
    } while (0)
#define TC_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
