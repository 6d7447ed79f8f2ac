# The C library, static and shared. Its sources and flags are those of sources.json.
cmake_minimum_required(VERSION 3.22)
project(brwhash VERSION 0.3.0 LANGUAGES C CXX)

if(MSVC OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "brwhash needs GCC or Clang, with the command line of GCC")
endif()
enable_language(ASM)

option(BRWHASH_SHARED "Build the shared library as well as the static one" ON)

# The compiler knows its target better than CMAKE_SYSTEM_PROCESSOR does. Any other gets portable code.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" BRWHASH_IS_X64)
check_symbol_exists(__aarch64__ "" BRWHASH_IS_ARM64)
set(arch other)
if(BRWHASH_IS_X64)
  set(arch x64)
elseif(BRWHASH_IS_ARM64)
  set(arch arm64)
endif()

file(READ sources.json json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources.json)

# Sets `out` to the items of the array at a path in the JSON, or to none if that is missing.
function(items_at out)
  string(JSON count ERROR_VARIABLE is_missing LENGTH "${json}" ${ARGN})
  set(items "")
  if(NOT is_missing AND count GREATER 0)
    math(EXPR last "${count} - 1")
    foreach(i RANGE ${last})
      string(JSON item GET "${json}" ${ARGN} ${i})
      list(APPEND items "${item}")
    endforeach()
  endif()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

add_library(brwhash_objects OBJECT)
items_at(flags variables flags)
items_at(arch_flags variables ${arch}_flags)
target_compile_options(brwhash_objects PRIVATE ${flags} ${arch_flags}
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
target_include_directories(brwhash_objects PRIVATE .)
set_target_properties(brwhash_objects PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)

# Only code behind a CPU check gets the flags of an instruction set.
string(JSON group_count LENGTH "${json}" targets)
math(EXPR last_group "${group_count} - 1")
foreach(group RANGE ${last_group})
  string(JSON group_arch GET "${json}" targets ${group} arch)
  if(group_arch MATCHES "^(any|native|${arch})$")
    items_at(sources targets ${group} sources)
    items_at(group_flags targets ${group} cflags)
    target_sources(brwhash_objects PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${group_flags}")
  endif()
endforeach()

include(GNUInstallDirs)

# The code needs no C++ library, so it is linked as C.
function(add_brwhash form)
  string(TOUPPER ${form} type)
  add_library(brwhash_${form} ${type} $<TARGET_OBJECTS:brwhash_objects>)
  add_library(brwhash::${form} ALIAS brwhash_${form})
  set_target_properties(brwhash_${form} PROPERTIES
    OUTPUT_NAME brwhash EXPORT_NAME ${form} LINKER_LANGUAGE C)
  target_include_directories(brwhash_${form} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(brwhash_${form} PRIVATE -pthread)
  install(TARGETS brwhash_${form} EXPORT brwhash)
endfunction()

add_brwhash(static)
if(BRWHASH_SHARED)
  add_brwhash(shared)
  target_compile_definitions(brwhash_objects PRIVATE BRWHASH_EXPORTING)
  # Before 1.0, a minor version may change the header's structures.
  set_target_properties(brwhash_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endif()

install(FILES include/brwhash.h TYPE INCLUDE)
install(FILES ../LICENSE TYPE DOC OPTIONAL)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(brwhash-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT brwhash FILE brwhash-config.cmake NAMESPACE brwhash::
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/brwhash)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/brwhash-config-version.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/brwhash)

# Its paths start from its own folder, so it holds for any `cmake --install --prefix`.
file(RELATIVE_PATH to_headers
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(brwhash.pc.in brwhash.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/brwhash.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
