#include "recorder/output_file.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recorder/reader.h"

static tc_status cannot_write(const char *path, tc_error *error) {
    if (errno == EEXIST)
        return TC_REFUSE(error, "%s: it already exists: choose another name, or replace it with --force", path);
    return TC_FAIL(error, TC_IO_FAILED, "%s: cannot write the recording: %s", path, strerror(errno));
}

bool tc_is_recording_file(const char *path) {
    const char *dot = strrchr(path, '.');
    if (dot && strcmp(dot, ".trocar") == 0) return true;
    enum { APPLICATION_ID_OFFSET = 68 };
    uint32_t application = 0;
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return false;
    const bool has_header = pread(file, &application, sizeof application, APPLICATION_ID_OFFSET) == sizeof application;
    close(file);
    return has_header && be32toh(application) == TC_APPLICATION_ID;
}

// SQLite locks no byte of a file's first gigabyte. This kind of lock also holds against the same process.
static bool take_lock(int file, short kind) {
    struct flock lock = {.l_type = kind, .l_whence = SEEK_SET, .l_len = 1};
    return fcntl(file, F_OFD_SETLK, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
}

static tc_status refuse_busy(const char *path, tc_error *error) {
    return TC_REFUSE(error, "%s: another run is writing it: choose another name, or wait for that run to end", path);
}

static bool is_being_written(const char *path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const bool is_locked = file >= 0 && !take_lock(file, F_RDLCK);
    if (file >= 0) close(file);
    return is_locked;
}

tc_status tc_lock_output(const char *path, int *lock, tc_error *error) {
    *lock = open(path, O_WRONLY | O_CLOEXEC);
    if (*lock < 0) return cannot_write(path, error);
    struct stat own;
    const bool is_ours = take_lock(*lock, F_WRLCK) && fstat(*lock, &own) == 0 && own.st_size == 0;
    return is_ours ? TC_OK : refuse_busy(path, error);
}

static void name_side_file(const char *path, const char *suffix, char side[PATH_MAX]) {
    snprintf(side, PATH_MAX, "%s%s", path, suffix);
}

tc_status tc_check_output(const char *path, bool overwrite, tc_error *error) {
    char folder[PATH_MAX];
    if (path[0] == '\0' || snprintf(folder, sizeof folder, "%s", path) >= (int)sizeof folder - 16)
        return TC_REFUSE(error, "the recording's path is empty or too long");
    struct stat existing;
    if (lstat(path, &existing) == 0) {
        if (!S_ISREG(existing.st_mode) && !S_ISLNK(existing.st_mode))
            return TC_REFUSE(error, "%s: it is a folder or a device, not a file", path);
        if (is_being_written(path)) return refuse_busy(path, error);
        errno = EEXIST;
        if (!overwrite) return cannot_write(path, error);
        // A slip of the hand must not cost a mesh or a script.
        if (existing.st_size > 0 && !tc_is_recording_file(path))
            return TC_REFUSE(error, "%s: it is not a recording, so not even --force replaces it", path);
    }
    return access(dirname(folder), W_OK | X_OK) == 0 ? TC_OK : cannot_write(path, error);
}

// After several failed runs, it is still the last good recording that is kept.
static tc_status set_aside(const char *path, const char *side, tc_error *error) {
    bool is_worth_keeping = access(side, F_OK) != 0;
    tc_reader *reader = NULL;
    if (!is_worth_keeping && tc_reader_open(path, &reader, NULL) == TC_OUT_OF_MEMORY) return TC_NO_MEMORY(error);
    is_worth_keeping |= reader && strcmp(tc_reader_header(reader)->outcome, "completed") == 0;
    tc_reader_close(reader);
    return (is_worth_keeping ? rename(path, side) : unlink(path)) == 0 || errno == ENOENT ? TC_OK
                                                                                          : cannot_write(path, error);
}

tc_status tc_create_output(const char *path, bool overwrite, tc_error *error) {
    TC_TRY(tc_check_output(path, overwrite, error));
    char side[PATH_MAX];
    name_side_file(path, TC_REPLACED_SUFFIX, side);
    if (overwrite) TC_TRY(set_aside(path, side, error));
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return cannot_write(path, error);
    close(file);
    static const char *const suffixes[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < TC_COUNT_OF(suffixes); i++) {
        name_side_file(path, suffixes[i], side);
        unlink(side);
    }
    return TC_OK;
}

void tc_withdraw_output(const char *path, bool overwrite) {
    char side[PATH_MAX];
    name_side_file(path, TC_REPLACED_SUFFIX, side);
    if (!overwrite || rename(side, path) != 0) unlink(path);
}

bool tc_would_replace(const char *path, const char *other) {
    char side[PATH_MAX];
    name_side_file(path, TC_REPLACED_SUFFIX, side);
    struct stat kept, own;
    bool is_same = false;
    for (int i = 0; i < 2; i++)
        is_same |= stat(other, &kept) == 0 && stat(i ? side : path, &own) == 0 && kept.st_dev == own.st_dev &&
                   kept.st_ino == own.st_ino;
    return is_same;
}

void tc_discard_replaced(const char *path) {
    char side[PATH_MAX];
    name_side_file(path, TC_REPLACED_SUFFIX, side);
    unlink(side);
}

char *tc_plain_path(const char *path) { return sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path); }
