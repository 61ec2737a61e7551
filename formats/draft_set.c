#include "formats/draft_set.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct tc_waiting_draft {
    char *path, *temporary;
};

tc_status tc_draft_set_begin(tc_draft_set *set, const char *path, tc_error *error) {
    TC_ASSERT(!set->open.stream);
    TC_TRY(TC_RESERVE(set->waiting, 1, error));
    TC_TRY(tc_draft_open(&set->open, path, set->overwrite, error));
    const struct tc_waiting_draft draft = {strdup(set->open.path), strdup(set->open.temporary)};
    set->waiting.items[set->waiting.count++] = draft;
    return draft.path && draft.temporary ? TC_OK : tc_draft_close(&set->open, TC_NO_MEMORY(error), error);
}

tc_status tc_draft_set_end(tc_draft_set *set, tc_status status, tc_error *error) {
    if (status == TC_OK) status = tc_draft_check(&set->open, error);
    if (fclose(set->open.stream) != 0 && status == TC_OK) status = tc_cannot_write(set->open.path, error);
    set->open.stream = NULL;
    return status;
}

tc_status tc_draft_set_close(tc_draft_set *set, tc_status status, tc_error *error) {
    TC_ASSERT(!set->open.stream);
    TC_EACH(struct tc_waiting_draft, draft, set->waiting) {
        if (status == TC_OK && rename(draft->temporary, draft->path) != 0) status = tc_cannot_write(draft->path, error);
        if (status != TC_OK && draft->temporary) unlink(draft->temporary);
        free(draft->path);
        free(draft->temporary);
    }
    free(set->waiting.items);
    *set = (tc_draft_set){0};
    return status;
}
