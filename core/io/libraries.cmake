# Through pkg-config: Debian's CMake file for libzip asks for tools that libzip-dev does not bring.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(matio REQUIRED IMPORTED_TARGET GLOBAL matio)
target_link_libraries(oscilla_core PRIVATE PkgConfig::libzip PkgConfig::matio)
