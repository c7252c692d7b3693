if(NOT GTK3_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c ../gtk/*.c)
pw_probe(panewalk-gtk3 ${sources} ${PROJECT_SOURCE_DIR}/capture/state/box.c)
target_link_libraries(panewalk-gtk3 PRIVATE PkgConfig::GTK3 m)
# Programs still use GTK's deprecated widgets and its global lock, so the probe must too.
target_compile_definitions(panewalk-gtk3 PRIVATE GDK_DISABLE_DEPRECATION_WARNINGS G_DISABLE_CAST_CHECKS)
