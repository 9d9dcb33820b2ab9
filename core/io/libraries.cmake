# Through pkg-config: Debian's CMake file for libzip asks for tools that libzip-dev does not bring.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(matio REQUIRED IMPORTED_TARGET GLOBAL matio)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET GLOBAL expat)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET GLOBAL icu-uc icu-i18n)
find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(oscilla_core PRIVATE PkgConfig::libzip PkgConfig::matio PkgConfig::expat PkgConfig::icu
                      PUBLIC $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
