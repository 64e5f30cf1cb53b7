# Builds within svmip, and on its own against an installed svmip.
cmake_minimum_required(VERSION 3.22)
project(svmip_examples LANGUAGES CXX)

if(NOT TARGET svmip::svmip)
  find_package(svmip REQUIRED)
endif()
foreach(name arrays own_rows osi plugins)
  add_executable(example_${name} ${name}.cpp)
  target_link_libraries(example_${name} PRIVATE svmip::svmip)
endforeach()

# These two call Clp themselves.
find_package(PkgConfig REQUIRED)
pkg_check_modules(OsiClp REQUIRED IMPORTED_TARGET osi-clp)
target_link_libraries(example_osi PRIVATE PkgConfig::OsiClp)
target_link_libraries(example_plugins PRIVATE PkgConfig::OsiClp)
