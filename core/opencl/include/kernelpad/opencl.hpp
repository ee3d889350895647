#pragma once

#include "buffer.hpp"
#include "context.hpp"
#include "devices.hpp"
#include "event.hpp"
#include "image.hpp"
#include "launch.hpp"
#include "names.hpp"
#include "program.hpp"
#include "properties.hpp"
