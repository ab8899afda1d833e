/* A model's image holds its weights as play reads them, in floats and quantised, so that it is
 * used where it lies, with nothing to unpack. The build makes one of each built-in net. It is not a
 * file format: only the code that wrote it can read it. */
#pragma once

#include "eval/net/model.h"

void image_write(const Model *model, Buffer *image);

/* The image must start a cache line, and outlive the model, whose weights are read-only. */
Model *model_from_image(Reader image, Error *error);
