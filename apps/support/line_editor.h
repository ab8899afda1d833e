/* For the commands that prompt. It is apart from console.h because it needs libedit. */
#pragma once

#include "base/os/line_editor.h"
