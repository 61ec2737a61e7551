#include "formats/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const char *tc_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool tc_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *tc_after_path(const char *message, const char *path) {
    const size_t length = strlen(path);
    const bool names_it = strncmp(message, path, length) == 0 && strncmp(message + length, ": ", 2) == 0;
    return names_it ? message + length + 2 : message;
}

bool tc_path_beside(const char *neighbour, const char *name, char path[PATH_MAX]) {
    const int folder = name[0] == '/' ? 0 : (int)(tc_file_name(neighbour) - neighbour);
    return snprintf(path, PATH_MAX, "%.*s%s", folder, neighbour, name) < PATH_MAX;
}

bool tc_number_until_free(char path[PATH_MAX]) {
    char plain[PATH_MAX];
    snprintf(plain, sizeof plain, "%s", path);
    const char *dot = strrchr(tc_file_name(plain), '.'), *extension = dot ? dot : strchr(plain, '\0');
    struct stat facts;
    for (int number = 2; lstat(path, &facts) == 0; number++)
        if (snprintf(path, PATH_MAX, "%.*s-%d%s", (int)(extension - plain), plain, number, extension) >= PATH_MAX)
            return false;
    return true;
}

bool tc_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool tc_is_same_file(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool tc_make_folder(const char *path, char obstacle[PATH_MAX]) {
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        snprintf(obstacle, PATH_MAX, "%.*s", (int)(end - path), path);
        const int cause = mkdir(obstacle, 0777) == 0 ? 0 : errno;
        if (cause == 0 || tc_is_folder(obstacle)) continue;
        errno = cause == EEXIST ? ENOTDIR : cause;
        return false;
    }
    return true;
}
