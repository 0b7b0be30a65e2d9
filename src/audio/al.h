#pragma once

// OpenAL Soft exports its extensions' functions, so they are linked and not looked up.
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>
