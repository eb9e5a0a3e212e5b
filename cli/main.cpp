#include "cli/program/processor_check.h"
#include "cli/program/program.h"

int main(int argc, char** argv) { return qubic::run_program({argv + 1, argv + argc}); }
