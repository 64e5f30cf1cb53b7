file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(svmip ${sources})
target_compile_definitions(svmip PRIVATE SVMIP_VERSION="${PROJECT_VERSION}")
target_link_libraries(svmip PRIVATE svmip_engine CLI11::CLI11 nlohmann_json::nlohmann_json)
