#include "studio/tracker/tracker.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernels/cpu/pool.h"

enum { LARGEST_BODY = 1 << 16, OUTBOX_SIZE = STUDIO_MOST_DEVICES * IGTL_FORCE_SIZE * 4 };
enum { POLL_MILLISECONDS = 4, RETRY_MILLISECONDS = 250, CONNECT_MILLISECONDS = 1000, GAP_NANOSECONDS = 500000000 };

struct studio_tracker {
    const char *address;
    struct addrinfo *places;
    pthread_t thread;
    atomic_bool is_stopped;
    int socket;
    uint8_t body[LARGEST_BODY];

    pthread_mutex_t mutex; // For all that follows.
    const char *state;
    int64_t bad_checksums;
    studio_device devices[STUDIO_MOST_DEVICES];
    int device_count;
    uint8_t outbox[OUTBOX_SIZE];
    size_t outbox_size;
};

static void set_state(studio_tracker *self, const char *state) {
    pthread_mutex_lock(&self->mutex);
    self->state = state;
    self->outbox_size = 0;
    for (int i = 0; i < self->device_count; i++) self->devices[i].heard = 0;
    pthread_mutex_unlock(&self->mutex);
}

static void send_forces(studio_tracker *self) {
    pthread_mutex_lock(&self->mutex);
    const ssize_t sent = self->outbox_size > 0 ? send(self->socket, self->outbox, self->outbox_size, MSG_NOSIGNAL) : 0;
    if (sent > 0) memmove(self->outbox, self->outbox + sent, self->outbox_size -= (size_t)sent);
    pthread_mutex_unlock(&self->mutex);
}

