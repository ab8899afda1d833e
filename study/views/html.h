#pragma once

#include "base/buffer.h"

/* Escaped, for the content of HTML or SVG and for their attributes. */
void html_text(Buffer *out, const char *text);
