# find_package(fragmind) gives the targets fragmind::static and fragmind::shared.
if(TARGET fragmind::static)
  return()
endif()
get_filename_component(_fragmind_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(fragmind_VERSION "@VERSION@")

foreach(_kind STATIC SHARED)
  string(TOLOWER "fragmind::${_kind}" _target)
  add_library(${_target} ${_kind} IMPORTED)
  set_target_properties(${_target} PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_fragmind_prefix}/include"
    IMPORTED_NO_SONAME TRUE
    IMPORTED_LOCATION "${_fragmind_prefix}/lib/${CMAKE_${_kind}_LIBRARY_PREFIX}fragmind_c${CMAKE_${_kind}_LIBRARY_SUFFIX}")
endforeach()

if(WIN32)
  set_target_properties(fragmind::shared PROPERTIES IMPORTED_IMPLIB "${_fragmind_prefix}/lib/fragmind_c.dll.lib")
  target_link_libraries(fragmind::static INTERFACE advapi32 bcrypt ntdll ole32 shell32 userenv ws2_32)
else()
  target_link_libraries(fragmind::static INTERFACE m pthread ${CMAKE_DL_LIBS})
endif()
