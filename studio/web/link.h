// Messages between the solver's thread and the one tab that has the studio. Each tab has a thread that writes to it, so
// nothing here waits for a browser.
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

#include "kernels/error.h"

enum { STUDIO_LARGEST_MESSAGE = 16 << 10 };

typedef struct studio_link studio_link;
struct mg_context;

typedef enum studio_news { STUDIO_NO_NEWS, STUDIO_JOINED, STUDIO_LEFT, STUDIO_REQUEST } studio_news;

tc_status studio_link_create(studio_link **result, tc_error *error);
void studio_link_serve(studio_link *link, struct mg_context *server, const char *path);
// Sends a last message, and takes no more. The server must be stopped after this, and before the link is destroyed.
void studio_link_end(studio_link *link, const char *text);
void studio_link_destroy(studio_link *link);

// Waits until there is news, or tc_nanoseconds reaches `until`. The caller frees a request, which is NULL if it was
// malformed or only answered a frame.
studio_news studio_link_receive(studio_link *link, int64_t until, cJSON **request);
// These reach only the tab that was last heard to join. They return false if it is gone, or too far behind.
bool studio_link_send(studio_link *link, const char *text);
bool studio_link_send_frame(studio_link *link, const void *bytes, size_t size);
bool studio_link_wants_frame(studio_link *link);
// Frees the message.
bool studio_link_send_json(studio_link *link, cJSON *message);
