#include "formats/draft.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

tc_status tc_cannot_write(const char *path, tc_error *error) {
    return TC_FAIL(error, TC_IO_FAILED, "%s: cannot write it: %s", path, strerror(errno));
}

tc_status tc_check_draft(const char *path, bool overwrite, tc_error *error) {
    char folder[PATH_MAX];
    if (!path || path[0] == '\0' || snprintf(folder, sizeof folder, "%s", path) >= (int)sizeof folder - 32)
        return TC_REFUSE(error, "the path to write to is empty or too long");
    struct stat existing;
    if (stat(path, &existing) == 0) {
        if (!S_ISREG(existing.st_mode)) return TC_REFUSE(error, "%s: it is a folder or a device, not a file", path);
        if (!overwrite)
            return TC_REFUSE(error, "%s: it already exists: choose another name, or replace it with --force", path);
    }
    return access(dirname(folder), W_OK | X_OK) == 0 ? TC_OK : tc_cannot_write(path, error);
}

tc_status tc_draft_open(tc_draft *draft, const char *path, bool overwrite, tc_error *error) {
    draft->stream = NULL;
    TC_TRY(tc_check_draft(path, overwrite, error));
    snprintf(draft->path, sizeof draft->path, "%s", path);
    // A process id would not do: they repeat among the machines that share a folder.
    uint64_t token;
    if (getentropy(&token, sizeof token) != 0) return tc_cannot_write(path, error);
    snprintf(draft->temporary, sizeof draft->temporary, "%s.%016" PRIx64 ".part", path, token);
    draft->stream = fopen(draft->temporary, "wbxe");
    return draft->stream ? TC_OK : tc_cannot_write(path, error);
}

tc_status tc_draft_check(const tc_draft *draft, tc_error *error) {
    return ferror(draft->stream) ? tc_cannot_write(draft->path, error) : TC_OK;
}

tc_status tc_draft_close(tc_draft *draft, tc_status status, tc_error *error) {
    if (!draft->stream) return status;
    if (status == TC_OK) status = tc_draft_check(draft, error);
    if (fclose(draft->stream) != 0 && status == TC_OK) status = tc_cannot_write(draft->path, error);
    draft->stream = NULL;
    if (status == TC_OK && rename(draft->temporary, draft->path) != 0) status = tc_cannot_write(draft->path, error);
    if (status != TC_OK) unlink(draft->temporary);
    return status;
}

tc_status tc_write_file(const char *path, bool overwrite, const void *bytes, size_t size, tc_error *error) {
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, path, overwrite, error));
    fwrite(bytes, 1, size, draft.stream);
    return tc_draft_close(&draft, TC_OK, error);
}
