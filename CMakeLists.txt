cmake_minimum_required(VERSION 3.22)
if(SKBUILD)
  # pip cannot install system packages, so it is told of them before anything is compiled.
  execute_process(COMMAND sh tools/install-packages.sh --check libraries RESULT_VARIABLE lacking
    OUTPUT_VARIABLE advice WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  if(lacking)
    message(FATAL_ERROR "${advice}")
  endif()
endif()
project(svmip VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A modeling layer for support vector machines")

option(SVMIP_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SVMIP_INSTALL "Install the program, the library and the manual" ${PROJECT_IS_TOP_LEVEL})
option(SVMIP_PYTHON "Build the Python module, with nanobind" OFF)
option(SVMIP_WERROR "Treat warnings as errors" OFF)
option(SVMIP_UNITY "Compile each folder as one unit, which makes a full build faster" ON)
set(SVMIP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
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

if(SVMIP_SANITIZE)
  add_compile_options(-g1 -fsanitize=${SVMIP_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  # Under a sanitizer, GCC raises this warning falsely throughout the standard library.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_link_options(-fsanitize=${SVMIP_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
# Some builds of Cbc keep the others private, though svmip calls them all.
pkg_check_modules(Cbc REQUIRED IMPORTED_TARGET cbc cgl osi-clp clp osi coinutils)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_package(Boost REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)

# Compiles some of a target's sources as one unit. "UnifiedSource" in its name makes Clang's analyser
# look into the files that it includes.
function(svmip_unit target name)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SVMIP_UNITY} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP UnifiedSource_${name})
endfunction()

# A library of every source file in the given folders.
function(svmip_layer name root)
  add_library(${name} STATIC)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/${root})
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  foreach(folder ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${root}/svmip/${folder}/*.cpp)
    target_sources(${name} PRIVATE ${sources})
    svmip_unit(${name} ${folder} ${sources})
  endforeach()
endfunction()

svmip_layer(svmip_core src base model data rule)
target_link_libraries(svmip_core PUBLIC fmt::fmt PRIVATE Boost::headers Eigen3::Eigen PkgConfig::utf8proc)

set(format_libraries ZLIB::ZLIB nlohmann_json::nlohmann_json pugixml::pugixml Iconv::Iconv)
svmip_layer(svmip_formats formats text modelfile mps lp sol profiles datafile rulefile deploy files)
target_link_libraries(svmip_formats PUBLIC svmip_core PRIVATE ${format_libraries})

set(engine_libraries PkgConfig::Cbc nlohmann_json::nlohmann_json Threads::Threads)
svmip_layer(svmip_engine src problem solvers hinge heuristics tree cards spatial train recognise inspect
  exchange update tune report api study)
target_link_libraries(svmip_engine PUBLIC svmip_formats PRIVATE ${engine_libraries})

# The runner of the solvers' Python packages is a string in the library.
set(runner_path ${PROJECT_SOURCE_DIR}/src/svmip/solvers/external/runner.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runner_path})
file(READ ${runner_path} runner)
file(CONFIGURE OUTPUT generated/runner.inc CONTENT [[R"runner(@runner@)runner"]] @ONLY)
target_include_directories(svmip_engine PRIVATE ${PROJECT_BINARY_DIR}/generated)

# What users link: all three layers, and only the public headers.
add_library(svmip_library SHARED
  $<TARGET_OBJECTS:svmip_core> $<TARGET_OBJECTS:svmip_formats> $<TARGET_OBJECTS:svmip_engine>)
add_library(svmip::svmip ALIAS svmip_library)
set(public_headers svmip.hpp api/audit.hpp api/blocks.hpp api/catalogue.hpp api/data.hpp api/diagnosis.hpp api/explain.hpp
  api/files.hpp api/frame.hpp api/json.hpp api/models.hpp api/plugins.hpp api/rule.hpp api/scorecard.hpp api/study.hpp api/trainer.hpp
  api/training.hpp api/tuning.hpp
  base/choices.hpp base/error.hpp base/ids.hpp base/interval.hpp base/message.hpp base/option.hpp base/options.hpp base/outputs.hpp
  base/results.hpp base/rule_results.hpp problem/editor.hpp model/explanation.hpp
  model/model.hpp model/outline.hpp solvers/coin/osi.hpp)
list(TRANSFORM public_headers PREPEND src/svmip/)
target_include_directories(svmip_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_compile_features(svmip_library PUBLIC cxx_std_20)
target_link_libraries(svmip_library PUBLIC fmt::fmt PRIVATE PkgConfig::utf8proc
  ${format_libraries} ${engine_libraries})
target_link_options(svmip_library PRIVATE LINKER:--as-needed)
set_target_properties(svmip_library PROPERTIES OUTPUT_NAME svmip EXPORT_NAME svmip LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# The program and the Python module see the public headers alone, through links in a folder.
set(include_folder ${PROJECT_BINARY_DIR}/public)
foreach(header ${public_headers})
  get_filename_component(folder ${header} DIRECTORY)
  file(MAKE_DIRECTORY ${include_folder}/${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${include_folder}/${header} SYMBOLIC)
endforeach()

if(SVMIP_PYTHON)
  add_subdirectory(src/python)
endif()
add_subdirectory(tools)
if(SKBUILD)
  set_target_properties(svmip PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS svmip DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()
if(SVMIP_INSTALL)
  include(tools/install.cmake)
endif()
if(SVMIP_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
