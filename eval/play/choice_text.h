/* A driver's numbered choices in words: "8/5 6/5", "take", or a roll such as "31". */
#pragma once

#include "eval/play/driver.h"

void write_choice(const Driver *driver, int choice, char *text, size_t size);
bool read_choice(const Driver *driver, const char *text, int *choice, Error *error);
