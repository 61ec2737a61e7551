// Pictures of the key moments, made by replaying the recording.
#include "analysis/reports/debrief/debrief.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/reports/debrief/plan.h"
#include "analysis/reports/losses.h"
#include "api/vectors.h"
#include "formats/base64.h"
#include "formats/paths.h"

enum { MOST_SHOTS = 3, PICTURE_WIDTH = 720, PICTURE_HEIGHT = 480, MOST_PICTURE_BYTES = 1 << 24 };
// Two moments that are closer than this look alike.
static const double least_seconds_apart = 0.25;

typedef struct shot {
    tc_instant at;
    const char *caption;
} shot;

typedef struct shots {
    shot items[MOST_SHOTS];
    int count, room;
} shots;

static void offer(shots *list, tc_instant at, const char *caption) {
    if (isnan(at.time) || list->count == list->room) return;
    for (int i = 0; i < list->count; i++)
        if (fabs(list->items[i].at.time - at.time) < least_seconds_apart) return;
    int place = list->count++;
    for (; place > 0 && list->items[place - 1].at.step > at.step; place--) list->items[place] = list->items[place - 1];
    list->items[place] = (shot){at, caption};
}

// The costliest errors first, and then the highlights of an attempt that has too few.
static shots choose_shots(const tc_debrief *self) {
    const tc_result *result = self->result;
    const tc_attempt *attempt = &self->attempt;
    shots list = {.room = self->reference ? MOST_SHOTS - 1 : MOST_SHOTS};
    int losses[TC_MAX_CRITERIA];
    const int count = result->rubric ? tc_rank_losses(result->rubric, &result->grade, losses) : 0;
    for (int i = 0; i < count; i++) {
        const int number = tc_moment_number(self, result->grade.verdicts[losses[i]].reading.at);
        const tc_moment *moment = number > 0 ? &self->moments.items[number - 1] : NULL;
        if (moment && moment->at.step < attempt->last_step) offer(&list, moment->at, moment->text);
    }
    TC_EACH(const tc_moment, moment, self->moments) {
        if (moment->at.step < attempt->last_step) offer(&list, moment->at, moment->text);
    }
    const tc_reading *peak = &result->readings.overall[TC_METRIC_peak_force];
    if (peak->value > 0) offer(&list, peak->at, "The greatest force");
    if (attempt->cuts.count > 0)
        offer(&list, attempt->cuts.items[attempt->cuts.count / 2].at, "Midway through the cut");
    if (attempt->stitches.count > 0) offer(&list, attempt->stitches.items[0].placed, "The first stitch");
    return list;
}

// From where a trainee would stand, and close on the work if there is any to measure it by.
static tc_view view_of(const tc_attempt *attempt, const tc_metric_parameters *parameters) {
    tc_view view = tc_default_view();
    view.size[0] = PICTURE_WIDTH;
    view.size[1] = PICTURE_HEIGHT;
    view.background = TC_BACKGROUND_LIGHT;
    view.legend = false;
    tc_sheet above = tc_make_sheet(NULL, attempt->task.up, false), side = tc_make_sheet(NULL, attempt->task.up, true);
    const tc_vec up = tc_vec_scale(side.down, -1);
    const tc_vec back = tc_vec_add(tc_vec_scale(up, 0.78),
                                   tc_vec_add(tc_vec_scale(above.down, 0.58), tc_vec_scale(above.right, 0.235)));
    view.azimuth = atan2(back.x, back.z) * 180 / M_PI;
    view.elevation = atan2(back.y, hypot(back.x, back.z)) * 180 / M_PI;
    memcpy(view.up, (double[]){up.x, up.y, up.z}, sizeof view.up);
    view.zoom = 1.15;
    if (attempt->task.line.count < 2) return view;
    const tc_plan_def plan = {.attempt = attempt, .parameters = parameters};
    tc_frame_work(&plan, &above);
    double height = 0;
    TC_EACH(const tc_vec, point, attempt->task.line) height += tc_vec_dot(*point, up) / attempt->task.line.count;
    const tc_vec target =
        tc_vec_add(tc_vec_scale(up, height), tc_vec_add(tc_vec_scale(above.right, (above.lower.x + above.upper.x) / 2),
                                                        tc_vec_scale(above.down, (above.lower.y + above.upper.y) / 2)));
    const tc_vec eye = tc_vec_add(target, tc_vec_scale(back, 0.6 * tc_sheet_span(&above) / tan(view.fov * M_PI / 360)));
    memcpy(view.target, (double[]){target.x, target.y, target.z}, sizeof view.target);
    view.azimuth = view.elevation = NAN;
    memcpy(view.eye, (double[]){eye.x, eye.y, eye.z}, sizeof view.eye);
    return view;
}

