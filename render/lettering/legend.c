#include "render/lettering/legend.h"

#include <stdio.h>
#include <string.h>

#include "render/figures/fields.h"
#include "render/lettering/pen.h"

enum { MOST_ENTRIES = 16, BAR_ROWS = 11, LETTER_SIZE = 15, LEAST_LETTER_SIZE = 8 };

typedef struct entry {
    char text[TC_NAME_SIZE + 32];
    tc_float3 colour;
} entry;

// A column of entries, each beside its swatch, or all beside one bar.
typedef struct legend {
    const char *title; // May be NULL.
    entry entries[MOST_ENTRIES];
    int count, left_out;
    bool is_bar;
} legend;

static void add_entry(legend *self, const char *text, tc_float3 colour) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->entries[i].text, text) == 0 && tc_length(self->entries[i].colour - colour) == 0) return;
    if (self->count == MOST_ENTRIES - 1) {
        self->left_out++;
        return;
    }
    snprintf(self->entries[self->count].text, sizeof self->entries->text, "%s", text);
    self->entries[self->count++].colour = colour;
}

// Outermost first. A body that is the same throughout needs no legend.
static void list_regions(legend *self, const tc_studio *studio, const tc_body *body, uint64_t shown) {
    for (int32_t i = 1; i <= body->regions.count && body->regions.count > 1; i++) {
        const int32_t region = i % body->regions.count;
        const char *name = body->regions.items[region].name;
        if (shown >> region & 1) add_entry(self, name, studio->looks[body->index][region].colour);
    }
}

static void list_pieces(legend *self, const tc_sim *sim, const tc_body *body) {
    TC_EACH(const tc_piece_info, piece, body->topology.pieces) {
        char text[sizeof self->entries->text];
        snprintf(text, sizeof text, "%s %d", sim->body_count > 1 ? body->name : "piece", piece->id);
        if (piece->fill > 0) add_entry(self, text, tc_piece_colour(body, piece->id));
    }
}

const char *tc_field_title(tc_colouring colouring) {
    static const char *const titles[] = {[TC_COLOUR_STRAIN] = "Strain",
                                         [TC_COLOUR_STRESS] = "Stress (Pa)",
                                         [TC_COLOUR_SPEED] = "Speed (m/s)",
                                         [TC_COLOUR_FILL] = "Fill"};
    return titles[colouring];
}

static void list_ticks(legend *self, tc_colouring colouring, const float range[2]) {
    *self = (legend){.title = tc_field_title(colouring), .count = BAR_ROWS, .is_bar = true};
    for (int i = 0; i < BAR_ROWS; i += 2)
        snprintf(self->entries[i].text, sizeof self->entries->text, "%.5g",
                 range[0] + (range[1] - range[0]) * (float)(BAR_ROWS - 1 - i) / (BAR_ROWS - 1));
}

static void plan_legend(legend *self, const tc_stage *stage, const tc_studio *studio, const tc_view *view) {
    if (tc_is_field(view->colour)) {
        list_ticks(self, view->colour, studio->range);
        return;
    }
    const bool shows_pieces = view->colour == TC_COLOUR_PIECE || view->layers & TC_SHOW_LATTICE;
    for (int32_t i = 0; i < studio->sim->body_count; i++) {
        if (view->colour == TC_COLOUR_TISSUE) list_regions(self, studio, studio->sim->bodies[i], stage->regions[i]);
        if (shows_pieces) list_pieces(self, studio->sim, studio->sim->bodies[i]);
    }
    if (self->left_out > 0)
        snprintf(self->entries[self->count++].text, sizeof self->entries->text, "and %d more", self->left_out);
}

static void draw_legend(const legend *self, const tc_pen *pen, tc_float3 ink, tc_float3 paper) {
    const int size = pen->size, row = size * 8 / 5, pad = size * 4 / 5, indent = size * 5 / 3;
    int width = self->title ? tc_text_width(pen, self->title) : 0;
    for (int i = 0; i < self->count; i++)
        width = (int)tc_max(indent + tc_text_width(pen, self->entries[i].text), width);
    const int heading = self->title ? row + size / 3 : 0, height = heading + row * self->count;
    const int left = pen->image->width - width - pad - row, top = pen->image->height - height - pad - row;
    tc_fill_box(pen, left - pad, top - pad / 2, width + 2 * pad, height + pad, paper, 0.72F);
    if (self->title) tc_draw_text(pen, self->title, left, top + row / 2, ink);
    const int first_middle = top + heading + row / 2, span = row * (self->count - 1);
    for (int y = 0; self->is_bar && y <= span; y++)
        tc_fill_box(pen, left, first_middle + y, size, 1, tc_ramp_colour(1 - (float)y / (float)span), 1);
    for (int i = 0; i < self->count; i++) {
        const int middle = first_middle + row * i;
        tc_draw_text(pen, self->entries[i].text, left + indent, middle, ink);
        if (self->is_bar && self->entries[i].text[0] != '\0')
            tc_fill_box(pen, left + size, middle, size / 3, 1, ink, 1);
        else if (!self->is_bar && i < MOST_ENTRIES - 1)
            tc_fill_box(pen, left, middle - size / 2, size, size, self->entries[i].colour, 1);
    }
}

static void draw_label(const tc_label *label, const tc_pen *pen, const tc_camera *camera) {
    if (tc_depth_of(camera, label->position) < camera->near) return;
    const tc_float3 place = tc_project(camera, label->position);
    if (place[0] < 0 || place[1] < 0 || place[0] > (float)camera->width || place[1] > (float)camera->height) return;
    const bool goes_left = tc_dot(label->clear_of - label->position, camera->axes.x) > 0;
    const int size = pen->size, width = tc_text_width(pen, label->text), middle = (int)place[1] - size / 2;
    const int beside = (int)place[0] + (goes_left ? -size - width : size);
    const int left = (int)tc_max(tc_min(beside, camera->width - width - size), size);
    tc_fill_box(pen, left - size / 3, middle - size * 3 / 4, width + size * 2 / 3, size * 3 / 2, tc_colour(0x10171C),
                0.8F);
    tc_draw_text(pen, label->text, left, middle, label->colour);
}

tc_status tc_letter_picture(const tc_stage *stage, const tc_studio *studio, const tc_view *view, const char *title,
                            const tc_image *image, tc_error *error) {
    legend key = {0};
    if (view->legend) plan_legend(&key, stage, studio, view);
    if (title) key.title = title;
    tc_pen pen;
    const int size = (int)tc_max(lroundf(LETTER_SIZE * studio->camera->pen), LEAST_LETTER_SIZE);
    const tc_status status = tc_open_pen(image, size, &pen, error);
    if (status == TC_OK) {
        const bool is_dark = view->background == TC_BACKGROUND_DARK;
        TC_EACH(const tc_label, label, stage->labels) draw_label(label, &pen, studio->camera);
        if (key.count > 0)
            draw_legend(&key, &pen, tc_colour(is_dark ? 0xE6ECF0 : 0x1C252B), tc_colour(is_dark ? 0x10171C : 0xFFFFFF));
    }
    tc_close_pen(&pen);
    return status;
}
