#include "formats/motion/statuses.h"

#include <ctype.h>
#include <string.h>

static const char *const seen_words = "ok good valid visible tracked tracking enabled true yes noerror";
// They are found anywhere in a status, as in "TooFewMarkers" or "TRACKING_LOST".
static const char *const lost_parts[] = {"invalid", "missing",  "lost",      "disabled",   "occluded",  "outof",
                                         "few",     "bad",      "error",     "fail",       "invisible", "notvisible",
                                         "notok",   "notvalid", "notrack",   "nottrack",   "untracked", "notfound",
                                         "notseen", "false",    "unplugged", "disconnect", "timeout"};

tc_status_sense tc_read_status(tc_slice text) {
    char letters[64];
    size_t size = 0;
    for (size_t i = 0; i < text.size && size + 1 < sizeof letters; i++)
        if (isalnum((unsigned char)text.at[i])) letters[size++] = (char)tolower((unsigned char)text.at[i]);
    letters[size] = '\0';
    // NDI still tracks a tool that is "partially out of volume".
    if (tc_slice_among(tc_slice_of(letters), seen_words) || strncmp(letters, "partial", strlen("partial")) == 0)
        return TC_SAYS_SEEN;
    for (size_t i = 0; i < sizeof lost_parts / sizeof *lost_parts; i++)
        if (strstr(letters, lost_parts[i])) return TC_SAYS_LOST;
    return TC_SAYS_OTHER;
}
