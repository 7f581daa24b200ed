/* encoders.h: formats/encoders.h through the system's libraries. */
#pragma once

#include "formats/encoders.h"

extern const Encoders native_encoders;
