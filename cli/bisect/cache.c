#include "cli/bisect/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "cli/cli.h"
#include "formats/draft.h"
#include "formats/paths.h"

enum { LONGEST_FOLDER = 1024, FULL_DISK_BYTES = 16 << 20 };

bisect_text bisect_format(const char *format, ...) {
    bisect_text result;
    va_list values;
    va_start(values, format);
    vsnprintf(result.text, sizeof result.text, format, values);
    va_end(values);
    return result;
}

bisect_text bisect_cached(const bisect_cache *cache, const char *name) {
    return bisect_format("%s/%s", cache->folder.text, name);
}

static tc_status cannot_use(const char *path, tc_error *error) {
    return TC_FAIL(error, TC_IO_FAILED, "%s: cannot keep builds there: %s. Choose another folder with --cache", path,
                   strerror(errno));
}

tc_status bisect_make_folder(const char *path, tc_error *error) {
    return tc_make_folder(path, (char[PATH_MAX]){0}) ? TC_OK : cannot_use(path, error);
}

// The programs that we start inherit the lock, so that a build which outlives a killed search is waited for too.
static tc_status lock(const bisect_cache *cache, tc_error *error) {
    const int file = open(bisect_cached(cache, "lock").text, O_RDWR | O_CREAT, 0666);
    if (file < 0) return cannot_use(cache->folder.text, error);
    for (bool has_said = false; flock(file, LOCK_EX | LOCK_NB) != 0; has_said = true) {
        if (errno != EWOULDBLOCK) return cannot_use(cache->folder.text, error);
        if (cli_interrupted) return TC_STOP(error);
        if (!has_said)
            cli_say("waiting for another bisect that is using %s (--cache chooses another folder)", cache->folder.text);
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    }
    return TC_OK;
}

static bisect_text default_folder(void) {
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (caches && caches[0]) return bisect_format("%s/trocar/bisect", caches);
    return home && home[0] ? bisect_format("%s/.cache/trocar/bisect", home) : (bisect_text){""};
}

tc_status bisect_open_cache(bisect_cache *cache, const char *folder, tc_error *error) {
    // Inside the user's folder, ours has a name of its own: a checkout deletes what it does not know.
    const bisect_text wanted = !folder     ? default_folder()
                               : folder[0] ? bisect_format("%s/trocar-bisect", folder)
                                           : (bisect_text){""};
    if (!wanted.text[0]) return TC_REFUSE(error, "there is no folder for the builds: name one with --cache");
    if (strlen(wanted.text) > LONGEST_FOLDER)
        return TC_REFUSE(error, "the cache's path is longer than the limit of %d characters", LONGEST_FOLDER);
    TC_TRY(bisect_make_folder(wanted.text, error));
    if (!realpath(wanted.text, cache->folder.text)) return cannot_use(wanted.text, error);
    return lock(cache, error);
}

tc_status bisect_write_file(const char *path, const char *text, tc_error *error) {
    return tc_write_file(path, true, text, strlen(text), error);
}

tc_status bisect_run(const bisect_cache *cache, const cli_process_def *def, double time_limit_seconds, int *exit_status,
                     tc_error *error) {
    TC_TRY(cli_run_process_within(def, time_limit_seconds, exit_status, error));
    struct statvfs disk;
    if (*exit_status == 0 || statvfs(cache->folder.text, &disk) != 0) return TC_OK;
    if (disk.f_bavail * disk.f_frsize >= FULL_DISK_BYTES) return TC_OK;
    errno = ENOSPC;
    return cannot_use(cache->folder.text, error);
}

bisect_text bisect_find_line(const char *path, const char *word) {
    bisect_text found = {""}, line;
    FILE *stream = fopen(path, "re");
    if (!stream) return found;
    while (!strstr(found.text, word) && fgets(line.text, sizeof line.text, stream)) {
        line.text[strcspn(line.text, "\r\n")] = '\0';
        if (line.text[0]) found = line;
    }
    fclose(stream);
    return found;
}
