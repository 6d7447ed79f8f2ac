# pip runs this through scikit-build-core.
cmake_minimum_required(VERSION 3.22...3.26)
project(brwhash_python LANGUAGES C CXX)

# A source distribution has its own copy of the library.
set(library ${CMAKE_CURRENT_SOURCE_DIR}/native)
if(NOT EXISTS ${library})
  set(library ${CMAKE_CURRENT_SOURCE_DIR}/../../native)
endif()
set(BRWHASH_SHARED OFF CACHE BOOL "")
add_subdirectory(${library} native EXCLUDE_FROM_ALL)

# The stable ABI does not cover free-threaded Python. There scikit-build-core leaves these empty.
if(SKBUILD_SABI_COMPONENT)
  find_package(Python REQUIRED COMPONENTS Interpreter ${SKBUILD_SABI_COMPONENT})
  python_add_library(_native MODULE WITH_SOABI USE_SABI ${SKBUILD_SABI_VERSION} binding/module.cc)
else()
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  python_add_library(_native MODULE WITH_SOABI binding/module.cc)
endif()
target_link_libraries(_native PRIVATE brwhash::static)
target_compile_options(_native PRIVATE -Wall -Wextra -fno-exceptions -fno-rtti)
set_target_properties(_native PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)

# Like the library it needs no C++ library, so it is linked as C.
set_target_properties(_native PROPERTIES LINKER_LANGUAGE C)
set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")

install(TARGETS _native DESTINATION brwhash)
