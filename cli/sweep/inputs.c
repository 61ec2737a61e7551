// The files that a run reads. They are kept by name and found again as the script would find them, so a study can be
// moved to another folder or machine and still be up to date.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/sweep/sweep.h"
#include "engine/hash.h"
#include "formats/paths.h"

enum { BLOCK_SIZE = 1 << 16 };

static void find_input(const sweep *self, const sweep_run *run, const char *name, char path[PATH_MAX]) {
    bool was_set = false;
    for (int32_t i = 0; i < self->grid.axis_count; i++) was_set |= strcmp(sweep_value_of(run->settings[i]), name) == 0;
    tc_path_beside(was_set && access(name, F_OK) == 0 ? "" : self->script, name, path);
}

static bool hash_file(const char *path, uint64_t *hash) {
    struct stat facts;
    FILE *stream = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    if (!stream) return false;
    char block[BLOCK_SIZE];
    for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;) *hash = tc_hash_bytes(*hash, block, size);
    fclose(stream);
    return true;
}

// A glTF file may keep its geometry in others.
static void hash_buffers(const char *path, uint64_t *hash) {
    cJSON *gltf = tc_has_extension(path, ".gltf") ? sweep_read_json(path) : NULL;
    const cJSON *buffer, *buffers = cJSON_GetObjectItemCaseSensitive(gltf, "buffers");
    cJSON_ArrayForEach(buffer, buffers) {
        char buffer_path[PATH_MAX];
        tc_path_beside(path, tc_json_text(buffer, "uri"), buffer_path);
        hash_file(buffer_path, hash);
    }
    cJSON_Delete(gltf);
}

static void add_hash_of(const char *path, cJSON *hashes, const char *key) {
    uint64_t hash = 0;
    if (cJSON_GetObjectItemCaseSensitive(hashes, key) || !hash_file(path, &hash)) return;
    hash_buffers(path, &hash);
    cli_add_hash(hashes, key, hash);
}

void sweep_note_input(const sweep *self, const sweep_run *run, const char *name, cJSON *inputs) {
    char path[PATH_MAX];
    find_input(self, run, name, path);
    add_hash_of(path, inputs, name);
}

const char *sweep_changed_input(const sweep *self, const sweep_run *run, const cJSON *inputs, cJSON *hashes) {
    for (const cJSON *input = cJSON_IsObject(inputs) ? inputs->child : NULL; input; input = input->next) {
        char path[PATH_MAX];
        find_input(self, run, input->string, path);
        add_hash_of(path, hashes, path);
        if (!cJSON_IsString(input) || strcmp(tc_json_text(hashes, path), input->valuestring) != 0) return input->string;
    }
    return NULL;
}
