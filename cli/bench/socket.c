#include "cli/bench/socket.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum { FINAL_OR_MASKED = 0x80, TEXT = 1, BINARY = 2, CLOSE = 8, TWO_BYTES = 126, EIGHT_BYTES = 127 };

tc_status bench_open_socket(bench_socket *self, int port, const char *path, tc_error *error) {
    const struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    const int file = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (file < 0 || connect(file, (const struct sockaddr *)&address, sizeof address) != 0 ||
        !(self->stream = fdopen(file, "r"))) {
        tc_describe(error, TC_IO_FAILED, "cannot reach the studio: %s", strerror(errno));
        if (file >= 0) close(file);
        return TC_IO_FAILED;
    }
    setsockopt(file, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    dprintf(file,
            "GET %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n",
            path, port);
    char line[256];
    if (!fgets(line, sizeof line, self->stream) || !strstr(line, " 101 "))
        return TC_FAIL(error, TC_IO_FAILED, "the studio refused its socket");
    while (fgets(line, sizeof line, self->stream) && strcmp(line, "\r\n") != 0) continue;
    return TC_OK;
}

// A mask of zero leaves the text as it is.
void bench_say(const bench_socket *self, const char *text) {
    const size_t size = strlen(text);
    uint8_t header[8] = {FINAL_OR_MASKED | TEXT, FINAL_OR_MASKED | TWO_BYTES, (uint8_t)(size >> 8), (uint8_t)size};
    struct iovec parts[] = {{header, sizeof header}, {(char *)text, size}};
    sendmsg(fileno(self->stream), &(struct msghdr){.msg_iov = parts, .msg_iovlen = TC_COUNT_OF(parts)}, MSG_NOSIGNAL);
}

bool bench_hear_frame(bench_socket *self) {
    for (uint8_t header[2]; fread(header, sizeof header, 1, self->stream) == 1;) {
        const int more = header[1] == TWO_BYTES ? 2 : header[1] == EIGHT_BYTES ? 8 : 0;
        uint32_t size = more > 0 ? 0 : header[1];
        for (int i = 0; i < more; i++) size = size << 8 | (uint8_t)getc(self->stream);
        self->message.count = 0;
        if (header[0] == (FINAL_OR_MASKED | CLOSE) || TC_RESERVE(self->message, (int64_t)size + 1, NULL) != TC_OK ||
            fread(self->message.items, 1, size, self->stream) != size)
            return false;
        self->message.count = (int32_t)size;
        if (header[0] == (FINAL_OR_MASKED | BINARY)) return true;
    }
    return false;
}

void bench_close_socket(bench_socket *self) {
    if (self->stream) fclose(self->stream);
    free(self->message.items);
}
