#include "analysis/reports/debrief/sheet.h"

#include <string.h>

#include "analysis/reports/html.h"
#include "api/vectors.h"

enum { MARGIN = 30, SCALE_BAR_ROOM = 16, LEAST_HEIGHT = 150, MOST_HEIGHT = 380, LETTER_WIDTH = 7 };
static const double least_extent = 0.01;

static tc_vec unit_of(tc_vec vector) { return tc_vec_scale(vector, 1 / tc_vec_length(vector)); }

tc_sheet tc_make_sheet(FILE *page, tc_vec up, bool is_from_side) {
    up = tc_vec_length(up) > 0 ? unit_of(up) : (tc_vec){0, 1, 0};
    const tc_vec across = fabs(up.x) < 0.9 ? (tc_vec){1, 0, 0} : (tc_vec){0, 0, -up.x};
    const tc_vec right = unit_of(tc_vec_sub(across, tc_vec_scale(up, tc_vec_dot(across, up))));
    return (tc_sheet){.page = page,
                      .right = right,
                      .down = is_from_side ? tc_vec_scale(up, -1) : tc_vec_cross(right, up),
                      .lower = {INFINITY, INFINITY},
                      .upper = {-INFINITY, -INFINITY}};
}

void tc_sheet_hold(tc_sheet *sheet, tc_vec point) {
    const double x = tc_vec_dot(point, sheet->right), y = tc_vec_dot(point, sheet->down);
    sheet->lower = (tc_flat){fmin(sheet->lower.x, x), fmin(sheet->lower.y, y)};
    sheet->upper = (tc_flat){fmax(sheet->upper.x, x), fmax(sheet->upper.y, y)};
}

double tc_sheet_span(const tc_sheet *sheet) {
    if (sheet->lower.x > sheet->upper.x) return -1;
    return hypot(sheet->upper.x - sheet->lower.x, sheet->upper.y - sheet->lower.y);
}

void tc_fit_sheets(tc_sheet *sheets, int count, double width) {
    tc_flat extent = {least_extent, least_extent};
    for (tc_sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        if (tc_sheet_span(sheet) < 0) tc_sheet_hold(sheet, (tc_vec){0});
        extent.x = fmax(extent.x, sheet->upper.x - sheet->lower.x);
        extent.y = fmax(extent.y, sheet->upper.y - sheet->lower.y);
    }
    const double spare = 2 * MARGIN + SCALE_BAR_ROOM;
    const double scale = fmin((width - 2 * MARGIN) / extent.x, (MOST_HEIGHT - spare) / extent.y);
    for (tc_sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        sheet->scale = scale;
        sheet->size = (tc_flat){width, round(fmax(LEAST_HEIGHT, extent.y * scale + spare))};
    }
}

static double tenths(double value) { return round(value * 10) / 10; }

tc_flat tc_sheet_place(const tc_sheet *sheet, tc_vec point) {
    const double x = tc_vec_dot(point, sheet->right) - (sheet->lower.x + sheet->upper.x) / 2;
    const double y = tc_vec_dot(point, sheet->down) - (sheet->lower.y + sheet->upper.y) / 2;
    return (tc_flat){tenths(sheet->size.x / 2 + x * sheet->scale),
                     tenths((sheet->size.y - SCALE_BAR_ROOM) / 2 + y * sheet->scale)};
}

// The point of a shape, in its own frame, that is furthest in a direction.
static tc_vec furthest(const tc_structure *shape, tc_vec toward) {
    const tc_vec half = shape->half_size;
    if (!shape->is_ellipsoid) {
        const tc_vec corner = {copysign(half.x, toward.x), copysign(half.y, toward.y), copysign(half.z, toward.z)};
        return tc_vec_add(corner, tc_vec_scale(toward, shape->radius));
    }
    const tc_vec axes = {half.x + shape->radius, half.y + shape->radius, half.z + shape->radius};
    const tc_vec on_sphere = unit_of((tc_vec){axes.x * toward.x, axes.y * toward.y, axes.z * toward.z});
    return (tc_vec){axes.x * on_sphere.x, axes.y * on_sphere.y, axes.z * on_sphere.z};
}

