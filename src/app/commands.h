#pragma once

#include "app/options.h"

// One file each.
namespace firsthand {

Exit play(const Options& options);
Exit shot(const Options& options);
Exit simulate(const Options& options);
Exit check(const Options& options);
Exit bench(const Options& options);
Exit new_game(const Options& options);
Exit test_game(const Options& options);
Exit api(const Options& options);

}  // namespace firsthand
