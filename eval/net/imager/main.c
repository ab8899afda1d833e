/* The build runs this for each built-in net: imager WEIGHT_FILE IMAGE. */
#include "base/os/replace.h"
#include "eval/net/image.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    Error error;
    FREED_BY(buffer_free) Buffer image = {0};
    Model *model = argc == 3 ? model_load(argv[1], &error)
                             : null_because(bad_input(&error, "give a weight file and an image"));
    if (model)
        image_write(model, &image);
    bool ok = model && file_write(argv[2], &image, &error);
    model_destroy(model);
    if (!ok)
        fprintf(stderr, "imager: %s\n", error.message);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
