#include "studio/gallery.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/file.h"
#include "formats/paths.h"
#include "formats/shipped.h"
#include "scripting/script.h"
#include "studio/folder.h"
#include "studio/json.h"
#include "studio/web/server.h"

enum { MOST_LISTED_RECORDINGS = 5000 };

void studio_read_brief(const char *path, char brief[STUDIO_BRIEF_SIZE]) {
    tc_file file;
    const char *line = tc_read_file(path, TC_SCRIPT_SOURCE_LIMIT, &file, NULL) == TC_OK ? file.bytes : "";
    size_t size = 0;
    while (strncmp(line, "-- ", 3) == 0) {
        const size_t length = strcspn(line, "\r\n");
        if (memmem(line, length, "--set", 5) || size + length >= STUDIO_BRIEF_SIZE) break;
        if (size > 0) brief[size++] = ' ';
        memcpy(brief + size, line + 3, length - 3);
        size += length - 3;
        line += length + strspn(line + length, "\r");
        line += *line == '\n';
    }
    brief[size] = '\0';
    free(file.block);
}

static tc_status add_scenario(studio_gallery *gallery, const char *kind, const char *prefix, const char *path,
                              tc_error *error) {
    const char *name = tc_file_name(path);
    const int stem = (int)(strlen(name) - (tc_has_extension(name, ".lua") ? strlen(".lua") : 0));
    studio_scenario scenario = {.kind = kind};
    snprintf(scenario.path, sizeof scenario.path, "%s", path);
    snprintf(scenario.id, sizeof scenario.id, "%s%.*s", prefix, stem, name);
    snprintf(scenario.title, sizeof scenario.title, "%.*s", stem, name);
    for (char *gap = scenario.title; (gap = strchr(gap, '_'));) *gap = ' ';
    scenario.title[0] = (char)toupper((unsigned char)scenario.title[0]);
    studio_read_brief(path, scenario.brief);
    TC_APPEND(*gallery, error, scenario);
    return TC_OK;
}

static tc_status add_shipped(studio_gallery *gallery, const tc_shipped_files *files, tc_error *error) {
    static const struct {
        const char *kind, *prefix;
    } shelves[] = {{"task", "tasks/"}, {"practice", "practice/"}, {"experiment", ""}};
    for (size_t i = 0; i < TC_COUNT_OF(shelves); i++) {
        const size_t length = strlen(shelves[i].prefix);
        TC_EACH(const tc_shipped_file, file, *files) {
            if (strncmp(file->name, shelves[i].prefix, length) == 0 && !strchr(file->name + length, '/'))
                TC_TRY(add_scenario(gallery, shelves[i].kind, shelves[i].prefix, file->path, error));
        }
    }
    return TC_OK;
}

tc_status studio_list_scenarios(studio_gallery *gallery, const char *own, tc_error *error) {
    if (own) TC_TRY(add_scenario(gallery, "own", "own/", own, error));
    // Without them, the user's own scenario and recordings still open.
    tc_shipped_files files = {0};
    tc_list_shipped(".lua", &files, NULL);
    const tc_status status = add_shipped(gallery, &files, error);
    free(files.items);
    return status;
}

tc_status studio_find_scenario(const studio_gallery *gallery, const char *id, studio_scenario *found, tc_error *error) {
    TC_EACH(const studio_scenario, scenario, *gallery) {
        if (strcmp(scenario->id, id) != 0) continue;
        *found = *scenario;
        return TC_OK;
    }
    return TC_REFUSE(error, "the gallery has no scenario '%.80s'", id);
}

void studio_match_scenario(const studio_gallery *gallery, const char *path, studio_scenario *found) {
    TC_EACH(const studio_scenario, scenario, *gallery) {
        if (!tc_is_same_file(path, scenario->path)) continue;
        *found = *scenario;
        return;
    }
}

typedef struct listed_file {
    char name[NAME_MAX + 1];
    double modified;
} listed_file;
typedef TC_LIST(listed_file) listed_files;

static int compare_ages(const void *a, const void *b) {
    const listed_file *first = a, *second = b;
    return (first->modified < second->modified) - (first->modified > second->modified);
}

static tc_status list_recordings(const char *folder, DIR *entries, listed_files *files, tc_error *error) {
    for (const struct dirent *entry; (entry = readdir(entries));) {
        char path[PATH_MAX];
        struct stat facts;
        if (studio_find_recording(folder, entry->d_name, path, NULL) != TC_OK || stat(path, &facts) != 0) continue;
        listed_file file = {.modified = (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec / 1e9};
        snprintf(file.name, sizeof file.name, "%s", entry->d_name);
        TC_APPEND(*files, error, file);
    }
    return TC_OK;
}

static void add_recordings(cJSON *list, const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries) return;
    listed_files files = {0};
    list_recordings(folder, entries, &files, NULL);
    closedir(entries);
    TC_SORT(files, compare_ages);
    for (int32_t i = 0; i < tc_min(files.count, MOST_LISTED_RECORDINGS); i++) {
        cJSON *item = tc_append_object(list);
        cJSON_AddStringToObject(item, "name", files.items[i].name);
        cJSON_AddNumberToObject(item, "modified", floor(files.items[i].modified));
    }
    free(files.items);
}

cJSON *studio_describe_gallery(const studio_gallery *gallery, const char *folder) {
    cJSON *message = studio_message("gallery"), *scenarios = cJSON_AddArrayToObject(message, "scenarios");
    TC_EACH(const studio_scenario, scenario, *gallery) {
        cJSON *item = tc_append_object(scenarios);
        cJSON_AddStringToObject(item, "id", scenario->id);
        cJSON_AddStringToObject(item, "kind", scenario->kind);
        cJSON_AddStringToObject(item, "title", scenario->title);
        cJSON_AddStringToObject(item, "brief", scenario->brief);
    }
    add_recordings(cJSON_AddArrayToObject(message, "recordings"), folder);
    cJSON_AddStringToObject(message, "folder", folder);
    cJSON_AddNumberToObject(message, "largest_upload", STUDIO_LARGEST_UPLOAD);
    return message;
}
