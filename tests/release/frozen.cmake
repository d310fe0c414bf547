# Fails if a file that stands for what users have is not as it was released. Run from the top of the checkout.
#
# frozen.sha256 only gains lines. If a listed file no longer opens or builds, the fault is the library's.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/frozen.sha256 lines)
file(GLOB_RECURSE unlisted RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tests/saved/*.lam tests/release/*)
list(FILTER unlisted EXCLUDE REGEX "^tests/release/[^/]*$")

foreach(line IN LISTS lines)
  string(SUBSTRING "${line}" 0 64 expected)
  string(SUBSTRING "${line}" 66 -1 path)
  file(SHA256 ${path} found)
  if(NOT found STREQUAL expected)
    message(SEND_ERROR "${path} is not as it was released. Restore it from git.")
  endif()
  list(REMOVE_ITEM unlisted ${path})
endforeach()

if(unlisted)
  message(SEND_ERROR "These have no checksum in tests/release/frozen.sha256: ${unlisted}")
endif()
