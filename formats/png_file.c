#include "formats/png_file.h"

#include <png.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "formats/draft.h"
#include "formats/paths.h"

static bool is_png(const char *path) {
    FILE *stream = fopen(path, "rbe");
    if (!stream) return false;
    png_byte signature[8];
    const bool has_signature = fread(signature, sizeof signature, 1, stream) == 1;
    fclose(stream);
    return has_signature && png_sig_cmp(signature, 0, sizeof signature) == 0;
}

tc_status tc_check_png_path(const char *path, tc_error *error) {
    TC_TRY(tc_check_draft(path, true, error));
    struct stat existing;
    if (stat(path, &existing) == 0 && existing.st_size > 0 && !is_png(path))
        return TC_REFUSE(error, "%s: it exists and is not a PNG, so a picture does not replace it", path);
    return TC_OK;
}

// libpng would otherwise print its own message.
static void give_up(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

// On shaded pictures, this filter and strategy pack about as well as the defaults, in a fraction of the time.
static bool encode(FILE *stream, const tc_image *image) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        png_destroy_write_struct(&png, NULL);
        return false;
    }
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_init_io(png, stream);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    for (int row = 0; row < image->height; row++) png_write_row(png, image->pixels[row * image->width]);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return true;
}

tc_status tc_write_png(const char *path, const tc_image *image, tc_error *error) {
    TC_TRY(tc_check_png_path(path, error));
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, path, true, error));
    const bool is_out_of_memory = !encode(draft.stream, image) && !ferror(draft.stream);
    return tc_draft_close(&draft, is_out_of_memory ? TC_NO_MEMORY(error) : TC_OK, error);
}

tc_status tc_check_png_name(const char *path, tc_error *error) {
    return path && tc_has_extension(path, ".png") ? TC_OK : TC_REFUSE(error, "the picture's name must end in .png");
}
