if(NOT SWING_FOUND)
  return()
endif()

# A newer compiler objects to the older targets themselves.
set(PW_JAVAC ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -Xlint:all,-options
             $<$<BOOL:${PANEWALK_WERROR}>:-Werror> CACHE INTERNAL "")

set(helpers ${PROJECT_BINARY_DIR}/${PW_HELPER_DIR})
set(internals sun.awt sun.awt.X11 sun.font java.awt.peer)
list(TRANSFORM internals REPLACE "(.+)" "--add-exports=java.desktop/\\1=ALL-UNNAMED")
file(GLOB sources CONFIGURE_DEPENDS panewalk/agent/*.java panewalk/rewrite/*.java panewalk/swing/*.java)
configure_file(rewrite.mf.in rewrite.mf)

# The agent goes on the boot class path, where the JDK's classes can call it. The part that uses ASM is a jar apart,
# for a class loader of its own. The entry point is compiled for any JVM that may inherit the option.
add_custom_command(
  OUTPUT ${helpers}/panewalk-agent.jar ${helpers}/panewalk-rewrite.jar
  DEPENDS ${sources} panewalk/start/Premain.java agent.mf ${CMAKE_CURRENT_BINARY_DIR}/rewrite.mf
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${PW_JAVAC} --release 8 -d classes ${CMAKE_CURRENT_SOURCE_DIR}/panewalk/start/Premain.java
  # Joining strings by invokedynamic would add some 30 ms to the start of every JVM.
  COMMAND ${PW_JAVAC} -source 17 -target 17 -XDstringConcat=inline -XDignore.symbol.file ${internals}
          -cp ${ASM_JAR} -d classes ${sources}
  COMMAND ${Java_JAR_EXECUTABLE} cfm0 ${helpers}/panewalk-agent.jar ${CMAKE_CURRENT_SOURCE_DIR}/agent.mf
          -C classes panewalk/start -C classes panewalk/agent -C classes panewalk/swing
  COMMAND ${Java_JAR_EXECUTABLE} cfm0 ${helpers}/panewalk-rewrite.jar rewrite.mf -C classes panewalk/rewrite
  COMMENT "Building the Java agent"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(panewalk-agent ALL DEPENDS ${helpers}/panewalk-agent.jar)
add_dependencies(panewalk panewalk-agent)
install(FILES ${helpers}/panewalk-agent.jar ${helpers}/panewalk-rewrite.jar DESTINATION ${PW_HELPER_DIR})

pw_probe(panewalk-old-java old_java.c)
target_link_libraries(panewalk-old-java PRIVATE PkgConfig::GLIB)
