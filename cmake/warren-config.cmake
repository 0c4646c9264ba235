# find_package(warren) defines warren::warren and warren::warren-shared.
# find_package(warren COMPONENTS io) adds warren::io and warren::io-shared.
include(${CMAKE_CURRENT_LIST_DIR}/warren-targets.cmake)

if("io" IN_LIST warren_FIND_COMPONENTS)
  include(CMakeFindDependencyMacro)
  find_dependency(Threads)
  find_dependency(PkgConfig)
  pkg_check_modules(io_libraries REQUIRED IMPORTED_TARGET expat libpng libisal zlib)
  include(${CMAKE_CURRENT_LIST_DIR}/warren-io-targets.cmake)
endif()
