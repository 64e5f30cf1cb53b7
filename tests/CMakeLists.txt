if(SVMIP_FUZZ)
  foreach(reader mps lp solution data)
    add_executable(fuzz_${reader} fuzz/${reader}.cpp)
    target_link_libraries(fuzz_${reader} PRIVATE svmip_formats)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  endforeach()
  return()
endif()

# Compiled in every build, so that the warnings and the linter cover them.
add_library(fuzz_targets OBJECT fuzz/mps.cpp fuzz/lp.cpp fuzz/solution.cpp fuzz/data.cpp)
target_link_libraries(fuzz_targets PRIVATE svmip_formats)

foreach(benchmark ramp files)
  add_executable(bench_${benchmark} bench/${benchmark}.cpp)
  target_link_libraries(bench_${benchmark} PRIVATE svmip_engine PkgConfig::Cbc)
endforeach()
