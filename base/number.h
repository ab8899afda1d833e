/* Real numbers as our formats have them: with a point, whatever the host program's locale. */
#pragma once

/* As strtod(). */
double read_real(const char *text, char **end);

typedef struct {
    char text[32];
} RealText;

/* As few digits as read back to the same number. */
RealText real_text(double value);
