#include "render/lettering/pen.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include "render/colours.h"

// The font is part of the program, so pictures do not depend on what is installed where it runs.
__asm__(".pushsection .rodata\n"
        "tc_font_start: .incbin \"" TC_FONT_FILE "\"\n"
        "tc_font_end:\n"
        ".popsection");
__attribute__((visibility("hidden"))) extern const FT_Byte tc_font_start[], tc_font_end[];

tc_status tc_open_pen(const tc_image *image, int size, tc_pen *pen, tc_error *error) {
    *pen = (tc_pen){.image = image, .size = size};
    const FT_Long bytes = (FT_Long)((uintptr_t)tc_font_end - (uintptr_t)tc_font_start);
    FT_Error failure = FT_Init_FreeType(&pen->library);
    if (!failure) failure = FT_New_Memory_Face(pen->library, tc_font_start, bytes, 0, &pen->face);
    if (!failure) failure = FT_Set_Pixel_Sizes(pen->face, 0, (FT_UInt)size);
    return failure ? TC_FAIL(error, TC_IO_FAILED, "FreeType cannot load the built-in font (error %d)", failure) : TC_OK;
}

void tc_close_pen(tc_pen *pen) { FT_Done_FreeType(pen->library); }

static void blend(const tc_image *image, int x, int y, tc_float3 colour, float opacity) {
    if (x < 0 || y < 0 || x >= image->width || y >= image->height) return;
    uint8_t *pixel = image->pixels[y * image->width + x];
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)lroundf((float)pixel[i] * (1 - opacity) + 255 * tc_srgb_of_linear(colour[i]) * opacity);
}

void tc_fill_box(const tc_pen *pen, int left, int top, int width, int height, tc_float3 colour, float opacity) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++) blend(pen->image, x, y, colour, opacity);
}

// Moves past one character, and returns its glyph, or NULL if it cannot be drawn.
static FT_GlyphSlot next_glyph(const tc_pen *pen, const char **text) {
    FT_ULong code = (uint8_t) * (*text)++;
    const int following = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
    if (following > 0) code &= 0x3FU >> following;
    for (int i = 0; i < following && (**text & 0xC0) == 0x80; i++) code = code << 6 | (*(*text)++ & 0x3F);
    return FT_Load_Char(pen->face, code, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) ? NULL : pen->face->glyph;
}

static int advance_of(FT_GlyphSlot glyph) { return glyph ? (int)((glyph->advance.x + 32) / 64) : 0; }

int tc_text_width(const tc_pen *pen, const char *text) {
    int width = 0;
    while (*text) width += advance_of(next_glyph(pen, &text));
    return width;
}

void tc_draw_text(const tc_pen *pen, const char *text, int left, int middle, tc_float3 colour) {
    const int baseline = middle + pen->size * 3 / 8;
    while (*text) {
        FT_GlyphSlot glyph = next_glyph(pen, &text);
        for (int y = 0; glyph && y < (int)glyph->bitmap.rows; y++)
            for (int x = 0; x < (int)glyph->bitmap.width; x++)
                blend(pen->image, left + glyph->bitmap_left + x, baseline - glyph->bitmap_top + y, colour,
                      (float)glyph->bitmap.buffer[y * glyph->bitmap.pitch + x] / 255);
        left += advance_of(glyph);
    }
}