static bool goes_on(void *context, int64_t steps, int64_t total) {
    (void)steps, (void)total;
    const tc_report_def *def = context;
    return !def->should_stop || !def->should_stop(def->context);
}

static tc_status draw(const tc_debrief *self, const tc_result *of, int64_t step, tc_file *png, tc_error *error) {
    const char *temporary = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/trocar-XXXXXX.png", temporary && *temporary ? temporary : "/tmp");
    const int descriptor = mkstemps(path, strlen(".png"));
    if (descriptor < 0) return TC_FAIL(error, TC_IO_FAILED, "cannot make a temporary file: %s", strerror(errno));
    close(descriptor);
    tc_render_def def = tc_default_render_def();
    def.output = path;
    def.view = view_of(&self->attempt, &self->result->readings.parameters);
    def.step = step;
    def.backend = self->def->backend;
    def.threads = self->def->threads;
    def.on_step = goes_on;
    def.context = (void *)self->def;
    tc_render_result result;
    tc_status status = tc_render(of->path, &def, &result, error);
    if (status == TC_OK && result.first_divergence > 0)
        status = TC_REFUSE(error, "it does not replay as it was recorded, so a picture would mislead");
    if (status == TC_OK) status = tc_read_file(path, MOST_PICTURE_BYTES, png, error);
    unlink(path);
    return status;
}

// A recording that cannot be drawn gets a warning and a note, and the rest of its debrief.
static tc_status excuse(const tc_debrief *self, const tc_result *of, tc_status status, const tc_error *error) {
    if (status == TC_OK || status == TC_STOPPED) return status;
    const char *reason = tc_after_path(error->message, of->path);
    tc_put(self->page, "<p class='note whole'>%s could not be drawn: %s.</p>\n",
           of == self->result ? "This attempt" : "The reference", reason);
    tc_error warning;
    tc_describe(&warning, status, "%s: it could not be drawn: %s", of->title, reason);
    if (self->def->on_warning) self->def->on_warning(self->def->context, warning.message);
    return TC_OK;
}

static void put_picture(const tc_debrief *self, const tc_file *png, shot subject) {
    tc_put(self->page, "<figure class='half picture'><img width='%d' height='%d' alt='%s' src='data:image/png;base64,",
           PICTURE_WIDTH, PICTURE_HEIGHT, subject.caption);
    tc_base64 coder = {.stream = self->page};
    tc_base64_write(&coder, png->bytes, png->size);
    tc_base64_finish(&coder);
    tc_put(self->page, "'><figcaption>");
    if (!isnan(subject.at.time)) {
        tc_put_instant(self, subject.at);
        tc_put(self->page, ". ");
    }
    tc_put(self->page, "%s</figcaption></figure>\n", subject.caption);
}

static tc_status put_shot(const tc_debrief *self, shot subject, tc_error *error) {
    tc_file png = {0};
    const tc_status status = draw(self, self->result, subject.at.step, &png, error);
    if (status == TC_OK) put_picture(self, &png, subject);
    free(png.block);
    return status;
}

static tc_status put_own(const tc_debrief *self, tc_error *error) {
    const shots list = choose_shots(self);
    for (int i = 0; i < list.count; i++) TC_TRY(put_shot(self, list.items[i], error));
    return put_shot(self, (shot){{NAN, self->attempt.last_step}, "This attempt, at the end"}, error);
}

static tc_status put_reference(const tc_debrief *self, tc_error *error) {
    tc_reference *reference = self->reference;
    const shot end = {{NAN, reference->attempt.last_step}, "The reference, at the end"};
    if (!reference->is_drawn) {
        reference->is_drawn = true;
        TC_TRY(draw(self, reference->result, end.at.step, &reference->picture, error));
    }
    if (reference->picture.size > 0) put_picture(self, &reference->picture, end);
    return TC_OK;
}

tc_status tc_put_pictures(const tc_debrief *self, tc_error *error) {
    if (self->attempt.provenance.is_imported) return TC_OK;
    tc_put(self->page, "<section id='pictures'>\n<h2>Key moments</h2>\n<div class='figures'>\n");
    TC_TRY(excuse(self, self->result, put_own(self, error), error));
    if (self->reference && !self->reference->attempt.provenance.is_imported)
        TC_TRY(excuse(self, self->reference->result, put_reference(self, error), error));
    tc_put(self->page, "</div>\n</section>\n");
    return TC_OK;
}
