#include "analysis/reports/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/reports/cohort/cohort_page.h"
#include "analysis/reports/debrief/debrief.h"
#include "formats/draft_set.h"

typedef struct job {
    const tc_report_def *def;
    const tc_cohort *cohort;
    tc_page_assets assets;
    tc_draft_set drafts;
    tc_reference reference; // The last that was used: many debriefs share one, and its picture is slow to draw.
    tc_debrief_links links;
} job;

tc_status tc_check_report(const tc_report_def *def, tc_error *error) {
    tc_page_assets assets;
    TC_TRY(tc_get_page_assets(&assets, error));
    tc_backend *backend = NULL;
    if (def->has_pictures) TC_TRY(tc_backend_create(def->backend, 1, &backend, error));
    tc_backend_destroy(backend);
    struct stat folder;
    if (def->debriefs && stat(def->debriefs, &folder) == 0 && !S_ISDIR(folder.st_mode))
        return TC_REFUSE(error, "%s: it is not a folder, so the debriefs cannot go in it", def->debriefs);
    return tc_check_page_path(def->output, def->overwrite, error);
}

static tc_status write_debrief(job *self, const tc_result *result, const char *path, tc_error *error) {
    tc_debrief debrief = {.def = self->def, .assets = &self->assets, .is_anonymous = self->cohort->is_anonymous};
    tc_status status = tc_prepare_debrief(&debrief, result, &self->reference, error);
    if (status == TC_OK) status = tc_draft_set_begin(&self->drafts, path, error);
    if (status == TC_OK) {
        debrief.page = self->drafts.open.stream;
        status = tc_draft_set_end(&self->drafts, tc_put_debrief(&debrief, error), error);
    }
    tc_debrief_free(&debrief);
    return status;
}

static tc_status finish(job *self, tc_status status, tc_error *error) {
    tc_reference_free(&self->reference);
    free(self->links.names);
    return tc_draft_set_close(&self->drafts, status, error);
}

tc_status tc_write_debrief(const tc_report_def *def, const tc_cohort *cohort, tc_error *error) {
    TC_ASSERT(cohort->results.count == 1 && cohort->results.items[0].failure.status == TC_OK);
    job self = {.def = def, .cohort = cohort, .drafts.overwrite = def->overwrite};
    TC_TRY(tc_check_report(def, error));
    TC_TRY(tc_get_page_assets(&self.assets, error));
    return finish(&self, write_debrief(&self, cohort->results.items, def->output, error), error);
}

static tc_status place_debrief(const job *self, const tc_result *result, char path[PATH_MAX], tc_error *error) {
    const char *folder = self->def->debriefs, *name = self->links.names[result - self->cohort->results.items].text;
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) >= PATH_MAX)
        return TC_REFUSE(error, "%s: the path is too long", folder);
    return tc_check_page_path(path, self->def->overwrite, error);
}

static tc_status write_debriefs(job *self, const tc_groups *groups, tc_error *error) {
    const tc_report_def *def = self->def;
    char path[PATH_MAX];
    TC_TRY(tc_link_folder(def->output, def->debriefs, self->links.folder, error));
    const char *taken = self->links.folder[0] ? "" : basename(def->output);
    TC_TRY(tc_name_debriefs(self->cohort, taken, &self->links.names, error));
    // Every name is checked before the long wait.
    TC_EACH(const tc_result, result, self->cohort->results) {
        if (result->failure.status == TC_OK) TC_TRY(place_debrief(self, result, path, error));
    }
    TC_EACH(const tc_group, group, groups->list) {
        TC_EACH(const tc_entry, entry, group->entries) {
            if (def->should_stop && def->should_stop(def->context)) return TC_STOP(error);
            TC_TRY(place_debrief(self, entry->result, path, error));
            TC_TRY(write_debrief(self, entry->result, path, error));
            if (def->on_debrief) def->on_debrief(def->context, path);
        }
    }
    return TC_OK;
}

static tc_status write_cohort(job *self, const tc_groups *groups, tc_error *error) {
    if (self->def->debriefs) TC_TRY(write_debriefs(self, groups, error));
    TC_TRY(tc_draft_set_begin(&self->drafts, self->def->output, error));
    const tc_cohort_page page = {self->drafts.open.stream, &self->assets, groups, &self->links, self->def->metric};
    return tc_draft_set_end(&self->drafts, tc_put_cohort_page(&page, error), error);
}

tc_status tc_write_cohort_report(const tc_report_def *def, const tc_groups *groups, tc_error *error) {
    job self = {.def = def, .cohort = groups->cohort, .drafts.overwrite = def->overwrite};
    TC_TRY(tc_check_report(def, error));
    TC_TRY(tc_get_page_assets(&self.assets, error));
    const bool has_made_folder = def->debriefs && mkdir(def->debriefs, 0777) == 0;
    if (def->debriefs && !has_made_folder && errno != EEXIST)
        return TC_FAIL(error, TC_IO_FAILED, "%s: cannot make that folder: %s", def->debriefs, strerror(errno));
    const tc_status status = finish(&self, write_cohort(&self, groups, error), error);
    if (status != TC_OK && has_made_folder) rmdir(def->debriefs);
    return status;
}
