add_executable(panewalk-keeper keeper_main.c)
target_link_libraries(panewalk-keeper PRIVATE pw_runner)
pw_helper(panewalk-keeper)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/data data/*)
foreach(file ${files})
  configure_file(data/${file} ${PROJECT_BINARY_DIR}/${PW_HELPER_DIR}/desktop/${file} COPYONLY)
endforeach()
install(DIRECTORY data/ DESTINATION ${PW_HELPER_DIR}/desktop USE_SOURCE_PERMISSIONS)
