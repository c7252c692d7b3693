# unit/LIBRARY/test_NAME.c is the test LIBRARY.NAME: a GTest program under ASan and UBSan, linked with that
# library and with the other sources in its folder.
file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*/test_*.c)
foreach(source ${unit_tests})
  string(REGEX MATCH "unit/(.+)/test_(.+)\\.c" _ ${source})
  set(library ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  set(target test_${library}_${name})
  file(GLOB support CONFIGURE_DEPENDS unit/${library}/*.c)
  list(FILTER support EXCLUDE REGEX "/test_[^/]*$")
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE pw_${library}_sanitized)
  target_compile_definitions(${target} PRIVATE PW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_include_directories(${target} PRIVATE unit)
  if(support)
    if(NOT TARGET support_${library})
      add_library(support_${library} STATIC ${support})
      target_link_libraries(support_${library} PUBLIC pw_${library}_sanitized)
      target_compile_definitions(support_${library} PRIVATE PW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    endif()
    target_link_libraries(${target} PRIVATE support_${library})
  endif()
  add_test(NAME ${library}.${name} COMMAND ${target})
  # Without G_SLICE, LeakSanitizer does not see GLib's own types.
  set_tests_properties(${library}.${name} PROPERTIES ENVIRONMENT G_SLICE=always-malloc LABELS unit TIMEOUT 120)
endforeach()

# The program tests/apps/NAME, from the sources that follow the name.
function(pw_test_app name)
  add_executable(app_${name} ${ARGN})
  set_target_properties(app_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  # The folder is a prefix because Ninja makes each output name a target, and has a `clean` of its own.
  set_target_properties(app_${name} PROPERTIES PREFIX apps/ OUTPUT_NAME ${name})
  # Unoptimised, so that a seeded fault stays in the function where it is written.
  target_compile_options(app_${name} PRIVATE -O0 -g)
endfunction()
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/apps)

# apps/NAME.c is a GTK 3 program, as is the folder apps/seeded; apps/plain/NAME.c is one with no toolkit.
if(GTK3_FOUND)
  file(GLOB kit CONFIGURE_DEPENDS apps/kit/*.c)
  add_library(app_kit STATIC ${kit})
  target_include_directories(app_kit INTERFACE apps)
  target_link_libraries(app_kit PUBLIC PkgConfig::GTK3 m)
  file(GLOB apps CONFIGURE_DEPENDS apps/*.c)
  file(GLOB seeded CONFIGURE_DEPENDS apps/seeded/*.c)
  pw_test_app(seeded ${seeded})
  target_link_libraries(app_seeded PRIVATE app_kit)
endif()
file(GLOB plain_apps CONFIGURE_DEPENDS apps/plain/*.c)
foreach(source ${apps} ${plain_apps})
  cmake_path(GET source STEM name)
  pw_test_app(${name} ${source})
  if(source IN_LIST apps)
    target_link_libraries(app_${name} PRIVATE app_kit)
  endif()
endforeach()

# Each other toolkit has a folder of programs, which builds nothing where that toolkit is not installed.
file(GLOB toolkits CONFIGURE_DEPENDS apps/*/CMakeLists.txt)
foreach(list ${toolkits})
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_subdirectory(${folder} toolkits/${name})
endforeach()

# One of them again, built in the two ways that change how it is launched.
pw_test_app(process_endings_sanitized apps/plain/process_endings.c)
foreach(target app_process_endings_sanitized app_sanitized)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endforeach()
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  pw_test_app(process_endings_counted apps/plain/process_endings.c)
  target_compile_options(app_process_endings_counted PRIVATE --coverage)
  target_link_options(app_process_endings_counted PRIVATE --coverage)
endif()

# e2e/NAME.t is the test e2e.NAME: a TAP script that runs the built program.
find_program(PROVE prove REQUIRED)
function(pw_e2e_test name script)
  add_test(NAME ${name} COMMAND ${PROVE} -v -I ${CMAKE_CURRENT_SOURCE_DIR}/e2e/lib ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "PANEWALK_BUILD=${PROJECT_BINARY_DIR};${ARGN}"
                       LABELS e2e TIMEOUT 480)
endfunction()
file(GLOB e2e_tests CONFIGURE_DEPENDS e2e/*.t)
foreach(script ${e2e_tests})
  cmake_path(GET script STEM name)
  pw_e2e_test(e2e.${name} ${script})
endforeach()

# For each toolkit that is installed: the conformance suite, and e2e/TOOLKIT/NAME.t as TOOLKIT.NAME. "qt" stands
# for both versions.
foreach(toolkit ${PW_TOOLKITS_FOUND})
  pw_e2e_test(${toolkit}.conformance ${CMAKE_CURRENT_SOURCE_DIR}/e2e/conformance/suite.t TOOLKIT=${toolkit})
  string(REGEX REPLACE "^qt." qt folder ${toolkit})
  file(GLOB scripts CONFIGURE_DEPENDS e2e/${folder}/*.t)
  foreach(script ${scripts})
    cmake_path(GET script STEM name)
    pw_e2e_test(${toolkit}.${name} ${script} TOOLKIT=${toolkit})
  endforeach()
endforeach()

add_executable(bench_solver bench/solver.c)
target_link_libraries(bench_solver PRIVATE pw_solver)
add_executable(bench_pairs bench/pairs.c unit/suites/simulator.c)
target_include_directories(bench_pairs PRIVATE unit)
target_link_libraries(bench_pairs PRIVATE pw_suites)

# fuzz/run builds the libFuzzer targets. Compiling them here keeps them in step with the code.
add_library(fuzz_targets OBJECT fuzz/spec.c fuzz/trace.c)
target_link_libraries(fuzz_targets PRIVATE pw_solver)
