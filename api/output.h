#pragma once

#include "base/output.h"
