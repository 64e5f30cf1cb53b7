# The program sees the public headers alone, through links in a folder of its own.
set(include_folder ${PROJECT_BINARY_DIR}/public)
foreach(header ${public_headers})
  get_filename_component(folder ${header} DIRECTORY)
  file(MAKE_DIRECTORY ${include_folder}/${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${include_folder}/${header} SYMBOLIC)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(svmip ${sources})
target_compile_definitions(svmip PRIVATE SVMIP_VERSION="${PROJECT_VERSION}")
target_include_directories(svmip PRIVATE ${include_folder}/src)
target_link_libraries(svmip PRIVATE
  $<LINK_ONLY:svmip_engine> fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json)
list(FILTER sources EXCLUDE REGEX "command_line.cpp$")
svmip_unit(svmip commands ${sources})
