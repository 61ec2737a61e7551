// A frame's bytes. An array that the tab already has is left out.
#pragma once

#include <cjson/cJSON.h>

#include "engine/list.h"

typedef struct studio_sent_array {
    char name[32];
    uint64_t hash;
} studio_sent_array;

// It is ready when zeroed.
typedef struct studio_packet {
    TC_LIST(char) arrays, whole;
    TC_LIST(studio_sent_array) sent;
    cJSON *header, *places;
} studio_packet;

void studio_packet_free(studio_packet *packet);
// For a tab that has nothing, or after a frame that was not sent.
void studio_packet_forget(studio_packet *packet);

void studio_begin_packet(studio_packet *packet);
// Room for the next array, which lasts until it is added.
tc_status studio_packet_room(studio_packet *packet, size_t size, void *room, tc_error *error);
tc_status studio_add_array(studio_packet *packet, const char *group, const char *name, size_t size, tc_error *error);
// Puts the header and the arrays into `whole`.
tc_status studio_end_packet(studio_packet *packet, tc_error *error);