// Returns false if the connection ends first.
static bool receive(studio_tracker *self, uint8_t *bytes, size_t size) {
    while (size > 0 && !self->is_stopped) {
        send_forces(self);
        if (poll(&(struct pollfd){self->socket, POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0) continue;
        const ssize_t got = recv(self->socket, bytes, size, 0);
        if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) return false;
        if (got > 0) bytes += got, size -= (size_t)got;
    }
    return size == 0;
}

static void note_report(void *context, const igtl_report *report) {
    studio_tracker *self = context;
    studio_device *device = self->devices;
    while (device < self->devices + self->device_count && strcmp(device->name, report->name) != 0) device++;
    if (device == self->devices + STUDIO_MOST_DEVICES) return;
    self->device_count += device == self->devices + self->device_count;
    memcpy(device->name, report->name, sizeof device->name);
    if (report->news != IGTL_POSE) {
        device->jaw_changes += device->is_closed != (report->news == IGTL_CLOSE);
        device->is_closed = report->news == IGTL_CLOSE;
        return;
    }
    const int64_t now = tc_nanoseconds();
    device->returns += device->heard == 0 || now - device->heard > GAP_NANOSECONDS;
    device->heard = now;
    device->at = report->at;
    device->rotation = report->rotation;
    device->poses++;
}

// Returns what to say of its end.
static const char *follow_messages(studio_tracker *self) {
    static const char dropped[] = "the connection dropped, and tools stay where they are until it is back";
    uint8_t bytes[IGTL_HEADER_SIZE];
    igtl_header header;
    while (receive(self, bytes, sizeof bytes)) {
        if (!igtl_read_header(bytes, &header))
            return "what it sent was not OpenIGTLink, so the connection is made again";
        for (uint64_t left = header.size, part; left > 0; left -= part) {
            part = left < LARGEST_BODY ? left : LARGEST_BODY;
            if (!receive(self, self->body, part)) return dropped;
        }
        if (header.size > LARGEST_BODY || !igtl_is_of_use(&header)) continue;
        const bool is_sound = igtl_checksum(self->body, header.size) == header.checksum;
        pthread_mutex_lock(&self->mutex);
        if (is_sound) igtl_read_body(&header, self->body, note_report, self);
        self->bad_checksums += !is_sound;
        pthread_mutex_unlock(&self->mutex);
    }
    return dropped;
}

static bool connect_to(studio_tracker *self, const struct addrinfo *place) {
    self->socket = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (self->socket < 0) return false;
    int failure = connect(self->socket, place->ai_addr, place->ai_addrlen) == 0 ? 0 : errno;
    if (failure == EINPROGRESS && poll(&(struct pollfd){self->socket, POLLOUT, 0}, 1, CONNECT_MILLISECONDS) > 0)
        getsockopt(self->socket, SOL_SOCKET, SO_ERROR, &failure, &(socklen_t){sizeof failure});
    setsockopt(self->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return failure == 0;
}

static void *keep_connected(void *context) {
    studio_tracker *self = context;
    while (!self->is_stopped) {
        for (const struct addrinfo *place = self->places; place && !self->is_stopped; place = place->ai_next) {
            if (connect_to(self, place)) {
                set_state(self, "connected");
                set_state(self, follow_messages(self));
            }
            if (self->socket >= 0) close(self->socket);
        }
        poll(NULL, 0, RETRY_MILLISECONDS);
    }
    return NULL;
}

static tc_status look_up(const char *address, struct addrinfo **places, tc_error *error) {
    const char *colon = strrchr(address, ':');
    char host[NI_MAXHOST], *end = NULL;
    const long port = colon ? strtol(colon + 1, &end, 10) : 0;
    if (colon == address || port < 1 || port > UINT16_MAX || *end)
        return TC_REFUSE(error, "--igtl takes HOST:PORT, such as localhost:18944, not '%s'", address);
    const int brackets = address[0] == '[' && colon[-1] == ']';
    snprintf(host, sizeof host, "%.*s", (int)(colon - address) - 2 * brackets, address + brackets);
    const int result = getaddrinfo(host, colon + 1, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, places);
    return result == 0 ? TC_OK : TC_REFUSE(error, "--igtl %s: %s", address, gai_strerror(result));
}

tc_status studio_tracker_start(const char *address, studio_tracker **result, tc_error *error) {
    struct addrinfo *places;
    TC_TRY(look_up(address, &places, error));
    studio_tracker *self = calloc(1, sizeof *self);
    if (self) {
        self->address = address;
        self->places = places;
        self->state = "waiting for it to answer";
        pthread_mutex_init(&self->mutex, NULL);
    }
    if (self && pthread_create(&self->thread, NULL, keep_connected, self) == 0) {
        *result = self;
        return TC_OK;
    }
    freeaddrinfo(places);
    free(self);
    return TC_NO_MEMORY(error);
}

void studio_tracker_stop(studio_tracker *tracker) {
    if (!tracker) return;
    tracker->is_stopped = true;
    pthread_join(tracker->thread, NULL);
    freeaddrinfo(tracker->places);
    free(tracker);
}

int studio_tracker_read(studio_tracker *tracker, studio_device devices[STUDIO_MOST_DEVICES],
                        char status[STUDIO_TRACKER_STATUS_SIZE]) {
    pthread_mutex_lock(&tracker->mutex);
    const int count = tracker->device_count;
    memcpy(devices, tracker->devices, (size_t)count * sizeof *devices);
    const int length = snprintf(status, STUDIO_TRACKER_STATUS_SIZE, "%.200s: %s", tracker->address, tracker->state);
    if (tracker->bad_checksums > 0)
        snprintf(status + length, STUDIO_TRACKER_STATUS_SIZE - (size_t)length,
                 ". Messages ignored for a bad checksum: %" PRId64, tracker->bad_checksums);
    pthread_mutex_unlock(&tracker->mutex);
    return count;
}

void studio_tracker_send_force(studio_tracker *tracker, const char *name, tc_vec force) {
    pthread_mutex_lock(&tracker->mutex);
    if (tracker->outbox_size + IGTL_FORCE_SIZE <= OUTBOX_SIZE) {
        igtl_write_force(name, force, tracker->outbox + tracker->outbox_size);
        tracker->outbox_size += IGTL_FORCE_SIZE;
    }
    pthread_mutex_unlock(&tracker->mutex);
}
