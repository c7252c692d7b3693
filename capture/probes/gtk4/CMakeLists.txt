if(NOT GTK4_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c ../gtk/*.c)
pw_probe(panewalk-gtk4 ${sources} ${PROJECT_SOURCE_DIR}/capture/state/box.c)
target_link_libraries(panewalk-gtk4 PRIVATE PkgConfig::GTK4 m ${CMAKE_DL_LIBS})
# Programs still use GTK's deprecated widgets, so the probe must too.
target_compile_definitions(panewalk-gtk4 PRIVATE GDK_DISABLE_DEPRECATION_WARNINGS G_DISABLE_CAST_CHECKS)
