if(SVMIP_FUZZ)
  foreach(reader mps lp solution data stored event)
    add_executable(fuzz_${reader} fuzz/${reader}.cpp)
    target_link_libraries(fuzz_${reader} PRIVATE svmip_formats)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  endforeach()
  return()
endif()

# Compiled in every build, so that the warnings and the linter cover them.
add_library(fuzz_targets OBJECT fuzz/mps.cpp fuzz/lp.cpp fuzz/solution.cpp fuzz/data.cpp
  fuzz/stored.cpp fuzz/event.cpp)
target_link_libraries(fuzz_targets PRIVATE svmip_formats)

foreach(benchmark ramp zero_one budgets files hinge)
  add_executable(bench_${benchmark} bench/${benchmark}.cpp)
  target_link_libraries(bench_${benchmark} PRIVATE svmip_engine PkgConfig::Cbc)
endforeach()
add_library(bench_runs OBJECT bench/runs.cpp bench/tables.cpp)
target_link_libraries(bench_runs PRIVATE svmip_engine PkgConfig::Cbc nlohmann_json::nlohmann_json)
foreach(benchmark ramp zero_one budgets)
  target_link_libraries(bench_${benchmark} PRIVATE bench_runs)
endforeach()

find_package(Boost REQUIRED COMPONENTS unit_test_framework)
pkg_get_variable(coin_prefix coinutils prefix)
set(SVMIP_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Third-party data for tests, if present")

# The folders mirror the source, and NAME_test.cpp holds the suite NAME.
file(GLOB suites CONFIGURE_DEPENDS */*_test.cpp)
add_executable(svmip_tests support/main.cpp support/support.cpp support/oracle.cpp
  support/peers.cpp ${suites})
add_dependencies(svmip_tests svmip example_arrays example_own_rows example_osi example_plugins)
target_include_directories(svmip_tests PRIVATE .)
foreach(folders formats|data|rule problem|spatial|tree|train solvers|inspect|hinge|cards
    update|tune|study|api|tools)
  set(part ${suites})
  list(FILTER part INCLUDE REGEX "/(${folders})/[a-z_]*\\.cpp$")
  string(MAKE_C_IDENTIFIER ${folders} name)
  svmip_unit(svmip_tests ${name} ${part})
endforeach()
target_link_libraries(svmip_tests PRIVATE
  svmip_engine Boost::unit_test_framework nlohmann_json::nlohmann_json PkgConfig::Cbc)
target_compile_definitions(svmip_tests PRIVATE BOOST_TEST_DYN_LINK)
set_property(SOURCE support/support.cpp PROPERTY COMPILE_DEFINITIONS
  SVMIP_SOURCE="${PROJECT_SOURCE_DIR}" SVMIP_BUILD="${PROJECT_BINARY_DIR}"
  SVMIP_SHARED="${SVMIP_SHARED}" SVMIP_COIN_SAMPLES="${coin_prefix}/share/coin/Data/Sample")
foreach(file ${suites})
  string(REGEX REPLACE ".*/(.*)_test.cpp" "\\1" suite ${file})
  add_test(NAME ${suite} COMMAND svmip_tests --run_test=${suite} --report_level=short)
  set_tests_properties(${suite} PROPERTIES TIMEOUT 900)
  if(SVMIP_SANITIZE)
    set_tests_properties(${suite} PROPERTIES TIMEOUT 3600
      ENVIRONMENT "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp'")
  endif()
endforeach()
# The longest suites start first, so that the other cores are not left idle at the end.
set_tests_properties(real_solvers losses PROPERTIES COST 100)
set_tests_properties(real_solvers packages losses package PROPERTIES LABELS slow)
