/* The words of a Rich Text document, without its styles and pictures. */
#pragma once

#include "base/buffer.h"

/* Appends them as UTF-8 with \n line ends. Bytes that are not RTF are taken as plain text. */
bool rtf_to_text(Reader rtf, Buffer *text, Error *error);
