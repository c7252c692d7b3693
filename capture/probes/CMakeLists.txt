# The probes: modules that are loaded into the program under test. Each toolkit has a folder, which builds
# nothing where that toolkit is not installed.

# A native module that the program loads, from the sources that follow its name.
function(pw_probe name)
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_BINARY_DIR}/include/capture)
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  pw_helper(${name})
endfunction()

# The shim is preloaded into every process. It has the headers of what it diverts, but links only the C library.
file(GLOB shim_sources CONFIGURE_DEPENDS shim/*.c)
pw_probe(panewalk-probe ${shim_sources} ${PROJECT_SOURCE_DIR}/capture/lengthen.c)
target_include_directories(panewalk-probe SYSTEM PRIVATE ${PANGO_INCLUDE_DIRS})
target_link_libraries(panewalk-probe PRIVATE ${CMAKE_DL_LIBS})
target_link_options(panewalk-probe PRIVATE LINKER:--no-undefined)

file(GLOB toolkits CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${toolkits})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
