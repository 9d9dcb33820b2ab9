file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# Bundled models are compiled in as text, so that the library needs no files at run time.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/models/*.toml)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundled_texts.cpp)
add_custom_command(OUTPUT ${bundle}
    COMMAND ${CMAKE_COMMAND} -DMODELS=${PROJECT_SOURCE_DIR}/resources/models -DOUTPUT=${bundle}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/model/bundle.cmake
    DEPENDS ${models} model/bundle.cmake ${PROJECT_SOURCE_DIR}/resources/models/order.txt
    VERBATIM)

add_library(oscilla_core STATIC ${sources} ${bundle})
add_library(Oscilla::core ALIAS oscilla_core)
oscilla_finish_target(oscilla_core)
target_compile_features(oscilla_core PUBLIC cxx_std_20)
target_include_directories(oscilla_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(oscilla_core PUBLIC Threads::Threads
                      PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> tomlplusplus::tomlplusplus)

set(OSCILLA_STANDARD_HEADERS
    <algorithm> <array> <charconv> <chrono> <cmath> <complex> <filesystem> <functional> <map> <memory>
    <mutex> <numbers> <numeric> <optional> <ranges> <set> <span> <sstream> <stop_token> <string>
    <thread> <unordered_map> <variant> <vector>)
set(OSCILLA_STANDARD_HEADERS ${OSCILLA_STANDARD_HEADERS} PARENT_SCOPE)
target_precompile_headers(oscilla_core PRIVATE ${OSCILLA_STANDARD_HEADERS})

include(eval/libraries.cmake)
include(io/libraries.cmake)
