// One step as a VTK file, or a series: a file for each part and frame in a folder, and for each part a list of them.
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/exports/grids.h"
#include "formats/file.h"
#include "recorder/utf8.h"

enum { LONGEST_LIST = 64 << 20 };

#define FRAME_PATTERN "@(voxels|surface|fabrics|tools)-+([0-9]).vtu"

typedef struct series {
    tc_export_job *job;
    tc_scenery scenery;
    char folder[PATH_MAX];
    int64_t frame;
    bool has_begun[TC_PARTS]; // Whether each part has had any cells yet.
} series;

static tc_status write_grid(tc_export_job *job, const char *path, const tc_vtk_grid *grid, tc_error *error) {
    TC_TRY(tc_draft_set_begin(&job->files, path, error));
    FILE *stream = job->files.open.stream;
    if (strcasecmp(job->extension, ".vtk") != 0)
        return tc_draft_set_end(&job->files, tc_write_vtu(grid, stream, error), error);
    tc_write_legacy_vtk(grid, stream);
    return tc_draft_set_end(&job->files, TC_OK, error);
}

static tc_status refuse_empty(const tc_export_job *job, tc_error *error) {
    return TC_REFUSE(error, "%s: it has no %s in those steps", job->recording.path,
                     job->def->only ? job->def->only : "tissue, fabrics or tools");
}

static tc_status write_first_part(void *context, const tc_replay_moment *moment, tc_error *error) {
    series *self = context;
    for (int part = 0; part < TC_PARTS; part++) {
        if (!tc_wants_part(self->job, part)) continue;
        tc_vtk_grid grid;
        tc_status status = tc_fill_grid(moment, &self->scenery, (tc_scene_part)part, &grid, error);
        const bool has_cells = grid.types.count > 0;
        if (status == TC_OK && has_cells) status = write_grid(self->job, self->job->def->output, &grid, error);
        tc_vtk_grid_free(&grid);
        if (status != TC_OK || has_cells) return status;
    }
    return refuse_empty(self->job, error);
}

tc_status tc_export_vtk_step(tc_export_job *job, tc_error *error) {
    series self = {.job = job};
    const tc_status status = tc_play_frames(job, write_first_part, &self, error);
    tc_scenery_free(&self.scenery);
    return status;
}

static void name_frame(const series *self, int part, int64_t frame, char path[PATH_MAX]) {
    char name[64];
    snprintf(name, sizeof name, "frames/%s-%06" PRId64, tc_scene_parts[part],
             tc_step_of_frame(self->job->result, frame));
    tc_name_beside(self->job, name, ".vtu", path);
}

// A part that comes late gets empty frames up to then, or ParaView would show it from the start.
static tc_status write_part(series *self, int part, const tc_vtk_grid *grid, tc_error *error) {
    const tc_export_job *job = self->job;
    const bool is_new = !self->has_begun[part];
    if (is_new && grid->types.count == 0) return TC_OK;
    self->has_begun[part] = true;
    for (int64_t frame = is_new ? 0 : self->frame; frame <= self->frame; frame++) {
        const tc_vtk_grid empty = {.fields = grid->fields,
                                   .time = (double)tc_step_of_frame(job->result, frame) /
                                           (double)job->recording.header.rate};
        char path[PATH_MAX];
        name_frame(self, part, frame, path);
        TC_TRY(write_grid(self->job, path, frame == self->frame ? grid : &empty, error));
    }
    return TC_OK;
}

static tc_status write_frame(void *context, const tc_replay_moment *moment, tc_error *error) {
    series *self = context;
    for (int part = 0; part < TC_PARTS; part++) {
        if (!tc_wants_part(self->job, part)) continue;
        tc_vtk_grid grid;
        tc_status status = tc_fill_grid(moment, &self->scenery, (tc_scene_part)part, &grid, error);
        if (status == TC_OK) status = write_part(self, part, &grid, error);
        tc_vtk_grid_free(&grid);
        TC_TRY(status);
    }
    self->frame++;
    return TC_OK;
}

