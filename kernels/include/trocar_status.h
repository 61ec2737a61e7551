// How every fallible Trocar call reports trouble.
#ifndef TROCAR_STATUS_H
#define TROCAR_STATUS_H

typedef enum tc_status {
    TC_OK = 0,
    TC_BAD_INPUT,     ///< A value or a file was refused, and nothing changed.
    TC_DAMAGED,       ///< A recording is cut off, altered or not a recording.
    TC_IO_FAILED,     ///< The system refused a read or a write.
    TC_OUT_OF_MEMORY, ///< An allocation failed.
    TC_UNAVAILABLE,   ///< The backend cannot run on this machine.
    TC_STOPPED        ///< A progress callback asked to stop.
} tc_status;

enum { TC_MESSAGE_SIZE = 1024 };

/// Filled in when a call fails. Every call that takes one also accepts NULL.
typedef struct tc_error {
    tc_status status;
    char message[TC_MESSAGE_SIZE];
} tc_error;

#endif
