// OpenIGTLink's messages: a header of 58 bytes and a body, big-endian, with lengths in millimetres.
#pragma once

#include <stddef.h>

#include "trocar.h"

enum { IGTL_HEADER_SIZE = 58, IGTL_NAME_SIZE = 20, IGTL_FORCE_SIZE = IGTL_HEADER_SIZE + 10 + 3 * 8 };

typedef struct igtl_header {
    int version;
    char type[13], name[IGTL_NAME_SIZE + 1];
    uint64_t size, checksum;
} igtl_header;

typedef enum igtl_news { IGTL_POSE, IGTL_CLOSE, IGTL_OPEN } igtl_news;

typedef struct igtl_report {
    char name[IGTL_NAME_SIZE + 1];
    igtl_news news;
    tc_vec at; // In metres.
    tc_rotation rotation;
} igtl_report;

// Returns false for bytes that are no header, after which the stream cannot be followed.
bool igtl_read_header(const uint8_t bytes[IGTL_HEADER_SIZE], igtl_header *header);
// Whether its type is one that is read. Others, such as images, are for skipping.
bool igtl_is_of_use(const igtl_header *header);
uint64_t igtl_checksum(const uint8_t *body, size_t size);
// Visits each report in the body. A pose that is not rigid is left out, as is the identity, which stands for a lost
// tool.
typedef void igtl_visitor(void *context, const igtl_report *report);
void igtl_read_body(const igtl_header *header, const uint8_t *body, igtl_visitor *visit, void *context);
// As a SENSOR message of three values in newtons.
void igtl_write_force(const char *name, tc_vec force, uint8_t message[IGTL_FORCE_SIZE]);