static tc_status write_list(const series *self, int part, const char *path, tc_error *error) {
    tc_export_job *job = self->job;
    TC_TRY(tc_draft_set_begin(&job->files, path, error));
    FILE *stream = job->files.open.stream;
    tc_begin_pvd(stream);
    for (int64_t frame = 0; frame < job->result->frames; frame++) {
        char file[PATH_MAX];
        name_frame(self, part, frame, file);
        tc_add_to_pvd(stream, (double)tc_step_of_frame(job->result, frame) / (double)job->recording.header.rate,
                      file + (basename(self->folder) - self->folder));
    }
    tc_end_pvd(stream);
    return tc_draft_set_end(&job->files, TC_OK, error);
}

static tc_status write_lists(const series *self, tc_error *error) {
    tc_export_job *job = self->job;
    bool has_output = false;
    for (int part = 0; part < TC_PARTS; part++) {
        if (!self->has_begun[part]) continue;
        char beside[PATH_MAX];
        tc_name_beside(job, tc_scene_parts[part], job->extension, beside);
        TC_TRY(write_list(self, part, has_output ? beside : job->def->output, error));
        job->written |= (uint32_t)has_output << part;
        has_output = true;
    }
    return has_output ? TC_OK : refuse_empty(job, error);
}

// A list of that name may be another export's.
static bool leads_to_frames(const series *self, const char *list) {
    char start[PATH_MAX + 2];
    snprintf(start, sizeof start, "\"%s/", basename(self->folder));
    tc_file file;
    const bool does = tc_read_file(list, LONGEST_LIST, &file, NULL) == TC_OK && strstr(file.bytes, start);
    free(file.block);
    return does;
}

// An earlier export's frames would be taken for part of this one, and its lists would lead nowhere.
static void remove_earlier(const series *self) {
    DIR *folder = opendir(self->folder);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (fnmatch(FRAME_PATTERN, entry->d_name, FNM_EXTMATCH) == 0) unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    for (int part = TC_PART_SURFACE; part < TC_PARTS; part++) {
        char list[PATH_MAX];
        tc_name_beside(self->job, tc_scene_parts[part], self->job->extension, list);
        if (leads_to_frames(self, list)) unlink(list);
    }
}

static tc_status check_names(const series *self, tc_error *error) {
    const tc_export_job *job = self->job;
    const char *name = basename(self->folder);
    if (!tc_is_utf8(name, strlen(name))) return TC_REFUSE(error, "the name of a .pvd must be in UTF-8");
    for (int part = TC_PART_SURFACE; part < TC_PARTS && job->only < 0; part++) {
        char list[PATH_MAX];
        tc_name_beside(job, tc_scene_parts[part], job->extension, list);
        TC_TRY(tc_check_draft(list, job->def->overwrite, error));
    }
    return TC_OK;
}

tc_status tc_export_vtk_series(tc_export_job *job, tc_error *error) {
    series self = {.job = job};
    tc_name_beside(job, "frames", "", self.folder);
    TC_TRY(check_names(&self, error));
    const bool is_new = mkdir(self.folder, 0777) == 0;
    if (!is_new && errno != EEXIST)
        return TC_FAIL(error, TC_IO_FAILED, "%s: cannot make that folder: %s", self.folder, strerror(errno));
    if (!is_new && !job->def->overwrite)
        return TC_REFUSE(error, "%s: it already exists: choose another name, or replace its frames with --force",
                         self.folder);
    tc_status status = tc_play_frames(job, write_frame, &self, error);
    tc_scenery_free(&self.scenery);
    if (status == TC_OK) status = write_lists(&self, error);
    if (status == TC_OK && !is_new) remove_earlier(&self);
    status = tc_draft_set_close(&job->files, status, error);
    if (status != TC_OK && is_new) rmdir(self.folder);
    return status;
}
