// A class that only the host can have lends a kernel its nested type and its constant.
#include <vector>

class Simulation {
public:
    struct Settings { int steps; };
    static const int CELLS = 8;
    std::vector<int> history;
};

extern "C" __global__ void advance(Simulation::Settings settings, int* out)
{
    *out = settings.steps * Simulation::CELLS;
}
