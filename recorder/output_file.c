#include "recorder/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static tc_status cannot_write(const char *path, tc_error *error) {
    if (errno == EEXIST)
        return TC_REFUSE(error, "%s: it already exists: choose another name, or replace it with --force", path);
    return TC_FAIL(error, TC_IO_FAILED, "%s: cannot write the recording: %s", path, strerror(errno));
}

tc_status tc_check_output(const char *path, bool overwrite, tc_error *error) {
    char folder[PATH_MAX];
    if (path[0] == '\0' || snprintf(folder, sizeof folder, "%s", path) >= (int)sizeof folder - 16)
        return TC_REFUSE(error, "the recording's path is empty or too long");
    struct stat existing;
    if (lstat(path, &existing) == 0) {
        if (!S_ISREG(existing.st_mode) && !S_ISLNK(existing.st_mode))
            return TC_REFUSE(error, "%s: it is a folder or a device, not a file", path);
        errno = EEXIST;
        if (!overwrite) return cannot_write(path, error);
    }
    return access(dirname(folder), W_OK | X_OK) == 0 ? TC_OK : cannot_write(path, error);
}

tc_status tc_create_output(const char *path, bool overwrite, tc_error *error) {
    TC_TRY(tc_check_output(path, overwrite, error));
    if (overwrite) unlink(path);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return cannot_write(path, error);
    close(file);
    static const char *const suffixes[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < TC_COUNT_OF(suffixes); i++) {
        char side[PATH_MAX];
        snprintf(side, sizeof side, "%s%s", path, suffixes[i]);
        unlink(side);
    }
    return TC_OK;
}

char *tc_plain_path(const char *path) { return sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path); }
