// The `tvmscript` program.
#include "server/cli/main.h"

int main(int count, char** arguments) { return tvmscript::server::run_program(count, arguments); }
