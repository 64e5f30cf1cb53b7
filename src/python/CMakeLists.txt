find_package(Python 3.11 COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
  message(FATAL_ERROR "svmip needs Python 3.11 or later with its headers. On Debian, run\n"
    "  sudo apt-get install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(svmip_python STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
svmip_unit(svmip_python bindings ${sources})
target_compile_definitions(svmip_python PRIVATE SVMIP_VERSION="${PROJECT_VERSION}")
target_include_directories(svmip_python PRIVATE ${include_folder}/src)
target_link_libraries(svmip_python PRIVATE $<LINK_ONLY:svmip_engine> fmt::fmt)
target_link_options(svmip_python PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL)

# With python/ of the build folder on PYTHONPATH, the package runs without being installed.
set(package ${PROJECT_BINARY_DIR}/python/svmip)
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/svmip svmip/*.py svmip/*.pyi svmip/py.typed)
foreach(module ${modules})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/svmip/${module} ${package}/${module} SYMBOLIC)
endforeach()

# Once installed, it looks for Cbc and the rest in the lib/ of its environment.
set_target_properties(svmip_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
  INSTALL_RPATH "$ORIGIN/../../.." INSTALL_RPATH_USE_LINK_PATH ON)
if(SKBUILD)
  install(TARGETS svmip_python DESTINATION svmip)
endif()
