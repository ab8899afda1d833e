/* What a front end that serves needs of the system. */
#pragma once

#include "base/os/embed.h"
#include "base/os/late_library.h"
#include "base/os/socket.h"
#include "base/os/thread.h"
