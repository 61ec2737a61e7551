#include "formats/motion/times.h"

#include <string.h>
#include <time.h>

bool tc_stamp_of(const tc_decimal *number, int64_t unit, tc_stamp *stamp) {
    enum { MOST_DIGITS = 34 };
    const tc_stamp most = (tc_stamp)1 << 110;
    tc_stamp value = (tc_stamp)number->digits * unit, divisor = 1;
    for (int i = 0; i < number->exponent && value < most; i++) value *= 10;
    for (int i = 0; i > number->exponent && i > -MOST_DIGITS; i--) divisor *= 10;
    value = (value + divisor / 2) / divisor;
    *stamp = number->is_negative ? -value : value;
    return value < most;
}

static bool scan_parts(tc_slice text, tc_stamp *stamp) {
    *stamp = 0;
    int parts = 0;
    for (; text.size > 0 && parts < 3; parts++) {
        tc_decimal number;
        tc_stamp part;
        if (!tc_scan_decimal(tc_take_until(&text, ':'), &number) || number.is_negative ||
            !tc_stamp_of(&number, TC_SECOND, &part) || part > TC_DAY)
            return false;
        *stamp = *stamp * 60 + part;
    }
    return text.size == 0 && parts >= 2;
}

static bool take_date(tc_slice *text, tc_stamp *stamp) {
    enum { DATE_SIZE = sizeof "2021-02-02" - 1 };
    char date[DATE_SIZE + 1] = "";
    if (text->size <= DATE_SIZE || !strchr("Tt ", text->at[DATE_SIZE])) return false;
    memcpy(date, text->at, DATE_SIZE);
    struct tm parts = {0};
    if (strptime(date, date[4] == '/' ? "%Y/%m/%d" : "%Y-%m-%d", &parts) != date + DATE_SIZE) return false;
    *stamp = (tc_stamp)timegm(&parts) * TC_SECOND;
    *text = tc_slice_from(*text, DATE_SIZE + 1);
    return true;
}

static tc_stamp take_zone(tc_slice *text) {
    enum { ZONE_SIZE = sizeof "+01:00" - 1 };
    if (tc_slice_ends(*text, "Z")) text->size--;
    if (text->size <= ZONE_SIZE) return 0;
    const tc_slice zone = tc_slice_from(*text, text->size - ZONE_SIZE);
    tc_stamp minutes_as_seconds;
    if ((zone.at[0] != '+' && zone.at[0] != '-') || !scan_parts(tc_slice_from(zone, 1), &minutes_as_seconds)) return 0;
    text->size -= ZONE_SIZE;
    return minutes_as_seconds * (zone.at[0] == '-' ? -60 : 60);
}

bool tc_scan_clock(tc_slice text, tc_stamp *stamp) {
    tc_stamp date = 0;
    const tc_stamp zone = take_date(&text, &date) ? take_zone(&text) : 0;
    if (!scan_parts(text, stamp)) return false;
    *stamp += date - zone;
    return true;
}
