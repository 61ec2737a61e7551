#include "studio/tracker/igtl.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

#include "studio/hands/hand.h"

enum { TYPE_AT = 2, NAME_AT = 14, TIME_AT = 34, SIZE_AT = 42, CHECKSUM_AT = 50 };
enum { MATRIX_SIZE = 48, TRACKED_SIZE = IGTL_NAME_SIZE + 2 + MATRIX_SIZE, EXTENSION_SIZE = 12, NEWTON = 0x0B };
static const float millimetre = 1e-3F, most_skew = 0.02F;

static uint64_t read_whole(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++) value = value << 8 | bytes[i];
    return value;
}

static void write_whole(uint8_t *bytes, int size, uint64_t value) {
    for (int i = size - 1; i >= 0; i--, value >>= 8) bytes[i] = (uint8_t)value;
}

static float read_float(const uint8_t *bytes) {
    const uint32_t bits = (uint32_t)read_whole(bytes, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static tc_float3 read_triple(const uint8_t *bytes) {
    return (tc_float3){read_float(bytes), read_float(bytes + 4), read_float(bytes + 8)};
}

bool igtl_read_header(const uint8_t bytes[IGTL_HEADER_SIZE], igtl_header *header) {
    *header = (igtl_header){.version = (int)read_whole(bytes, 2),
                            .size = read_whole(bytes + SIZE_AT, 8),
                            .checksum = read_whole(bytes + CHECKSUM_AT, 8)};
    memcpy(header->type, bytes + TYPE_AT, sizeof header->type - 1);
    memcpy(header->name, bytes + NAME_AT, IGTL_NAME_SIZE);
    return header->version >= 1 && header->version <= 3 && isalpha(bytes[TYPE_AT]) && header->size <= UINT32_MAX;
}

static bool is_type(const igtl_header *header, const char *type) { return strcmp(header->type, type) == 0; }

bool igtl_is_of_use(const igtl_header *header) {
    return is_type(header, "TRANSFORM") || is_type(header, "POSITION") || is_type(header, "TDATA") ||
           is_type(header, "STRING");
}

// CRC-64 with ECMA-182's polynomial.
uint64_t igtl_checksum(const uint8_t *body, size_t size) {
    uint64_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum ^= (uint64_t)body[i] << 56;
        for (int bit = 0; bit < 8; bit++) sum = sum << 1 ^ (sum >> 63 ? UINT64_C(0x42F0E1EBA9EA3693) : 0);
    }
    return sum;
}

// Its columns come first, and then its translation.
static bool read_matrix(const uint8_t *bytes, igtl_report *report) {
    const tc_float3 x = read_triple(bytes), y = read_triple(bytes + 12), z = read_triple(bytes + 24);
    const tc_float3 at = read_triple(bytes + 36);
    const float skew =
        fabsf(tc_length(x) - 1) + fabsf(tc_length(y) - 1) + fabsf(tc_dot(x, y)) + tc_length(tc_cross(x, y) - z);
    if (!(skew < most_skew) || !isfinite(tc_length(at)) || (tc_length(at) == 0 && x[0] == 1 && y[1] == 1)) return false;
    report->at = studio_vec(at * millimetre);
    report->rotation = studio_rotation(x, y);
    return true;
}

// It may leave out w, or the whole quaternion.
static bool read_position(const uint8_t *bytes, size_t size, igtl_report *report) {
    if (size != 12 && size != 24 && size != 28) return false;
    const tc_float3 at = read_triple(bytes), part = size > 12 ? read_triple(bytes + 12) : tc_all(0);
    const float w = size == 28 ? read_float(bytes + 24) : sqrtf(tc_most(1 - tc_dot(part, part), 0));
    const float length = sqrtf(w * w + tc_dot(part, part));
    report->at = studio_vec(at * millimetre);
    report->rotation = (tc_rotation){w / length, part[0] / length, part[1] / length, part[2] / length};
    return isfinite(tc_length(at)) && fabsf(length - 1) < most_skew;
}

// Its encoding and its length come first.
static bool read_word(const uint8_t *bytes, size_t size, igtl_report *report) {
    static const char *const words[] = {[IGTL_CLOSE] = "close", [IGTL_OPEN] = "open"};
    for (report->news = IGTL_CLOSE; report->news <= IGTL_OPEN; report->news++) {
        const size_t length = strlen(words[report->news]);
        if (size >= 4 + length && strnlen((const char *)bytes + 4, size - 4) == length &&
            strncasecmp((const char *)bytes + 4, words[report->news], length) == 0)
            return true;
    }
    return false;
}

void igtl_read_body(const igtl_header *header, const uint8_t *body, igtl_visitor *visit, void *context) {
    size_t size = header->size;
    // From version 2, the content is between an extended header and metadata.
    if (header->version > 1) {
        if (size < EXTENSION_SIZE) return;
        const uint64_t before = read_whole(body, 2), after = read_whole(body + 2, 2) + read_whole(body + 4, 4);
        if (before + after > size) return;
        body += before;
        size -= before + after;
    }
    igtl_report report = {0};
    memcpy(report.name, header->name, sizeof report.name);
    if ((is_type(header, "TRANSFORM") && size == MATRIX_SIZE && read_matrix(body, &report)) ||
        (is_type(header, "POSITION") && read_position(body, size, &report)) ||
        (is_type(header, "STRING") && read_word(body, size, &report)))
        visit(context, &report);
    for (; is_type(header, "TDATA") && size >= TRACKED_SIZE; body += TRACKED_SIZE, size -= TRACKED_SIZE) {
        memcpy(report.name, body, IGTL_NAME_SIZE);
        if (read_matrix(body + IGTL_NAME_SIZE + 2, &report)) visit(context, &report);
    }
}

void igtl_write_force(const char *name, tc_vec force, uint8_t message[IGTL_FORCE_SIZE]) {
    enum { BODY_SIZE = IGTL_FORCE_SIZE - IGTL_HEADER_SIZE };
    uint8_t *body = message + IGTL_HEADER_SIZE;
    const double parts[] = {force.x, force.y, force.z};
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    memset(message, 0, IGTL_FORCE_SIZE);
    body[0] = TC_COUNT_OF(parts);
    // After four bits of prefix, six name the first unit and four give its power.
    write_whole(body + 2, 8, (uint64_t)NEWTON << 54 | (uint64_t)1 << 50);
    for (size_t i = 0; i < TC_COUNT_OF(parts); i++) {
        uint64_t bits;
        memcpy(&bits, &parts[i], sizeof bits);
        write_whole(body + 10 + 8 * i, 8, bits);
    }
    write_whole(message, 2, 1);
    memcpy(message + TYPE_AT, "SENSOR", sizeof "SENSOR");
    memcpy(message + NAME_AT, name, strnlen(name, IGTL_NAME_SIZE));
    write_whole(message + TIME_AT, 8, (uint64_t)now.tv_sec << 32 | ((uint64_t)now.tv_nsec << 32) / 1000000000);
    write_whole(message + SIZE_AT, 8, BODY_SIZE);
    write_whole(message + CHECKSUM_AT, 8, igtl_checksum(body, BODY_SIZE));
}
