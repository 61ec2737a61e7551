// HTTP on 127.0.0.1. It has three routes, reads no file, and answers only a request that has its token, names it as its
// host, and comes from no other origin.
#pragma once

#include "studio/web/link.h"

enum { STUDIO_LARGEST_UPLOAD = 512 << 20 };

typedef struct studio_server studio_server;

// Meshes are uploaded into `folder`, which must outlive it.
tc_status studio_server_start(int port, const char *folder, studio_link *link, studio_server **result, tc_error *error);
void studio_server_stop(studio_server *server);
const char *studio_server_url(const studio_server *server);
