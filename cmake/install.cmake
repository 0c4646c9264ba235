# Shared libraries, `cmake --install` and CPack.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/warren)

# Installs a static library, a shared one linked from the same objects, and their pkg-config file.
function(install_library name exported_name)
  add_library(${name}-shared SHARED $<TARGET_OBJECTS:${name}>)
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${exported_name})
  set_target_properties(${name}-shared PROPERTIES
    EXPORT_NAME ${exported_name}-shared OUTPUT_NAME ${name} INSTALL_RPATH $ORIGIN
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${name}-shared INTERFACE $<INSTALL_INTERFACE:include>)
  target_compile_definitions(${name} PRIVATE WARREN_BUILDING_SHARED)
  install(TARGETS ${name} ${name}-shared EXPORT ${name})
  install(EXPORT ${name} NAMESPACE warren:: FILE ${name}-targets.cmake
          DESTINATION ${package_directory})

  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY)
    install(CODE "set(archive \"${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:${name}>\")
                  set(linker \"${CMAKE_LINKER}\")
                  set(objcopy \"${CMAKE_OBJCOPY}\")
                  set(ar \"${CMAKE_AR}\")
                  include(\"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/localize_hidden_symbols.cmake\")")
  endif()

  file(RELATIVE_PATH to_prefix /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install_library(warren warren)
target_link_libraries(warren-shared PRIVATE $<$<BOOL:${UNIX}>:m>)
install(DIRECTORY include/warren TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples schema TYPE DOC)

write_basic_package_version_file(warren-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/warren-config.cmake ${PROJECT_BINARY_DIR}/warren-config-version.cmake
        DESTINATION ${package_directory})

if(WARREN_IO)
  install_library(warren-io io)
  target_link_libraries(warren-io-shared PUBLIC warren-shared
                                         PRIVATE expat png isal z m pthread ${CMAKE_DL_LIBS})
  install(TARGETS warren-command)
  install(FILES cli/completion/warren.bash RENAME warren
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES cli/completion/warren.zsh RENAME _warren
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES cli/completion/warren.fish
          DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

  find_program(HELP2MAN help2man)
  if(HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT warren.1 DEPENDS warren-command VERBATIM
      COMMAND ${HELP2MAN} --no-info --name "make mazes, dungeons, towns, villages and treemaps"
              --output warren.1 $<TARGET_FILE:warren-command>)
    add_custom_target(man-page ALL DEPENDS warren.1)
    install(FILES ${PROJECT_BINARY_DIR}/warren.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  else()
    message(WARNING "The man page is not generated: that requires help2man and a native build")
  endif()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Warren authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded on first use, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libpangocairo-1.0-0, libharfbuzz-subset0, fonts-dejavu-core, \
fonts-dejavu-extra, fonts-sil-gentiumplus, fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji")
include(CPack)
