#include "studio/frames/packet.h"

#include <stdio.h>
#include <string.h>

#include "engine/hash.h"
#include "studio/json.h"

void studio_packet_free(studio_packet *packet) {
    free(packet->arrays.items);
    free(packet->whole.items);
    free(packet->sent.items);
    cJSON_Delete(packet->header);
}

void studio_packet_forget(studio_packet *packet) { packet->sent.count = 0; }

void studio_begin_packet(studio_packet *packet) {
    cJSON_Delete(packet->header);
    packet->header = cJSON_CreateObject();
    packet->places = cJSON_AddObjectToObject(packet->header, "arrays");
    packet->arrays.count = 0;
}

tc_status studio_packet_room(studio_packet *packet, size_t size, void *room, tc_error *error) {
    TC_TRY(TC_RESERVE(packet->arrays, (int64_t)size + 1, error));
    memcpy(room, &(char *){packet->arrays.items + packet->arrays.count}, sizeof(char *));
    return TC_OK;
}

tc_status studio_add_array(studio_packet *packet, const char *group, const char *name, size_t size, tc_error *error) {
    studio_sent_array array = {.hash = tc_hash_bytes(0, packet->arrays.items + packet->arrays.count, size)};
    snprintf(array.name, sizeof array.name, "%s/%s", group, name);
    int32_t known = 0;
    while (known < packet->sent.count && strcmp(packet->sent.items[known].name, array.name) != 0) known++;
    if (known == packet->sent.count)
        TC_APPEND(packet->sent, error, array);
    else if (packet->sent.items[known].hash == array.hash)
        return TC_OK;
    packet->sent.items[known] = array;
    cJSON *place = cJSON_CreateIntArray((int[]){packet->arrays.count, (int)size}, 2);
    packet->arrays.count += (int32_t)size;
    if (cJSON_AddItemToObject(packet->places, array.name, place)) return TC_OK;
    cJSON_Delete(place);
    return TC_NO_MEMORY(error);
}

tc_status studio_end_packet(studio_packet *packet, tc_error *error) {
    char *text = cJSON_PrintUnformatted(packet->header);
    if (!text) return TC_NO_MEMORY(error);
    const uint32_t length = (uint32_t)strlen(text), padded = (length + 3) & ~3U;
    const int64_t size = (int64_t)sizeof padded + padded + packet->arrays.count;
    packet->whole.count = 0;
    const tc_status status = TC_RESERVE(packet->whole, size, error);
    if (status == TC_OK) {
        char *next = mempcpy(mempcpy(packet->whole.items, &padded, sizeof padded), text, length);
        memset(next, ' ', padded - length);
        if (packet->arrays.count > 0)
            memcpy(next + padded - length, packet->arrays.items, (size_t)packet->arrays.count);
        packet->whole.count = (int32_t)size;
    }
    cJSON_free(text);
    return status;
}
