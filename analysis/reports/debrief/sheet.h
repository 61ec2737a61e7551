// A drawing to scale, in SVG, of things in space as they are seen from one direction.
#pragma once

#include <stdio.h>

#include "analysis/attempt/attempt.h"

enum { TC_OUTLINE_POINTS = 48 };

typedef struct tc_flat {
    double x, y;
} tc_flat;

typedef struct tc_sheet {
    FILE *page;
    tc_vec right, down;
    tc_flat lower, upper; // Of what it must hold, in metres along those.
    tc_flat size;         // In the drawing's own units, which are about a pixel.
    double scale;         // So many to a metre.
    bool is_drawing;      // A path is open, and has a point.
    tc_flat last;
} tc_sheet;

// Seen from the direction `up`, or else level with `up` at the top. Across it runs x, or what is nearest to that.
tc_sheet tc_make_sheet(FILE *page, tc_vec up, bool is_from_side);
void tc_sheet_hold(tc_sheet *sheet, tc_vec point);
// The diagonal of what it holds, in metres, or -1 if it holds nothing.
double tc_sheet_span(const tc_sheet *sheet);
// Gives them all one size and one scale.
void tc_fit_sheets(tc_sheet *sheets, int count, double width);
tc_flat tc_sheet_place(const tc_sheet *sheet, tc_vec point);
void tc_outline_structure(const tc_sheet *sheet, const tc_structure *structure, tc_vec outline[TC_OUTLINE_POINTS]);

void tc_begin_sheet(const tc_sheet *sheet, const char *description);
// It adds a scale bar.
void tc_end_sheet(const tc_sheet *sheet);

// `thickness` is in metres, or 0 for the style sheet's.
void tc_begin_path(tc_sheet *sheet, const char *style, double thickness);
// A point within `least` of the last that was drawn is left out.
void tc_extend_path(tc_sheet *sheet, tc_vec point, double least);
void tc_break_path(tc_sheet *sheet);
void tc_end_path(tc_sheet *sheet);
void tc_draw_line(tc_sheet *sheet, const char *style, double thickness, const tc_vec *points, int count);
// The radius is in the drawing's units.
void tc_draw_dot(const tc_sheet *sheet, const char *style, tc_vec centre, double radius);
// It is kept within the drawing.
void tc_draw_label(const tc_sheet *sheet, const char *style, tc_flat place, const char *text);
