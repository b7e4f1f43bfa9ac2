#include "rulegen/core/cpu.hpp"

extern "C" RULEGEN_ON_ANY_CPU const char* rulegen_lacking_instructions() { return rulegen::lacking_instructions(); }
