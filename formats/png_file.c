#include "formats/png_file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static tc_status cannot_write(const char *path, const char *reason, tc_error *error) {
    return TC_FAIL(error, TC_IO_FAILED, "%s: cannot write the picture: %s", path, reason);
}

static bool is_png(const char *path) {
    FILE *stream = fopen(path, "rbe");
    if (!stream) return false;
    png_byte signature[8];
    const bool has_signature = fread(signature, sizeof signature, 1, stream) == 1;
    fclose(stream);
    return has_signature && png_sig_cmp(signature, 0, sizeof signature) == 0;
}

tc_status tc_check_png_path(const char *path, tc_error *error) {
    char folder[PATH_MAX];
    if (!path || path[0] == '\0' || snprintf(folder, sizeof folder, "%s", path) >= (int)sizeof folder - 32)
        return TC_REFUSE(error, "the picture's path is empty or too long");
    struct stat existing;
    if (stat(path, &existing) == 0) {
        if (!S_ISREG(existing.st_mode)) return TC_REFUSE(error, "%s: it is a folder or a device, not a file", path);
        if (existing.st_size > 0 && !is_png(path))
            return TC_REFUSE(error, "%s: it exists and is not a PNG, so a picture does not replace it", path);
    }
    return access(dirname(folder), W_OK | X_OK) == 0 ? TC_OK : cannot_write(path, strerror(errno), error);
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
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s.%d.part", path, (int)gettid());
    FILE *stream = fopen(draft, "wbxe");
    if (!stream) return cannot_write(path, strerror(errno), error);
    tc_status status =
        encode(stream, image) ? TC_OK : cannot_write(path, strerror(ferror(stream) ? errno : ENOMEM), error);
    if (fclose(stream) != 0 && status == TC_OK) status = cannot_write(path, strerror(errno), error);
    if (status == TC_OK && rename(draft, path) != 0) status = cannot_write(path, strerror(errno), error);
    if (status != TC_OK) unlink(draft);
    return status;
}