// Every shape is convex, so its furthest points in all directions trace it.
void tc_outline_structure(const tc_sheet *sheet, const tc_structure *structure, tc_vec outline[TC_OUTLINE_POINTS]) {
    const tc_vec *axes = structure->axes;
    for (int i = 0; i < TC_OUTLINE_POINTS; i++) {
        const double angle = 2 * M_PI * (i + 0.5) / (TC_OUTLINE_POINTS - 1);
        const tc_vec toward = tc_vec_add(tc_vec_scale(sheet->right, cos(angle)), tc_vec_scale(sheet->down, sin(angle)));
        const tc_vec own = furthest(
            structure, (tc_vec){tc_vec_dot(toward, axes[0]), tc_vec_dot(toward, axes[1]), tc_vec_dot(toward, axes[2])});
        outline[i] = tc_vec_add(tc_vec_add(structure->at, tc_vec_scale(axes[0], own.x)),
                                tc_vec_add(tc_vec_scale(axes[1], own.y), tc_vec_scale(axes[2], own.z)));
    }
}

void tc_begin_sheet(const tc_sheet *sheet, const char *description) {
    tc_put(sheet->page, "<svg class='plan' viewBox='0 0 %g %g' role='img' aria-label='%s'>\n", sheet->size.x,
           sheet->size.y, description);
}

void tc_end_sheet(const tc_sheet *sheet) {
    const double most = 100 / sheet->scale, decade = pow(10, floor(log10(most)));
    const double length = decade * (most >= 5 * decade ? 5 : most >= 2 * decade ? 2 : 1);
    const double width = tenths(length * sheet->scale), y = sheet->size.y - 12;
    tc_put(sheet->page, "<g class='scale'><path d='M14 %gv4h%gv-4'/><text x='%g' y='%g'>%g mm</text></g></svg>\n",
           y - 4, width, 20 + width, y + 1, length * 1000);
}

void tc_begin_path(tc_sheet *sheet, const char *style, double thickness) {
    tc_put(sheet->page, "<path class='%s'", style);
    if (thickness > 0) tc_put(sheet->page, " stroke-width='%g'", tenths(thickness * sheet->scale));
    tc_put(sheet->page, " d='");
    sheet->is_drawing = false;
}

void tc_extend_path(tc_sheet *sheet, tc_vec point, double least) {
    const tc_flat place = tc_sheet_place(sheet, point);
    if (!isfinite(place.x + place.y)) return;
    if (sheet->is_drawing && hypot(place.x - sheet->last.x, place.y - sheet->last.y) < least) return;
    // A line of no length still shows, as a dot.
    tc_put(sheet->page, sheet->is_drawing ? "L%g %g" : "M%g %gh0", place.x, place.y);
    sheet->is_drawing = true;
    sheet->last = place;
}

void tc_break_path(tc_sheet *sheet) { sheet->is_drawing = false; }

void tc_end_path(tc_sheet *sheet) { tc_put(sheet->page, "'/>\n"); }

void tc_draw_line(tc_sheet *sheet, const char *style, double thickness, const tc_vec *points, int count) {
    if (count == 0) return;
    tc_begin_path(sheet, style, thickness);
    for (int i = 0; i < count; i++) tc_extend_path(sheet, points[i], 0);
    tc_end_path(sheet);
}

void tc_draw_dot(const tc_sheet *sheet, const char *style, tc_vec centre, double radius) {
    const tc_flat place = tc_sheet_place(sheet, centre);
    if (isfinite(place.x + place.y))
        tc_put(sheet->page, "<circle class='%s' cx='%g' cy='%g' r='%g'/>\n", style, place.x, place.y, tenths(radius));
}

void tc_draw_label(const tc_sheet *sheet, const char *style, tc_flat place, const char *text) {
    const double half = (double)strlen(text) * LETTER_WIDTH / 2 + 6;
    tc_put(sheet->page, "<text class='%s' x='%g' y='%g'>%s</text>\n", style,
           fmax(half, fmin(sheet->size.x - half, place.x)), fmax(14, fmin(sheet->size.y - 28, place.y)), text);
}
