// What svmip has built in, and what is installed beside it.
#pragma once

#include <string>
#include <vector>

namespace svmip {

struct FormulationEntry {
  std::string name;
  std::string kind;  ///< "LP", "QP", "MILP" or "MIQP".
  bool takes_kernels = false;
  std::string summary;
};

struct SolverEntry {
  std::string name;
  std::string program;  ///< Empty if it runs in this process.
  bool installed = false;
  std::string supports;
};

struct FormatEntry {
  std::string name;
  std::string holds;  ///< "data", "model" or "solution".
  bool writable = false;
  std::string summary;
};

std::vector<FormulationEntry> list_formulations();
std::vector<SolverEntry> list_solvers();
std::vector<FormatEntry> list_formats();
/// The cores that this process may run on. The program uses as many threads by default.
unsigned usable_cores();

}  // namespace svmip
