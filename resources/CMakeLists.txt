# What `cmake --install` and the Debian package bring.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(share ${CMAKE_INSTALL_DATADIR})

set_target_properties(oscilla_core PROPERTIES EXPORT_NAME core)
install(TARGETS oscilla_core EXPORT OscillaTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${CMAKE_INSTALL_INCLUDEDIR}/oscilla)

function(install_included_headers file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(STRINGS ${file} lines REGEX "^#include \"core/")
    foreach(line IN LISTS lines)
        string(REGEX MATCH "core/[^\"]+" header "${line}")
        get_property(seen GLOBAL PROPERTY installed_${header})
        if(NOT seen)
            set_property(GLOBAL PROPERTY installed_${header} TRUE)
            cmake_path(GET header PARENT_PATH folder)
            install(FILES ${PROJECT_SOURCE_DIR}/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/oscilla/${folder})
            install_included_headers(${PROJECT_SOURCE_DIR}/${header})
        endif()
    endforeach()
endfunction()
install(FILES library/oscilla.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/oscilla)
install_included_headers(${CMAKE_CURRENT_SOURCE_DIR}/library/oscilla.h)

# Released headers that have moved are still found at their old paths.
foreach(header driven_model.h model_system.h)
    file(CONFIGURE OUTPUT moved/${header} CONTENT "#include \"core/simulation/compile/${header}\"\n")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/moved/${header}
            DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/oscilla/core/simulation)
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Oscilla)
write_basic_package_version_file(OscillaConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT OscillaTargets NAMESPACE Oscilla:: DESTINATION ${package_folder})
get_target_property(core_libraries oscilla_core LINK_LIBRARIES)
configure_file(library/OscillaConfig.cmake.in OscillaConfig.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/OscillaConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/OscillaConfigVersion.cmake
        DESTINATION ${package_folder})

# The rest is the program's.
if(NOT OSCILLA_BUILD_APP)
    return()
endif()

install(TARGETS oscilla)
install(FILES icons/oscilla.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES icons/oscilla.png DESTINATION ${share}/icons/hicolor/128x128/apps)
install(FILES desktop/org.oscilla.Oscilla.desktop DESTINATION ${share}/applications)
install(FILES desktop/org.oscilla.Oscilla.xml DESTINATION ${share}/mime/packages)
install(FILES desktop/org.oscilla.Oscilla.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES desktop/completion.bash DESTINATION ${share}/bash-completion/completions RENAME oscilla)
install(DIRECTORY models DESTINATION ${share}/oscilla FILES_MATCHING PATTERN *.toml)

add_custom_command(OUTPUT oscilla.1 COMMAND oscilla --man > oscilla.1 DEPENDS oscilla)
add_custom_target(man_page ALL DEPENDS oscilla.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/oscilla.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Oscilla maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Animates a model above live charts, compares integrators, and\nlinearises, controls, sweeps and fits it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins and fonts are loaded at run time, so the scan of libraries can't find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-stix, ffmpeg")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtomlplusplus-dev, libzip-dev, libmatio-dev, libexpat1-dev, libicu-dev, libasmjit-dev, pkgconf")
include(CPack)
