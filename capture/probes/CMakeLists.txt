# The probes: modules that are loaded into the program under test.
if(NOT GTK3_FOUND)
  message(WARNING "GTK 3 is not installed, so its probe is not built")
  return()
endif()

# The shim is preloaded into every process. It has the toolkit's headers, but links only the C library.
file(GLOB shim_sources CONFIGURE_DEPENDS shim/*.c)
add_library(panewalk-probe MODULE ${shim_sources} ${PROJECT_SOURCE_DIR}/capture/lengthen.c)
target_include_directories(panewalk-probe SYSTEM PRIVATE ${GTK3_INCLUDE_DIRS})
target_link_libraries(panewalk-probe PRIVATE ${CMAKE_DL_LIBS})
target_link_options(panewalk-probe PRIVATE LINKER:--no-undefined)

file(GLOB gtk3_sources CONFIGURE_DEPENDS gtk3/*.c)
add_library(panewalk-gtk3 MODULE ${gtk3_sources} ${PROJECT_SOURCE_DIR}/capture/state/box.c)
target_link_libraries(panewalk-gtk3 PRIVATE PkgConfig::GTK3 m)
# Programs still use GTK's deprecated widgets and its global lock, so the probe must too.
target_compile_definitions(panewalk-gtk3 PRIVATE GDK_DISABLE_DEPRECATION_WARNINGS G_DISABLE_CAST_CHECKS)

foreach(probe panewalk-probe panewalk-gtk3)
  target_include_directories(${probe} PRIVATE ${PROJECT_BINARY_DIR}/include/capture)
  set_target_properties(${probe} PROPERTIES C_VISIBILITY_PRESET hidden)
  pw_helper(${probe})
endforeach()
