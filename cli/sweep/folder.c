// The files of a sweep. No path holds anything of a parameter: a run's folder is named by its id.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/sweep/sweep.h"
#include "formats/draft.h"
#include "formats/file.h"
#include "formats/paths.h"

enum { LARGEST_JSON = 256 << 20, ROOM_FOR_NAMES = 256, LOCK_TRIES = 25, LOCK_PAUSE_NANOSECONDS = 20000000 };

void sweep_path(const sweep *self, const char *name, char path[PATH_MAX]) {
    const bool has_slash = self->folder[strlen(self->folder) - 1] == '/';
    snprintf(path, PATH_MAX, "%s%s%s", self->folder, has_slash ? "" : "/", name);
}

void sweep_run_path(const sweep *self, const sweep_run *run, const char *name, char path[PATH_MAX]) {
    char inside[ROOM_FOR_NAMES];
    snprintf(inside, sizeof inside, "runs/%s/%s", run->id, name);
    sweep_path(self, inside, path);
}

static tc_status cannot_write(const char *path, tc_error *error) {
    return TC_FAIL(error, TC_IO_FAILED, "%s: cannot write there: %s", path, strerror(errno));
}

tc_status sweep_make_folder(const char *path, tc_error *error) {
    char part[PATH_MAX];
    if (!tc_make_folder(path, part))
        return errno == ENOTDIR ? TC_REFUSE(error, "%s: it is a file, not a folder", part) : cannot_write(part, error);
    return access(path, W_OK | X_OK) == 0 ? TC_OK : cannot_write(path, error);
}

static tc_status check_names_are_free(const sweep *self, tc_error *error) {
    static const char *const names[] = {SWEEP_CSV, SWEEP_DATABASE, "runs", "slurm"};
    for (size_t i = 0; i < TC_COUNT_OF(names); i++) {
        char path[PATH_MAX];
        sweep_path(self, names[i], path);
        if (access(path, F_OK) == 0)
            return TC_REFUSE(error, "%s: it exists, and no sweep made it: choose another folder, or use --force", path);
    }
    return TC_OK;
}

tc_status sweep_claim_folder(const sweep *self, bool force, int *lock, tc_error *error) {
    if (self->folder[0] == '\0' || strlen(self->folder) > PATH_MAX - ROOM_FOR_NAMES)
        return TC_REFUSE(error, "the folder's path is empty or too long");
    char path[PATH_MAX];
    sweep_path(self, "sweep.lock", path);
    if (self->is_gathering && access(path, F_OK) != 0)
        return TC_REFUSE(error, "%s: there is no sweep there to gather", self->folder);
    TC_TRY(sweep_make_folder(self->folder, error));
    if (!force && access(path, F_OK) != 0) TC_TRY(check_names_are_free(self, error));
    *lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*lock < 0) return cannot_write(path, error);
    // The runs of a sweep that has just been killed take a moment to follow it.
    for (int tries = 1; flock(*lock, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK) return TC_FAIL(error, TC_IO_FAILED, "%s: cannot lock it: %s", path, strerror(errno));
        if (tries == LOCK_TRIES) return TC_REFUSE(error, "%s: another sweep is running in this folder", self->folder);
        nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE_NANOSECONDS}, NULL);
    }
    sweep_path(self, "runs", path);
    return sweep_make_folder(path, error);
}

tc_status sweep_clear_run(const sweep *self, const sweep_run *run, tc_error *error) {
    char path[PATH_MAX];
    sweep_run_path(self, run, "", path);
    TC_TRY(sweep_make_folder(path, error));
    DIR *folder = opendir(path);
    if (!folder) return cannot_write(path, error);
    for (const struct dirent *entry; (entry = readdir(folder));) unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    return TC_OK;
}

cJSON *sweep_read_json(const char *path) {
    tc_file file;
    cJSON *json = tc_read_file(path, LARGEST_JSON, &file, NULL) == TC_OK ? cJSON_Parse(file.bytes) : NULL;
    free(file.block);
    return json;
}

tc_status sweep_write_json(const char *path, const cJSON *json, tc_error *error) {
    char *text = cJSON_Print(json);
    if (!text) return TC_NO_MEMORY(error);
    tc_draft draft;
    const tc_status status = tc_draft_open(&draft, path, true, error);
    if (status == TC_OK) fprintf(draft.stream, "%s\n", text);
    cJSON_free(text);
    return tc_draft_close(&draft, status, error);
}

double sweep_number(const cJSON *object, const char *key) {
    const cJSON *number = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNumber(number) ? number->valuedouble : 0;
}
