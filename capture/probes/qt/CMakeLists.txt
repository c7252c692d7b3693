# One source, built for each major version of Qt that is installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(major 5 6)
  if(NOT QT${major}_FOUND)
    continue()
  endif()
  set(target panewalk-qt${major})
  set(moc ${CMAKE_CURRENT_BINARY_DIR}/plugin_moc${major}.cpp)
  add_custom_command(OUTPUT ${moc} DEPENDS plugin.hpp plugin.json
                     COMMAND Qt${major}::moc ${CMAKE_CURRENT_SOURCE_DIR}/plugin.hpp -o ${moc})
  pw_probe(${target} ${sources} ${moc} ${PROJECT_SOURCE_DIR}/capture/lengthen.c)
  # Of GLib it takes only the names of types.
  target_include_directories(${target} SYSTEM PRIVATE ${GLIB_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE Qt${major}::Widgets PkgConfig::XCB ${CMAKE_DL_LIBS})
  target_compile_definitions(${target} PRIVATE QT_STATICPLUGIN QT_NO_KEYWORDS QT_NO_DEBUG)
  # Full debug information on Qt's templates would double the time to compile.
  target_compile_options(${target} PRIVATE $<$<CONFIG:RelWithDebInfo>:-O1 -g1>)
endforeach()
