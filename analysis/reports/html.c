#include "analysis/reports/html.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "kernels/numbers.h"
#include "recorder/schema.h"
#include "recorder/utf8.h"
#include "trocar.h"

// 0 for a control character, or for bytes that are not UTF-8.
static size_t size_of_character(const char *text) {
    const unsigned char lead = (unsigned char)*text;
    if (lead < 0x80) return (lead >= ' ' && lead != 0x7f) || strchr("\t\r\n", lead);
    return tc_utf8_size(text, strnlen(text, 4));
}

static void put_text(FILE *page, const char *text) {
    while (*text) {
        const size_t size = size_of_character(text);
        if (size == 0)
            fputs("\uFFFD", page);
        else if (strchr("&<>\"'", *text))
            fprintf(page, "&#%d;", *text);
        else
            fwrite(text, 1, size, page);
        text += size > 0 ? size : 1;
    }
}

void tc_put(FILE *page, const char *markup, ...) {
    va_list values;
    va_start(values, markup);
    for (const char *mark; (mark = strchr(markup, '%')); markup = mark + 2) {
        fwrite(markup, 1, (size_t)(mark - markup), page);
        TC_ASSERT(mark[1] && strchr("sdg%", mark[1]));
        if (mark[1] == 's') put_text(page, va_arg(values, const char *));
        if (mark[1] == 'd') fprintf(page, "%d", va_arg(values, int));
        if (mark[1] == 'g') fprintf(page, "%g", va_arg(values, double));
        if (mark[1] == '%') fputc('%', page);
    }
    fputs(markup, page);
    va_end(values);
}

tc_words tc_words_of(const char *format, ...) {
    tc_words words;
    va_list values;
    va_start(values, format);
    vsnprintf(words.text, sizeof words.text, format, values);
    va_end(values);
    return words;
}

tc_words tc_value_words(double value, tc_metric_unit unit) {
    tc_words words;
    tc_format_value(value, unit, words.text);
    return words;
}

tc_words tc_title_words(const tc_metric_key *key) {
    tc_words words;
    tc_title_metric(key, words.text);
    return words;
}

tc_words tc_count_words(int count, const char *noun) {
    return tc_words_of("%d %s%s", count, noun, count == 1 ? "" : "s");
}

tc_words tc_points_words(double points) {
    // The smallest loss is still not nothing.
    return points > 0 && points < 0.05 ? tc_words_of("%.1g", points) : tc_words_of("%g", round(points * 10) / 10);
}

void tc_put_data(FILE *page, const char *name, double value, const char *shown) {
    char exact[TC_NUMBER_TEXT_SIZE] = "";
    if (isfinite(value)) tc_format_number(value, exact);
    tc_put(page, "<data data-name='%s' value='%s'>%s</data>", name, exact, shown);
}

void tc_put_metric(FILE *page, const tc_metric_key *key, double value) {
    char name[TC_METRIC_NAME_SIZE];
    tc_name_metric(key, name);
    tc_put_data(page, name, value, isnan(value) ? "–" : tc_value_words(value, tc_unit_of(key)).text);
}

void tc_put_hash(FILE *page, const char *name, uint64_t hash) {
    char text[TC_HASH_TEXT_SIZE];
    tc_format_hash(hash, text);
    tc_put(page, "<code data-name='%s'>%s</code>", name, text);
}

void tc_begin_page(FILE *page, const tc_page_assets *assets, const char *title) {
    tc_put(page,
           "<!doctype html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
           "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; "
           "style-src 'unsafe-inline'; script-src '%s'; base-uri 'none'; form-action 'none'\">\n"
           "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
           "<link rel='icon' href='data:,'>\n<title>%s</title>\n",
           assets->script_hash, title);
    fprintf(page, "<style>%s</style>\n</head>\n<body>\n<main>\n", assets->style);
}

void tc_put_caution(FILE *page) {
    tc_put(page, "<p class='caution'><strong>These grades have not been validated clinically.</strong> They are an aid "
                 "to practice, and no evidence that anyone is fit to operate.</p>\n"
                 "<noscript><p class='caution'>The charts need JavaScript. All the rest is here without it.</p>"
                 "</noscript>\n");
}

void tc_end_page(FILE *page, const tc_page_assets *assets) {
    tc_put(page, "<footer>Made by Trocar %s.</footer>\n</main>\n", tc_version());
    fprintf(page, "<script>%s</script>\n</body>\n</html>\n", assets->script);
}
