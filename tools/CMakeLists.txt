find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(svmip ${sources})
target_compile_definitions(svmip PRIVATE SVMIP_VERSION="${PROJECT_VERSION}")
target_include_directories(svmip PRIVATE ${include_folder}/src)
target_link_libraries(svmip PRIVATE
  $<LINK_ONLY:svmip_engine> fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json)
list(FILTER sources EXCLUDE REGEX "command_line.cpp$")
svmip_unit(svmip commands ${sources})
