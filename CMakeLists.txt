cmake_minimum_required(VERSION 3.23)
project(svmip VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A modeling layer for support vector machines")

option(SVMIP_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SVMIP_WERROR "Treat warnings as errors" OFF)
option(SVMIP_FUZZ "Build the libFuzzer targets, with Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# -fopenmp-simd honours "#pragma omp simd" and links nothing.
add_compile_options(-Wall -Wextra -fopenmp-simd $<$<BOOL:${SVMIP_WERROR}>:-Werror>)
if(SVMIP_FUZZ)
  add_compile_options(-g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(Cbc REQUIRED IMPORTED_TARGET cbc)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# A library of every source file in the given folders.
function(svmip_library name root)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/${root}/svmip/\\0/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/${root})
endfunction()

svmip_library(svmip_core src base model data rule)
target_link_libraries(svmip_core PUBLIC fmt::fmt PRIVATE Eigen3::Eigen)

svmip_library(svmip_formats formats text modelfile mps lp sol datafile rulefile files)
target_link_libraries(svmip_formats PUBLIC svmip_core
  PRIVATE ZLIB::ZLIB nlohmann_json::nlohmann_json pugixml::pugixml ${CSV_LIBRARY})

svmip_library(svmip_engine src formulate solve search audit train)
target_link_libraries(svmip_engine PUBLIC svmip_formats
  PRIVATE PkgConfig::Cbc nlohmann_json::nlohmann_json Threads::Threads)

add_subdirectory(tools)
if(SVMIP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
