// A connection to an OpenIGTLink server, which a thread of its own keeps up. Nothing here waits for the network.
#pragma once

#include "studio/tracker/igtl.h"

enum { STUDIO_MOST_DEVICES = 32, STUDIO_TRACKER_STATUS_SIZE = 400 };

typedef struct studio_tracker studio_tracker;

// The latest of what one name has sent. The counts only grow.
typedef struct studio_device {
    char name[IGTL_NAME_SIZE + 1];
    bool is_closed;
    tc_vec at;
    tc_rotation rotation;
    int64_t poses, jaw_changes;
    int64_t returns; // How often its poses have begun again, after a gap or a dropped connection.
    int64_t heard;   // By tc_nanoseconds.
} studio_device;

tc_status studio_tracker_start(const char *address, studio_tracker **result, tc_error *error);
void studio_tracker_stop(studio_tracker *tracker);
// Returns how many devices there are. Each keeps its place.
int studio_tracker_read(studio_tracker *tracker, studio_device devices[STUDIO_MOST_DEVICES],
                        char status[STUDIO_TRACKER_STATUS_SIZE]);
// It is dropped if the server is not reading.
void studio_tracker_send_force(studio_tracker *tracker, const char *name, tc_vec force);
