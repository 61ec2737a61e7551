// The least of a WebSocket client, on loopback. CivetWeb's own holds small messages back, which a browser does not.
#pragma once

#include <stdio.h>

#include "engine/list.h"

typedef struct bench_socket {
    FILE *stream;
    TC_LIST(char) message;
} bench_socket;

tc_status bench_open_socket(bench_socket *self, int port, const char *path, tc_error *error);
// From any thread. The text has under 64 KiB.
void bench_say(const bench_socket *self, const char *text);
// Waits for the next binary message. Returns false once there will be none.
bool bench_hear_frame(bench_socket *self);
void bench_close_socket(bench_socket *self);
