#include "formats/base64.h"

#include <resolv.h>
#include <string.h>

void tc_base64_finish(tc_base64 *coder) {
    char text[TC_BASE64_BLOCK / 3 * 4 + 1];
    fwrite(text, 1, (size_t)b64_ntop(coder->block, coder->held, text, sizeof text), coder->stream);
    coder->held = 0;
}

// A full block needs no padding, so the next one runs on from it.
void tc_base64_write(tc_base64 *coder, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const size_t room = TC_BASE64_BLOCK - coder->held, taken = size - done < room ? size - done : room;
        memcpy(coder->block + coder->held, (const char *)bytes + done, taken);
        coder->held += taken;
        done += taken;
        if (coder->held == TC_BASE64_BLOCK) tc_base64_finish(coder);
    }
}
