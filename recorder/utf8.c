#include "recorder/utf8.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

bool tc_is_utf8(const char *text, size_t size) {
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    bool is_sound = (intptr_t)converter != -1;
    if (!is_sound) return false;
    for (char *in = (char *)text; size > 0 && is_sound;) {
        char converted[4096], *out = converted;
        size_t room = sizeof converted;
        iconv(converter, &in, &size, &out, &room);
        is_sound = out > converted;
    }
    iconv_close(converter);
    return is_sound;
}

size_t tc_utf8_size(const char *text, size_t size) {
    const unsigned char lead = (unsigned char)*text;
    if (lead < 0x80) return 1;
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    return length <= size && tc_is_utf8(text, length) ? length : 0;
}

void tc_force_utf8(char *text) {
    if (tc_is_utf8(text, strlen(text))) return;
    for (char *letter = text; *letter; letter++)
        if ((unsigned char)*letter > 127) *letter = '?';
}
